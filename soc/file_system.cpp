#include "soc/file_system.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "peripherals/syscall.h"
#include "support/escaped.h"

namespace mipsoc {

namespace fs = std::filesystem;

[[noreturn]] static void cannot_write(const fs::path& path) {
  throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
}

std::optional<fs::path> resolve_inside(const std::vector<std::string>& folders,
                                       const fs::path& path) {
  // Only the last part may be missing. If that is a link to nothing, it could lead anywhere.
  std::error_code error;
  fs::path real = fs::canonical(path, error);
  if (error && !fs::is_symlink(path, error)) {
    real = fs::canonical(fs::absolute(path, error).parent_path(), error) / path.filename();
  }
  for (const std::string& folder : folders) {
    const fs::path root = fs::canonical(folder, error);
    const auto rest = std::mismatch(root.begin(), root.end(), real.begin(), real.end());
    if (!error && rest.first == root.end()) return real;
  }
  return std::nullopt;
}

FileTable::FileTable(std::vector<std::string> allowed_dirs, Console& console, WritingRules writing)
    : writing_(std::move(writing)), allowed_dirs_(std::move(allowed_dirs)), console_(console) {
  allowed_dirs_.emplace_back(".");
}

int FileTable::open(const std::string& name, int32_t flags) {
  if (name.empty()) return refuse(name, "the name is empty");
  if (flags != 0 && flags != 1 && flags != 9)
    return refuse(name, "$a1 is 0 to read, 1 to write or 9 to append");
  const std::optional<fs::path> path = resolve_inside(allowed_dirs_, name);
  std::error_code missing;
  if (!path && !fs::exists(fs::absolute(name).parent_path(), missing))
    return refuse(name, "there is no such folder");
  if (!path) {
    warn_of_fence("syscall 13 (open)", name);
    return -1;
  }

  const auto is_open = [&](const File& file) { return file.stream && file.path == *path; };
  const auto file = std::find_if(files_.begin() + first_descriptor, files_.end(),
                                 [](const File& candidate) { return !candidate.stream; });
  if (std::any_of(files_.begin(), files_.end(), is_open)) return refuse(name, "it is already open");
  if (file == files_.end()) return refuse(name, "every descriptor is in use");
  const std::optional<fs::path> stored = ready_to_open(*path, flags != 0);
  if (!stored) return refuse(name, "it is not a regular file");
  const char* write_mode = flags == 1 ? "wb" : "ab";
  file->stream.reset(std::fopen(stored->c_str(), flags == 0 ? "rb" : write_mode));
  if (!file->stream) {
    return refuse(name, errno == ENOENT
                            ? "no such file; a name is relative to the working directory"
                            : std::generic_category().message(errno));
  }
  file->path = *path;
  file->writing = flags != 0;
  return static_cast<int>(file - files_.begin());
}

// Where its bytes are. Nothing if it is no regular file: opening a pipe could wait for ever.
std::optional<fs::path> FileTable::ready_to_open(const fs::path& path, bool writing) {
  std::error_code missing;
  if (fs::exists(path, missing) && !fs::is_regular_file(path, missing)) return std::nullopt;
  if (writing_.before_open) writing_.before_open(path);
  if (writing) count_written(WritingRules::bytes_to_open);
  return stored_at(path, writing);
}

void FileTable::warn_of_fence(std::string_view call, const std::string& name) {
  if (std::exchange(warned_, true)) return;
  console_.warn(
      fmt::format("{} failed: {} is in no folder that the program may use; --allow-dir adds one",
                  call, escaped(name.substr(0, 200))));
}

// A program may try again and again, so each note is given once, and only the first few.
int FileTable::refuse(const std::string& name, std::string_view cause) {
  constexpr size_t most_notes = 5;
  const std::string note =
      fmt::format("syscall 13 (open) failed: {}: {}", escaped(name.substr(0, 200)), cause);
  if (notes_.size() < most_notes && notes_.insert(note).second) console_.note(note);
  return -1;
}

bool FileTable::is_open(int32_t descriptor, bool writing) {
  const auto index = static_cast<size_t>(descriptor);
  return index < files_.size() && files_[index].stream && files_[index].writing == writing;
}

std::string FileTable::read(int32_t descriptor, size_t size) {
  std::string bytes(size, '\0');
  bytes.resize(std::fread(bytes.data(), 1, size, stream(descriptor)));
  return bytes;
}

fs::path FileTable::stored_at(const fs::path& path, bool writing) {
  if (!writing_.private_dir.empty() && writing && !private_copies_.contains(path)) {
    const fs::path copy = fs::path(writing_.private_dir) / std::to_string(private_copies_.size());
    std::error_code missing;
    fs::copy_file(path, private_copies_[path] = copy, missing);
  }
  return private_copies_.contains(path) ? private_copies_[path] : path;
}

void FileTable::count_written(uint64_t bytes) {
  written_ += bytes;
  if (written_ <= writing_.max_bytes) return;
  throw FatalSyscallError(
      fmt::format("the program has written over {} bytes of files", writing_.max_bytes),
      "is there an endless loop? If not, --write-limit raises the limit");
}

int FileTable::write(int32_t descriptor, std::string_view bytes) {
  count_written(bytes.size());
  return std::fwrite(bytes.data(), 1, bytes.size(), stream(descriptor)) == bytes.size() ? 0 : errno;
}

void FileTable::close(int32_t descriptor) {
  const auto index = static_cast<size_t>(descriptor);
  if (index >= files_.size() || !files_[index].stream) return;
  File& file = files_[index];
  if (std::fclose(file.stream.release()) != 0) cannot_write(file.path);
}

void FileTable::flush() {
  for (const File& file : files_) {
    if (file.stream && file.writing && std::fflush(file.stream.get()) != 0) cannot_write(file.path);
  }
}

void FileTable::close_all() {
  for (int32_t descriptor = 0; descriptor < std::ssize(files_); ++descriptor) close(descriptor);
}

}  // namespace mipsoc
