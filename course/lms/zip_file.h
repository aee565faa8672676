// Reads and writes zips, with libarchive.
#pragma once

#include <cstdint>
#include <cstdio>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

struct archive;

namespace mipsoc {

// Something is wrong with the zip itself. The host's trouble is a std::system_error.
struct BadZip : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct ZipEntry {
  std::string name;      // with / between its parts
  uint64_t size = 0;     // as the zip states it
  bool is_file = false;  // and not a link or a device
};

class ZipReader {
 public:
  // `from_front` is for a zip that has lost its end, where the index is.
  explicit ZipReader(const std::string& path, bool from_front = false);

  // It passes over folders.
  std::optional<ZipEntry> next();

  // The bytes of the entry that next() gave, and never more than its stated size.
  void copy_to(std::FILE* out);

 private:
  [[noreturn]] void fail() const;

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
  uint64_t size_ = 0;
  size_t nameless_ = 0;
};

bool has_zip_name(const std::string& name);
bool starts_as_zip(const std::string& path);

constexpr size_t most_zip_entries = 200'000;
std::vector<ZipEntry> list_zip(const std::string& path);

struct FileToZip {
  std::string bytes;
  bool executable = false;
};
std::string zipped(const std::map<std::string, FileToZip>& files);

}  // namespace mipsoc
