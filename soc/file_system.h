// The files that a program's syscalls use, and the fence that keeps them inside the allowed
// folders.
#pragma once

#include <array>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "soc/console.h"
#include "soc/file_request.h"

namespace mipsoc {

class FileSystem {
 public:
  virtual ~FileSystem() = default;

  // MARS's flags. Returns a descriptor, or -1.
  virtual int open(const std::string& name, int32_t flags) = 0;
  virtual bool is_open(int32_t descriptor, bool writing) = 0;

  // These two need a descriptor that is open in their direction. write() returns an errno, or 0.
  virtual std::string read(int32_t descriptor, size_t size) = 0;
  virtual int write(int32_t descriptor, std::string_view bytes) = 0;

  // These throw std::system_error if what was written cannot be saved.
  virtual void close(int32_t descriptor) = 0;
  virtual void close_all() = 0;
  virtual void flush() {}

  // For Linux's calls, whose handles are not those descriptors.
  virtual FileReply request(const FileRequest& request) = 0;
};

// The path with links and `..` resolved, if that is inside one of `folders`.
std::optional<std::filesystem::path> resolve_inside(const std::vector<std::string>& folders,
                                                    const std::filesystem::path& path);

struct WritingRules {
  static constexpr uint64_t bytes_to_open = 4096;  // for writing, or to make a folder

  uint64_t max_bytes = 256'000'000;  // in all
  // If set, files that the program writes are kept here, for it alone.
  std::string private_dir = {};

  // Hears of each file before it is opened, and may throw to end the run.
  std::function<void(const std::string&)> before_open = {};
};

// The host's own.
class FileTable : public FileSystem {
 public:
  FileTable(std::vector<std::string> allowed_dirs, Console& console, WritingRules writing = {});

  int open(const std::string& name, int32_t flags) override;
  bool is_open(int32_t descriptor, bool writing) override;
  std::string read(int32_t descriptor, size_t size) override;
  int write(int32_t descriptor, std::string_view bytes) override;
  void close(int32_t descriptor) override;
  void close_all() override;
  void flush() override;
  FileReply request(const FileRequest& request) override;

 private:
  static constexpr int first_descriptor = 3;

  struct File {
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream{nullptr, std::fclose};
    std::filesystem::path path;
    bool writing = false;
  };

  std::FILE* stream(int32_t descriptor) const {
    return files_.at(static_cast<size_t>(descriptor)).stream.get();
  }

  std::optional<std::filesystem::path> ready_to_open(const std::filesystem::path& path,
                                                     bool writing);
  std::filesystem::path stored_at(const std::filesystem::path& path, bool writing);
  int refuse(const std::string& name, std::string_view cause);
  void count_written(uint64_t bytes);
  void warn_of_fence(std::string_view call, const std::string& name);

  // In file_requests.cpp. They throw std::system_error.
  std::filesystem::path allowed(const std::string& name);
  std::filesystem::path changeable(const std::string& name);
  FileReply by_name(const FileRequest& request);
  FileReply by_handle(const FileRequest& request);
  FileReply open_named(const std::filesystem::path& path, FileRequest::Mode mode);
  FileReply keep_open(std::FILE* stream, const std::filesystem::path& path);
  uint32_t inode_of(const std::filesystem::path& path);

  WritingRules writing_;
  std::vector<std::string> allowed_dirs_;
  std::map<std::filesystem::path, std::filesystem::path> private_copies_;
  uint64_t written_ = 0;
  Console& console_;
  std::array<File, 32> files_;
  std::map<int, File> by_handle_;
  std::map<std::filesystem::path, uint32_t> inodes_;
  bool warned_ = false;
  std::set<std::string> notes_;  // that have been given
};

}  // namespace mipsoc
