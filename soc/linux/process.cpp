// Who the process is, its signals, and its end.
#include <fmt/core.h>

#include <utility>

#include "soc/linux/kernel.h"

namespace mipsoc {
namespace {

constexpr int32_t own_process = 1000, own_user = 1000;

// struct sigaction: flags, the handler, and a mask of 128 bits.
constexpr size_t action_size = 24;

int64_t raise_signal(Kernel& kernel, const LinuxCall& call, int32_t process, int32_t signal) {
  constexpr int32_t abort = 6, child = 18, window = 20, urgent = 21, go_on = 25;
  if (process != own_process && process != 0) throw Errno{std::errc::no_such_process};
  if (signal < 0 || signal > 127) throw Errno{std::errc::invalid_argument};

  constexpr uint32_t by_default = 0, ignore = 1;
  uint32_t handler = by_default;
  if (const auto action = kernel.state.signal_actions.find(signal);
      action != kernel.state.signal_actions.end())
    std::memcpy(&handler, &action->second[4], sizeof handler);
  if (handler > ignore)
    throw FatalSyscallError(fmt::format("signal {} has a handler, and mipsoc runs none", signal));
  const bool harmless =
      signal == 0 || signal == child || signal == window || signal == urgent || signal == go_on;
  if (handler == ignore || harmless) return 0;

  kernel.console.warn(signal == abort ? "the program aborted"
                                      : fmt::format("the program was ended by signal {}", signal));
  call.syscall.exit_code = 128 + signal;  // as a shell reports it
  return 0;
}

void add_signal_calls(Kernel& kernel) {
  kernel.add("rt_sigaction", [&](const LinuxCall& call) {
    if (call[0] == 0 || call[0] > 127) throw Errno{std::errc::invalid_argument};
    std::string& action =
        kernel.state.signal_actions.try_emplace(call.number(0), action_size, '\0').first->second;
    const std::string old =
        call[1] == 0 ? action : std::exchange(action, call.syscall.read(call[1], action_size));
    if (call[2] != 0) call.syscall.write(call[2], old);
    return 0;
  });
  // No signal comes from outside, so none needs to be blocked.
  kernel.add("rt_sigprocmask", [](const LinuxCall& call) {
    call.store(call[2], std::array<uint32_t, 4>{});
    return 0;
  });
  kernel.answer({"sigaltstack"}, 0);
  for (const std::string_view name : {"kill", "tkill"})
    kernel.add(name, [&](const LinuxCall& call) {
      return raise_signal(kernel, call, call.number(0), call.number(1));
    });
  kernel.add("tgkill", [&](const LinuxCall& call) {
    return raise_signal(kernel, call, call.number(1), call.number(2));
  });
}

void add_questions(Kernel& kernel) {
  kernel.answer({"getpid", "gettid", "set_tid_address"}, own_process);
  kernel.answer({"getppid"}, 1);
  kernel.answer({"getuid", "geteuid", "getgid", "getegid"}, own_user);
  kernel.answer({"umask"}, 022);

  kernel.add("uname", [](const LinuxCall& call) {
    std::string fields;
    for (const std::string_view field : {"Linux", "mipsoc", "6.1.0", "#1", "mips", "(none)"})
      fields.append(field).append(65 - field.size(), '\0');
    call.syscall.write(call[0], fields);
    return 0;
  });
  const auto limit = [&](uint32_t resource, uint64_t none) -> uint64_t {
    constexpr uint32_t stack = 3, open_files = 5;
    if (resource == stack) return kernel.map.stack.size;
    return resource == open_files ? most_descriptors : none;
  };
  kernel.add("getrlimit", [limit](const LinuxCall& call) {
    const auto most = static_cast<uint32_t>(limit(call[0], INT32_MAX));
    call.store(call[1], std::array{most, most});
    return 0;
  });
  kernel.add("prlimit64", [limit](const LinuxCall& call) {
    if (call[2] != 0) throw Errno{std::errc::operation_not_permitted};
    call.store(call[3], std::array{limit(call[1], UINT64_MAX), limit(call[1], UINT64_MAX)});
    return 0;
  });
  kernel.add("sysinfo", [&](const LinuxCall& call) {
    std::array<uint32_t, 16> info{static_cast<uint32_t>(kernel.now / millisecond / 1000)};
    info[4] = info[5] = kernel.map.heap.size;  // all the memory, and what is free
    info[10] = info[13] = 1;                   // processes, and the unit of those sizes
    call.store(call[0], info);
    return 0;
  });
  kernel.add("sched_getaffinity", [](const LinuxCall& call) {
    call.store(call[2], uint32_t{1});
    return 4;
  });
}

}  // namespace

void add_process_calls(Kernel& kernel) {
  for (const std::string_view name : {"exit", "exit_group"}) {
    kernel.add(name, [](const LinuxCall& call) {
      call.syscall.exit_code = call.number(0) & 0xff;
      return 0;
    });
  }
  kernel.add("set_thread_area", [](const LinuxCall& call) {
    call.syscall.set(reg::user_local, call[0]);
    return 0;
  });
  kernel.answer({"set_robust_list", "sched_yield"}, 0);
  kernel.add("rseq", [](const LinuxCall&) -> int64_t {
    throw Errno{std::errc::function_not_supported};  // which the C library expects of many kernels
  });
  for (const std::string_view name : {"futex", "futex_time64"}) {
    kernel.add(name, [](const LinuxCall& call) {
      constexpr uint32_t wake = 1;
      if (call[1] % 128 == wake) return 0;
      throw FatalSyscallError("the program waits for another thread, and it has only one");
    });
  }
  add_signal_calls(kernel);
  add_questions(kernel);
}

}  // namespace mipsoc
