// Syscalls 13 to 16, and the fence that keeps them inside the allowed folders.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>

#include "soc/syscalls/console.h"

namespace mipsoc {

// The path with links and `..` resolved, if that is inside one of `folders`.
std::optional<std::filesystem::path> resolve_inside(const std::vector<std::string>& folders,
                                                    const std::filesystem::path& path);

class FileTable {
 public:
  FileTable(std::vector<std::string> allowed_dirs, Console& console);

  // MARS's flags. Returns a descriptor, or -1.
  int open(const std::string& name, int32_t flags);

  // Null unless the descriptor is open in that direction.
  std::FILE* stream(int32_t descriptor, bool writing) const;

  // These throw std::system_error if what was written cannot be saved.
  void close(int32_t descriptor);
  void close_all();

 private:
  static constexpr int first_descriptor = 3;

  struct File {
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream{nullptr, std::fclose};
    std::filesystem::path path;
    bool writing = false;
  };

  std::vector<std::string> allowed_dirs_;
  Console& console_;
  std::array<File, 32> files_;
  bool warned_ = false;
};

void add_file_services(Services& services, FileTable& files, Console& console, ConsoleInput& input);

}  // namespace mipsoc
