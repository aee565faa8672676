#include "soc/syscalls/spim.h"

#include <fmt/core.h>

#include <bit>
#include <cstdlib>

namespace mipsoc {
namespace {

// Only reading, writing afresh and appending are served. Any other flags are left to be refused.
int32_t as_mars_flags(int32_t flags) {
  constexpr int32_t access = 3, write_only = 1;
  constexpr int32_t append = 0x408;  // Linux's bit, and that of macOS and Windows
  if ((flags & access) == 0) return 0;
  if ((flags & access) != write_only) return flags;
  return (flags & append) != 0 ? 9 : 1;
}

}  // namespace

void add_spim_services(Services& services, FileSystem& files, Console& console, ConsoleInput& input,
                       ConsoleState& state) {
  const auto print = [&console](std::string_view text) {
    console.write(Console::Stream::output, text);
  };
  services.add(2, "print_float", [=](Syscall& call) {
    print(fmt::format("{:.8f}", std::bit_cast<float>(call.registers[reg::f12])));
  });
  services.add(3, "print_double", [=](Syscall& call) {
    print(fmt::format("{:.18g}", std::bit_cast<double>(call.registers.pair(reg::f12))));
  });
  services.add(11, "print_char",
               [=](Syscall& call) { print(std::string(1, static_cast<char>(call.argument(0)))); });

  // The end of the input reads as nothing, so a program that asks until it is answered never ends.
  const auto read = [&input, &state](size_t most) {
    constexpr uint32_t most_empty_reads = 10'000;
    std::string text = input.up_to_line_end(most);
    if (text.empty() && most != 0 && ++state.empty_reads > most_empty_reads)
      throw FatalSyscallError(fmt::format("the input ended {} reads ago", most_empty_reads));
    return text;
  };
  constexpr size_t number_size = 255;
  services.add(5, "read_int", [=](Syscall& call) {
    call.set(reg::v0, std::strtoll(read(number_size).c_str(), nullptr, 10));
  });
  services.add(6, "read_float", [=](Syscall& call) {
    const auto value = static_cast<float>(std::strtod(read(number_size).c_str(), nullptr));
    call.set(reg::f0, std::bit_cast<uint32_t>(value));
  });
  services.add(7, "read_double", [=](Syscall& call) {
    const double value = std::strtod(read(number_size).c_str(), nullptr);
    call.registers.set_pair(reg::f0, std::bit_cast<uint64_t>(value));
  });
  services.add(8, "read_string", [=](Syscall& call) {
    if (call.argument(1) > 0) call.write(call.address(0), read(call.address(1) - 1) + '\0');
  });
  services.add(12, "read_char", [read, &input](Syscall& call) {
    const std::optional<char> key = input.keystroke();
    const std::string text = key ? std::string(1, *key) : read(1);
    call.set(reg::v0, text.empty() ? '\n' : static_cast<signed char>(text[0]));
  });

  services.add(13, "open", [&files](Syscall& call) {
    call.set(reg::v0,
             files.open(call.read_string(call.address(0)), as_mars_flags(call.argument(1))));
  });
  services.add(16, "close", [&files](Syscall& call) {
    files.close(call.argument(0));
    call.set(reg::v0, 0);
  });
}

}  // namespace mipsoc
