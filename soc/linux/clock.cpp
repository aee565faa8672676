// Time and chance, both simulated.
#include "soc/linux/kernel.h"
#include "soc/soc_options.h"

namespace mipsoc {
namespace {

constexpr uint64_t billion = 1'000'000'000;
enum Clock : uint8_t { real_time = 0, process_time = 2, thread_time = 3, coarse_real_time = 5 };

uint64_t nanoseconds(Kernel& kernel, uint32_t clock) {
  if (clock == process_time || clock == thread_time)
    return (kernel.now - kernel.machine.slept) / 1000;
  const bool dated = clock == real_time || clock == coarse_real_time;
  return kernel.now / 1000 + (dated ? (epoch_ms + kernel.machine.seed.use()) * 1'000'000 : 0);
}

// A timespec, or with 1000 as the unit a timeval. `Number` has 32 bits or 64.
template <class Number>
std::array<Number, 2> split_time(uint64_t time, uint64_t unit = 1) {
  return {static_cast<Number>(time / billion), static_cast<Number>(time % billion / unit)};
}

// Rounded up to whole milliseconds.
template <class Number>
int64_t sleep_for(Kernel& kernel, const LinuxCall& call, uint32_t request, uint64_t since) {
  const auto [seconds, rest] = call.load<std::array<Number, 2>>(request);
  const auto part = static_cast<uint32_t>(rest);
  if (seconds < 0 || part >= billion) throw Errno{std::errc::invalid_argument};
  const uint64_t time = std::min<uint64_t>(seconds, UINT32_MAX) * billion + part;
  call.syscall.sleep_ms =
      std::min<uint64_t>((time - std::min(time, since) + 999'999) / 1'000'000, INT32_MAX);
  kernel.console.sleep(std::chrono::milliseconds(call.syscall.sleep_ms));
  return 0;
}

template <class Number>
void add_clocks(Kernel& kernel, std::string_view get, std::string_view resolution,
                std::string_view sleep) {
  kernel.add(get, [&](const LinuxCall& call) {
    call.store(call[1], split_time<Number>(nanoseconds(kernel, call[0])));
    return 0;
  });
  kernel.add(resolution, [](const LinuxCall& call) {
    call.store(call[1], split_time<Number>(1));
    return 0;
  });
  kernel.add(sleep, [&](const LinuxCall& call) {
    const bool until = call[1] % 2 != 0;
    return sleep_for<Number>(kernel, call, call[2], until ? nanoseconds(kernel, call[0]) : 0);
  });
}

}  // namespace

std::string Kernel::random_bytes(size_t count) {
  std::string bytes(count, '\0');
  for (char& byte : bytes)
    byte = static_cast<char>(machine.generators.of(INT32_MIN, machine.seed).bits(8));
  return bytes;
}

void add_clock_calls(Kernel& kernel) {
  add_clocks<int32_t>(kernel, "clock_gettime", "clock_getres", "clock_nanosleep");
  add_clocks<int64_t>(kernel, "clock_gettime64", "clock_getres_time64", "clock_nanosleep_time64");
  kernel.add("nanosleep",
             [&](const LinuxCall& call) { return sleep_for<int32_t>(kernel, call, call[0], 0); });
  kernel.add("gettimeofday", [&](const LinuxCall& call) {
    call.store(call[0], split_time<int32_t>(nanoseconds(kernel, real_time), 1000));
    return 0;
  });
  kernel.add("time", [&](const LinuxCall& call) {
    const auto seconds = static_cast<uint32_t>(nanoseconds(kernel, real_time) / billion);
    call.store(call[0], seconds);
    return seconds;
  });
  kernel.add("times", [&](const LinuxCall& call) {
    constexpr uint64_t tick = billion / 100;
    call.store(call[0], std::array<uint32_t, 4>{
                            static_cast<uint32_t>(nanoseconds(kernel, process_time) / tick)});
    return static_cast<int64_t>(kernel.now / 1000 / tick);
  });
  kernel.add("getrusage", [&](const LinuxCall& call) {
    const auto [seconds, rest] = split_time<int32_t>(nanoseconds(kernel, process_time), 1000);
    call.store(call[1], std::array<int32_t, 18>{seconds, rest});
    return 0;
  });

  kernel.add("getrandom", [&](const LinuxCall& call) -> int64_t {
    // malloc's first call asks this way for a key, and that should not make every run a random one.
    constexpr uint32_t without_waiting = 1;
    const bool for_malloc =
        call[1] == 4 && call[2] == without_waiting && kernel.state.break_size < page_size;
    const uint32_t count = std::min(call[1], 1U << 20);
    call.syscall.write(call[0], for_malloc ? "\x9e\x37\x79\xb9" : kernel.random_bytes(count));
    return count;
  });
}

}  // namespace mipsoc
