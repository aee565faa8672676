#include "soc/linux/kernel.h"

#include <fmt/core.h>

#include <algorithm>

#include "soc/linux/names.h"

namespace mipsoc {
namespace {

// The host's numbers are not those of Linux on MIPS.
uint32_t errno_of(std::errc code) {
  using enum std::errc;
  // clang-format off
  constexpr auto numbers = std::to_array<std::pair<std::errc, uint32_t>>({
      {operation_not_permitted, 1},  {no_such_file_or_directory, 2}, {no_such_process, 3},
      {bad_file_descriptor, 9},      {not_enough_memory, 12},        {permission_denied, 13},
      {bad_address, 14},             {file_exists, 17},              {cross_device_link, 18},
      {no_such_device, 19},          {not_a_directory, 20},          {is_a_directory, 21},
      {invalid_argument, 22},        {too_many_files_open, 24},      {inappropriate_io_control_operation, 25},
      {file_too_large, 27},          {no_space_on_device, 28},       {invalid_seek, 29},
      {read_only_file_system, 30},   {result_out_of_range, 34},      {filename_too_long, 78},
      {function_not_supported, 89},  {directory_not_empty, 93},
  });
  // clang-format on
  constexpr uint32_t eio = 5;
  const auto found = std::ranges::find(numbers, code, &std::pair<std::errc, uint32_t>::first);
  return found != numbers.end() ? found->second : eio;
}

// $a3 says whether $v0 is the result or an errno.
void serve_linux(const Kernel::Handler& handler, Syscall& call) {
  const auto fail = [&](std::errc code) {
    call.set(reg::v0, errno_of(code));
    call.set(reg::a3, 1);
  };
  try {
    call.set(reg::v0, handler(LinuxCall(call)));
    call.set(reg::a3, 0);
  } catch (const Errno& error) {
    fail(error.code);
  } catch (const SyscallError& error) {
    if (error.kind == SyscallError::Kind::fatal) throw;
    fail(std::errc::bad_address);
  }
}

}  // namespace

Kernel::Kernel(Services& table, const MemoryMap& memory_map, MachineState& whole, const Ram& memory,
               Console& outside, ConsoleInput& typed, FileSystem& file_system)
    : services(table),
      map(memory_map),
      machine(whole),
      state(whole.process),
      ram(memory),
      console(outside),
      input(typed),
      files(file_system) {
  add_clock_calls(*this);
  add_descriptor_calls(*this);
  add_memory_calls(*this);
  add_path_calls(*this);
  add_process_calls(*this);

  const Handler report = [this](const LinuxCall& call) -> int64_t {
    const int32_t number = call.syscall.number();
    if (state.lacking.insert(number).second) {
      console.warn(fmt::format("mipsoc lacks the Linux call {} ({}), so it fails with ENOSYS",
                               linux_call_name(number), number));
    }
    throw Errno{std::errc::function_not_supported};
  };
  not_implemented_.serve = std::bind_front(serve_linux, report);
}

void Kernel::add(std::string_view name, Handler handler) {
  services.add(linux_call_number(name), name, std::bind_front(serve_linux, std::move(handler)));
}

void Kernel::answer(std::initializer_list<std::string_view> names, int64_t result) {
  for (const std::string_view name : names)
    add(name, [result](const LinuxCall&) { return result; });
}

const Service* Kernel::lacking(int32_t number) const {
  return linux_call_name(number).empty() ? nullptr : &not_implemented_;
}

}  // namespace mipsoc
