// Unpacks one student's files into a folder. It makes only plain files and folders, all inside that
// one, and what it leaves out gets a note.
#pragma once

#include <filesystem>
#include <functional>

#include "course/lms/zip_file.h"

namespace mipsoc {

// Such as __MACOSX/._main.asm and .git/config.
bool is_litter(const std::string& name);

class Unpacker {
 public:
  explicit Unpacker(std::filesystem::path folder);

  // How many bytes add() would write for it.
  static uint64_t cost_of(const ZipEntry& entry);

  // Writes an entry's bytes. Throws BadZip if they cannot be had.
  using Copy = std::function<void(std::FILE*)>;

  // If it is a zip, that is kept for open_zips(). Returns whether it is a file in the folder now.
  bool add(const ZipEntry& entry, const Copy& copy) { return add(entry, copy, {}); }
  void add_zip(const std::string& path);

  // Each zip, at any depth, becomes a folder of its name. One that is damaged or too large is left
  // out. remove_opened() undoes it.
  bool has_zips() const { return !zips_.empty(); }
  void open_zips();
  void remove_opened() const;

  std::string note() const;

 private:
  struct Zip {
    std::filesystem::path file;
    std::filesystem::path name;  // in the folder
    int depth = 0;
  };

  bool add(const ZipEntry& entry, const Copy& copy, const Zip& from);
  bool save(const Copy& copy, const std::filesystem::path& file, const std::string& name,
            bool empty);
  void open(const Zip& zip);
  bool leave_out(const std::string& name, const std::string& why);

  std::filesystem::path folder_;
  uint64_t bytes_ = 0;
  size_t files_ = 0;
  std::vector<Zip> zips_;
  std::vector<std::string> notes_;
};

}  // namespace mipsoc
