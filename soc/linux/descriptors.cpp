// Reading, writing and seeking in what is open.
#include "soc/linux/descriptors.h"

#include <algorithm>

namespace mipsoc {
namespace {

using FileKind = OpenFile::Kind;
using Request = FileRequest::Kind;

constexpr uint32_t largest_transfer = 1 << 28;

int32_t free_descriptor(const LinuxState& state, int32_t lowest) {
  if (lowest < 0) throw Errno{std::errc::invalid_argument};
  while (state.descriptors.contains(lowest)) ++lowest;
  if (lowest >= most_descriptors) throw Errno{std::errc::too_many_files_open};
  return lowest;
}

void close_descriptor(Kernel& kernel, int32_t descriptor) {
  const int handle = file_of(kernel, descriptor).handle;
  LinuxState& state = kernel.state;
  const int file = state.descriptors.extract(descriptor).mapped();
  if (std::ranges::any_of(state.descriptors,
                          [&](const auto& other) { return other.second == file; }))
    return;
  state.files.erase(file);
  if (handle >= 0) ask_host(kernel, {Request::close, handle});
}

int32_t duplicate(Kernel& kernel, int32_t descriptor, int32_t copy) {
  file_of(kernel, descriptor);
  if (copy < 0 || copy >= most_descriptors) throw Errno{std::errc::bad_file_descriptor};
  if (copy != descriptor && kernel.state.descriptors.contains(copy)) close_descriptor(kernel, copy);
  kernel.state.descriptors[copy] = kernel.state.descriptors.at(descriptor);
  return copy;
}

int64_t size_of(Kernel& kernel, const OpenFile& file) {
  return file.kind == FileKind::file ? ask_host(kernel, {Request::status, file.handle}).size : 0;
}

std::string read_bytes(Kernel& kernel, const OpenFile& file, int64_t offset, uint32_t size) {
  if ((file.flags & open_flag::write_only) != 0) throw Errno{std::errc::bad_file_descriptor};
  size = std::min(size, largest_transfer);
  switch (file.kind) {
    case FileKind::input: return kernel.input.bytes(size);
    case FileKind::zeros:
      return std::string(size, '\0');  // NOLINT(modernize-return-braced-init-list)
    case FileKind::random: return kernel.random_bytes(std::min(size, 1U << 20));
    case FileKind::file: return ask_host(kernel, {Request::read, file.handle, offset, size}).bytes;
    case FileKind::folder: throw Errno{std::errc::is_a_directory};
    default: return {};
  }
}

// Returns the offset after them.
int64_t write_bytes(Kernel& kernel, const OpenFile& file, int64_t offset, std::string bytes) {
  if (file.flags % 4 == 0) throw Errno{std::errc::bad_file_descriptor};
  if (file.kind == FileKind::output) kernel.console.write(Console::Stream::output, bytes);
  if (file.kind == FileKind::error) kernel.console.write(Console::Stream::error, bytes);
  if (file.kind != FileKind::file) return 0;
  if ((file.flags & open_flag::append) != 0) offset = size_of(kernel, file);
  const int64_t end = offset + std::ssize(bytes);
  ask_host(
      kernel,
      {.kind = Request::write, .handle = file.handle, .offset = offset, .bytes = std::move(bytes)});
  return end;
}

struct Buffer {
  uint32_t address;
  uint32_t size;
};

// Those of readv and writev, or else the one of read and write.
std::vector<Buffer> buffers_of(const LinuxCall& call, bool vector) {
  if (!vector) return {{call[1], call[2]}};
  if (call[2] > 1024) throw Errno{std::errc::invalid_argument};
  std::vector<Buffer> buffers;
  buffers.reserve(call[2]);
  for (uint32_t n = 0; n < call[2]; ++n) buffers.push_back(call.load<Buffer>(call[1] + 8 * n));
  return buffers;
}

int64_t read_into(Kernel& kernel, const LinuxCall& call, bool vector) {
  OpenFile& file = file_of(kernel, call.number(0));
  const std::vector<Buffer> buffers = buffers_of(call, vector);
  uint32_t wanted = 0;
  for (const Buffer& buffer : buffers) wanted += std::min(buffer.size, largest_transfer - wanted);
  const std::string bytes = read_bytes(kernel, file, file.offset, wanted);
  for (size_t done = 0; const Buffer& buffer : buffers) {
    call.syscall.write(buffer.address, bytes.substr(done, buffer.size));
    done += std::min<size_t>(buffer.size, bytes.size() - done);
  }
  file.offset += std::ssize(bytes);
  return std::ssize(bytes);
}

int64_t write_from(Kernel& kernel, const LinuxCall& call, bool vector) {
  OpenFile& file = file_of(kernel, call.number(0));
  std::string bytes;
  for (const Buffer& buffer : buffers_of(call, vector))
    bytes += call.syscall.read(buffer.address,
                               std::min<size_t>(buffer.size, largest_transfer - bytes.size()));
  const int64_t count = std::ssize(bytes);
  file.offset = write_bytes(kernel, file, file.offset, std::move(bytes));
  return count;
}

int64_t seek(Kernel& kernel, OpenFile& file, int64_t offset, uint32_t whence) {
  if (file.kind <= FileKind::error) throw Errno{std::errc::invalid_seek};
  constexpr int64_t farthest = int64_t{1} << 48;
  if (whence > 2 || offset < -farthest || offset > farthest)
    throw Errno{std::errc::invalid_argument};
  if (whence != 0) offset += whence == 1 ? file.offset : size_of(kernel, file);
  if (offset < 0 || offset > farthest) throw Errno{std::errc::invalid_argument};
  return file.offset = offset;
}

// As struct linux_dirent64: an inode, the next offset, its own length, a type and the name.
int64_t read_folder(const LinuxCall& call, OpenFile& folder) {
  if (folder.kind != FileKind::folder) throw Errno{std::errc::not_a_directory};
  uint32_t filled = 0;
  while (folder.offset < std::ssize(folder.entries)) {
    const std::string entry = &folder.entries[static_cast<size_t>(folder.offset)];
    const int64_t next = folder.offset + std::ssize(entry) + 1;
    const auto length = static_cast<uint16_t>((18 + entry.size() + 8) / 8 * 8);
    if (filled + length > call[2]) break;
    call.store(call[1] + filled, std::array{next, next});
    call.store(call[1] + filled + 16, length);
    call.syscall.write(call[1] + filled + 18,
                       (entry[0] == 'd' ? '\4' : '\10') + entry.substr(1) + '\0');
    folder.offset = next;
    filled += length;
  }
  return filled;
}

int64_t control(Kernel& kernel, const LinuxCall& call) {
  constexpr uint32_t copy = 0, get_flags = 3, copy_for_this_program = 1030;
  const OpenFile& file = file_of(kernel, call.number(0));
  if (call[1] == copy || call[1] == copy_for_this_program)
    return duplicate(kernel, call.number(0), free_descriptor(kernel.state, call.number(2)));
  return call[1] == get_flags ? file.flags & (3 | open_flag::append) : 0;
}

}  // namespace

OpenFile& file_of(Kernel& kernel, int32_t descriptor) {
  const auto found = kernel.state.descriptors.find(descriptor);
  if (found == kernel.state.descriptors.end()) throw Errno{std::errc::bad_file_descriptor};
  return kernel.state.files.at(found->second);
}

int32_t add_descriptor(Kernel& kernel, OpenFile file) {
  LinuxState& state = kernel.state;
  const int32_t descriptor = free_descriptor(state, 0);
  const int number = state.files.empty() ? 0 : state.files.rbegin()->first + 1;
  state.files[state.descriptors[descriptor] = number] = std::move(file);
  return descriptor;
}

FileReply ask_host(Kernel& kernel, const FileRequest& request) {
  FileReply reply = kernel.files.request(request);
  if (reply.error != std::errc()) throw Errno{reply.error};
  return reply;
}

std::string Kernel::read_at(int32_t descriptor, int64_t offset, uint32_t size) {
  const OpenFile& file = file_of(*this, descriptor);
  if (file.kind <= FileKind::error) throw Errno{std::errc::invalid_seek};
  return read_bytes(*this, file, offset, size);
}

void add_descriptor_calls(Kernel& kernel) {
  using Call = const LinuxCall&;
  const auto file = [&](Call call) -> OpenFile& { return file_of(kernel, call.number(0)); };
  kernel.add("read", [&](Call call) { return read_into(kernel, call, false); });
  kernel.add("readv", [&](Call call) { return read_into(kernel, call, true); });
  kernel.add("write", [&](Call call) { return write_from(kernel, call, false); });
  kernel.add("writev", [&](Call call) { return write_from(kernel, call, true); });
  kernel.add("pread64", [&](Call call) {
    const std::string bytes = kernel.read_at(call.number(0), call.pair(4), call[2]);
    call.syscall.write(call[1], bytes);
    return std::ssize(bytes);
  });
  kernel.add("pwrite64", [&kernel, file](Call call) {
    OpenFile there = file(call);
    write_bytes(kernel, there, seek(kernel, there, call.pair(4), 0),
                call.syscall.read(call[1], call[2]));
    return call[2];
  });
  kernel.add("getdents64", [file](Call call) { return read_folder(call, file(call)); });

  kernel.add("lseek", [&kernel, file](Call call) {
    return seek(kernel, file(call), call.number(1), call[2]);
  });
  kernel.add("_llseek", [&kernel, file](Call call) {
    const auto offset = static_cast<int64_t>(uint64_t{call[1]} << 32 | call[2]);
    call.store(call[3], seek(kernel, file(call), offset, call[4]));
    return 0;
  });
  const auto truncate = [&kernel, file](Call call, int64_t size) {
    ask_host(kernel, {.kind = Request::resize, .handle = file(call).handle, .offset = size});
    return 0;
  };
  kernel.add("ftruncate", [truncate](Call call) { return truncate(call, call.number(1)); });
  kernel.add("ftruncate64", [truncate](Call call) { return truncate(call, call.pair(2)); });

  kernel.add("close", [&](Call call) {
    close_descriptor(kernel, call.number(0));
    return 0;
  });
  kernel.add("dup", [&](Call call) {
    return duplicate(kernel, call.number(0), free_descriptor(kernel.state, 0));
  });
  for (const std::string_view name : {"dup2", "dup3"})
    kernel.add(name, [&](Call call) { return duplicate(kernel, call.number(0), call.number(1)); });
  for (const std::string_view name : {"fcntl", "fcntl64"})
    kernel.add(name, [&](Call call) { return control(kernel, call); });
  kernel.add("ioctl",
             [](Call) -> int64_t { throw Errno{std::errc::inappropriate_io_control_operation}; });
  kernel.answer({"fsync", "fdatasync", "fadvise64"}, 0);
}

}  // namespace mipsoc
