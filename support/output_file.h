// A file that a command writes. It takes its name only when it is finished, so none looks complete
// when it is not, and a command that fails leaves the old file as it was.
#pragma once

#include <array>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace mipsoc {

// Where a path leads, through any links.
struct Destination {
  explicit Destination(std::string given);

  // Touches nothing. Throws UsageError.
  void check_writable() const;

  std::string path;
  std::filesystem::path file;     // absolute; it may not exist yet
  std::optional<int> descriptor;  // for "-", /dev/stderr, /dev/fd/3 and the like
};

class OutputFile {
 public:
  // "-" is standard output. Every member throws Failure, except that a pipe or a device that will
  // take no more is reported as streams.h says.
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  void finish(std::string_view last_bytes = "");

  // Where its bytes are until then, for a library that writes them itself. Empty for a stream.
  const std::string& draft() const { return draft_; }

 private:
  void fail_unless(bool written) const;

  Destination destination_;
  std::string draft_;
  std::FILE* stream_ = nullptr;

  // A file system takes large, aligned writes in half the time.
  using Buffer = std::array<char, 1 << 16>;
  std::unique_ptr<Buffer> buffer_;
};

void write_file(const std::string& path, std::string_view bytes);

}  // namespace mipsoc
