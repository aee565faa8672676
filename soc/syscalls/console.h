// Syscalls that print and read. MARS's dialogs use the console too.
#pragma once

#include "soc/console.h"
#include "soc/syscalls/syscall.h"

namespace mipsoc {

// The console's input, shared by the reading syscalls and file descriptor 0.
class ConsoleInput {
 public:
  static constexpr size_t longest_line = 4 << 20;

  explicit ConsoleInput(Console& console) : console_(console) {}

  // Without its line end. Nothing at the end of the input.
  std::optional<std::string> line();

  // Up to `size` bytes, however the input is cut up on its way here. A person's ends with the line.
  std::string bytes(size_t size);

 private:
  bool refill();

  Console& console_;
  std::string buffer_;
  size_t taken_ = 0;
};

void add_console_services(Services& services, Console& console, ConsoleInput& input);

}  // namespace mipsoc
