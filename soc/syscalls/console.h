// Syscalls that print and read. MARS's dialogs use the console too.
#pragma once

#include "soc/console.h"
#include "soc/syscalls/syscall.h"

namespace mipsoc {

// The console's input, shared by the reading syscalls and file descriptor 0.
class ConsoleInput {
 public:
  static constexpr size_t longest_line = 4 << 20;

  ConsoleInput(Console& console, std::string first, std::function<void(std::string_view)> on_read)
      : console_(console), on_read_(std::move(on_read)), buffer_(std::move(first)) {}

  // Without its line end. Nothing at the end of the input.
  std::optional<std::string> line();

  // Up to `size` bytes, however the input is cut up on its way here. A person's ends with the line.
  std::string bytes(size_t size);

  // For the keyboard, so `on_read` does not get it.
  std::optional<char> steal_byte();
  bool buffered() const { return taken_ < buffer_.size(); }

 private:
  bool refill();
  std::string take(size_t size);

  Console& console_;
  std::function<void(std::string_view)> on_read_;
  std::string buffer_;
  size_t taken_ = 0;
};

void add_console_services(Services& services, Console& console, ConsoleInput& input);

}  // namespace mipsoc
