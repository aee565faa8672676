// The calls that name a file.
#include <algorithm>

#include "soc/linux/descriptors.h"
#include "soc/soc_options.h"

namespace mipsoc {
namespace {

// What the program is told that its folder is called, so that no count depends on the real name.
constexpr std::string_view working_folder = "/project";

constexpr int32_t from_working_folder = -100;  // AT_FDCWD

// clang-format off
constexpr auto special_files = std::to_array<std::pair<std::string_view, OpenFile::Kind>>({
    {"/dev/stdin", OpenFile::Kind::input},   {"/dev/stdout", OpenFile::Kind::output},
    {"/dev/stderr", OpenFile::Kind::error},  {"/dev/null", OpenFile::Kind::null},
    {"/dev/zero", OpenFile::Kind::zeros},    {"/dev/random", OpenFile::Kind::random},
    {"/dev/urandom", OpenFile::Kind::random},
});
// clang-format on

std::string path_at(Kernel& kernel, const LinuxCall& call, int32_t folder, uint32_t address) {
  std::string path = call.syscall.read_string(address);
  if (path.size() >= 4096) throw Errno{std::errc::filename_too_long};

  // The C library looks here for time zones, locales and the like, and does without.
  for (const char* system : {"/etc/", "/proc/", "/sys/", "/usr/lib/", "/usr/share/"}) {
    if (path.starts_with(system)) throw Errno{std::errc::no_such_file_or_directory};
  }
  if (path.empty()) throw Errno{std::errc::no_such_file_or_directory};
  if ((path + '/').starts_with(std::string(working_folder) + '/'))
    return '.' + path.substr(working_folder.size());
  if (path.starts_with('/') || folder == from_working_folder) return path;
  return file_of(kernel, folder).name + '/' + path;
}

int64_t open_path(Kernel& kernel, const std::string& path, uint32_t flags) {
  OpenFile file{.flags = flags, .name = path};
  if (std::ssize(kernel.state.descriptors) == most_descriptors)
    throw Errno{std::errc::too_many_files_open};
  for (const auto& [name, kind] : special_files) {
    if (path == name) return add_descriptor(kernel, {kind, flags});
  }
  const auto has = [flags](uint32_t flag) { return (flags & flag) != 0; };
  FileReply reply = ask_host(
      kernel,
      {.kind = has(open_flag::unnamed) ? FileRequest::Kind::open_unnamed : FileRequest::Kind::open,
       .name = path,
       .mode = {.write = has(3),
                .create = has(open_flag::create),
                .truncate = has(open_flag::truncate),
                .exclusive = has(open_flag::exclusive),
                .folder = has(open_flag::folder)}});
  if (reply.folder) file.kind = OpenFile::Kind::folder;
  file.handle = reply.handle;
  file.entries = std::move(reply.bytes);
  return add_descriptor(kernel, std::move(file));
}

// The console is always a terminal to the C library, which then writes each line as it ends. So
// prompts appear, a fault loses no line, and no count depends on where the output goes.
int64_t describe(Kernel& kernel, const LinuxCall& call) {
  const bool is_open = call[1] == 0 || call.load<char>(call[1]) == '\0';
  const OpenFile file = is_open ? file_of(kernel, call.number(0))
                                : OpenFile{.name = path_at(kernel, call, call.number(0), call[1])};
  const bool device = file.kind < OpenFile::Kind::file;
  const FileReply reply =
      device
          ? FileReply{}
          : ask_host(kernel,
                     {.kind = FileRequest::Kind::status, .handle = file.handle, .name = file.name});

  std::array<uint32_t, 64> status{0x7ff, page_size};  // struct statx
  status[4] = 1;                                      // links
  status[5] = status[6] = 1000;                       // the user and the group
  status[7] = device ? 0020666 : reply.folder ? 0040755 : 0100644;
  status[8] = reply.inode;
  std::memcpy(&status[10], &reply.size, sizeof reply.size);
  status[12] = static_cast<uint32_t>((reply.size + 511) / 512);
  status[16] = status[20] = status[24] = status[28] = epoch_ms / 1000;
  status[32] = file.kind <= OpenFile::Kind::error ? 136 : 0;  // the major number of a terminal
  call.store(call[4], status);
  return 0;
}

// Each comes in two forms, and the second has a folder's descriptor before the path.
void add_both(Kernel& kernel, std::string_view plain, std::string_view at,
              const std::function<int64_t(const std::string& path, uint32_t next)>& serve) {
  kernel.add(plain, [&kernel, serve](const LinuxCall& call) {
    return serve(path_at(kernel, call, from_working_folder, call[0]), call[1]);
  });
  kernel.add(at, [&kernel, serve](const LinuxCall& call) {
    return serve(path_at(kernel, call, call.number(0), call[1]), call[2]);
  });
}

}  // namespace

void add_path_calls(Kernel& kernel) {
  using Call = const LinuxCall&;
  using Path = const std::string&;
  using enum FileRequest::Kind;
  const auto ask = [&](FileRequest::Kind kind, Path path, Path other = {}) -> int64_t {
    ask_host(kernel, {.kind = kind, .name = path, .bytes = other});
    return 0;
  };
  const auto path = [&](Call call, int n) {
    return path_at(kernel, call, from_working_folder, call[n]);
  };

  add_both(kernel, "open", "openat",
           [&](Path name, uint32_t flags) { return open_path(kernel, name, flags); });
  add_both(kernel, "access", "faccessat", [ask](Path name, uint32_t) { return ask(status, name); });
  add_both(kernel, "mkdir", "mkdirat",
           [ask](Path name, uint32_t) { return ask(make_folder, name); });
  // To the program a link is what it leads to.
  add_both(kernel, "readlink", "readlinkat", [ask](Path name, uint32_t) -> int64_t {
    ask(status, name);
    throw Errno{std::errc::invalid_argument};
  });
  kernel.add("creat", [&kernel, path](Call call) {
    return open_path(kernel, path(call, 0),
                     open_flag::write_only | open_flag::create | open_flag::truncate);
  });
  kernel.add("statx", [&](Call call) { return describe(kernel, call); });
  kernel.add("faccessat2", [&kernel, ask](Call call) {
    return ask(status, path_at(kernel, call, call.number(0), call[1]));
  });

  kernel.add("unlink", [ask, path](Call call) { return ask(remove_file, path(call, 0)); });
  kernel.add("rmdir", [ask, path](Call call) { return ask(remove_folder, path(call, 0)); });
  kernel.add("unlinkat", [&kernel, ask](Call call) {
    return ask(call[2] != 0 ? remove_folder : remove_file,
               path_at(kernel, call, call.number(0), call[1]));
  });
  kernel.add("rename",
             [ask, path](Call call) { return ask(rename, path(call, 0), path(call, 1)); });
  kernel.add("renameat", [&kernel, ask](Call call) {
    return ask(rename, path_at(kernel, call, call.number(0), call[1]),
               path_at(kernel, call, call.number(2), call[3]));
  });

  kernel.add("getcwd", [](Call call) {
    if (call[1] <= working_folder.size()) throw Errno{std::errc::result_out_of_range};
    call.syscall.write(call[0], std::string(working_folder) + '\0');
    return std::ssize(working_folder) + 1;
  });
}

}  // namespace mipsoc
