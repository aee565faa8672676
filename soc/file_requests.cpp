// FileTable's answers to Linux's calls, behind the same fence and limits as MARS's.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "peripherals/syscall.h"
#include "soc/file_system.h"

namespace mipsoc {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_with(std::errc code) { throw std::system_error(std::make_error_code(code)); }

template <class Result>
Result checked(Result result) {
  if (result < 0) fail_with(static_cast<std::errc>(errno));
  return result;
}

std::string entries_of(const fs::path& folder) {
  std::map<std::string, bool> sorted = {{".", true}, {"..", true}};
  for (std::error_code broken; const fs::directory_entry& entry : fs::directory_iterator(folder))
    sorted[entry.path().filename()] = entry.is_directory(broken);
  std::string entries;
  for (const auto& [name, is_folder] : sorted) entries += (is_folder ? 'd' : '-') + name + '\0';
  return entries;
}

}  // namespace

FileReply FileTable::request(const FileRequest& request) {
  try {
    return request.handle >= 0 || request.kind > FileRequest::Kind::status ? by_handle(request)
                                                                           : by_name(request);
  } catch (const std::system_error& error) {
    // A program that ignores this would lose its file in silence.
    if (request.kind == FileRequest::Kind::write) throw FatalSyscallError(error.code().message());
    return {static_cast<std::errc>(error.code().value())};
  }
}

fs::path FileTable::allowed(const std::string& name) {
  if (const std::optional<fs::path> path = resolve_inside(allowed_dirs_, name)) return *path;
  // Only what is inside can be known to be missing.
  fs::path part = fs::absolute(name).parent_path();
  for (std::error_code error; !fs::exists(part, error) && part.has_relative_path();)
    part = part.parent_path();
  if (part != fs::absolute(name).parent_path() && resolve_inside(allowed_dirs_, part))
    fail_with(std::errc::no_such_file_or_directory);
  warn_of_fence("a file call", name);
  fail_with(std::errc::permission_denied);
}

// The file that is to be removed or renamed. A link is not, as that would take what it leads to.
fs::path FileTable::changeable(const std::string& name) {
  const fs::path path = allowed(name);
  if (fs::is_symlink(name)) fail_with(std::errc::operation_not_permitted);
  if (fs::is_directory(path)) fail_with(std::errc::is_a_directory);
  if (writing_.before_open) writing_.before_open(path);
  return stored_at(path, true);
}

FileReply FileTable::by_name(const FileRequest& request) {
  using enum FileRequest::Kind;
  if (request.kind == open_unnamed) {
    count_written(WritingRules::bytes_to_open);
    return keep_open(std::tmpfile(), "unnamed " + std::to_string(inodes_.size()));
  }
  if (request.kind == remove_file) {
    checked(::unlink(changeable(request.name).c_str()));
  } else if (request.kind == rename) {
    checked(std::rename(changeable(request.name).c_str(), changeable(request.bytes).c_str()));
  } else if (const fs::path path = allowed(request.name); request.kind == open) {
    return open_named(path, request.mode);
  } else if (request.kind == status) {
    const fs::path stored = stored_at(path, false);
    const bool folder = fs::is_directory(stored);
    return {.folder = folder,
            .inode = inode_of(path),
            .size = folder ? 4096 : static_cast<int64_t>(fs::file_size(stored))};
  } else if (!writing_.private_dir.empty()) {
    fail_with(std::errc::read_only_file_system);
  } else if (request.kind == make_folder) {
    count_written(WritingRules::bytes_to_open);
    checked(::mkdir(path.c_str(), 0777));
  } else {
    if (!resolve_inside(allowed_dirs_, path.parent_path()) || fs::is_symlink(request.name))
      fail_with(std::errc::operation_not_permitted);
    checked(::rmdir(path.c_str()));
  }
  return {};
}

FileReply FileTable::open_named(const fs::path& path, FileRequest::Mode mode) {
  if (fs::is_directory(path)) {
    if (mode.write) fail_with(std::errc::is_a_directory);
    return {.folder = true, .bytes = entries_of(path)};
  }
  if (mode.folder)
    fail_with(fs::exists(path) ? std::errc::not_a_directory : std::errc::no_such_file_or_directory);
  const std::optional<fs::path> stored =
      ready_to_open(path, mode.write || mode.create || mode.truncate);
  if (!stored) fail_with(std::errc::permission_denied);
  const int flags = (mode.write ? O_RDWR : O_RDONLY) | (mode.create ? O_CREAT : 0) |
                    (mode.truncate ? O_TRUNC : 0) | (mode.exclusive ? O_EXCL : 0) | O_CLOEXEC;
  return keep_open(::fdopen(checked(::open(stored->c_str(), flags, 0666)), "rb"), path);
}

// The stream only owns its descriptor.
FileReply FileTable::keep_open(std::FILE* stream, const fs::path& path) {
  const int handle = checked(stream != nullptr ? ::fileno(stream) : -1);
  File& file = by_handle_[handle];
  file.stream.reset(stream);
  file.path = path;
  return {.handle = handle, .inode = inode_of(path)};
}

uint32_t FileTable::inode_of(const fs::path& path) {
  return inodes_.try_emplace(path, static_cast<uint32_t>(inodes_.size() + 1)).first->second;
}

FileReply FileTable::by_handle(const FileRequest& request) {
  using enum FileRequest::Kind;
  const int handle = request.handle;
  if (!by_handle_.contains(handle) || request.offset < 0) fail_with(std::errc::invalid_argument);
  struct stat now{};
  checked(::fstat(handle, &now));
  FileReply reply{.inode = inode_of(by_handle_[handle].path), .size = now.st_size};

  // A hole counts as written.
  if (request.kind == write || request.kind == resize)
    count_written(request.bytes.size() +
                  static_cast<uint64_t>(std::max<int64_t>(request.offset - now.st_size, 0)));
  if (request.kind == resize) checked(::ftruncate(handle, request.offset));
  if (request.kind == close) by_handle_.erase(handle);
  if (request.kind == read) {
    reply.bytes.resize(
        static_cast<size_t>(std::clamp<int64_t>(now.st_size - request.offset, 0, request.size)));
    reply.bytes.resize(static_cast<size_t>(
        checked(::pread(handle, reply.bytes.data(), reply.bytes.size(), request.offset))));
  }
  for (size_t done = 0; request.kind == write && done < request.bytes.size();) {
    done += static_cast<size_t>(
        checked(::pwrite(handle, &request.bytes[done], request.bytes.size() - done,
                         request.offset + static_cast<int64_t>(done))));
  }
  return reply;
}

}  // namespace mipsoc
