// Syscalls that print and read. MARS's dialogs use the console too.
#pragma once

#include "peripherals/syscall.h"
#include "soc/console.h"
#include "soc/panel.h"

namespace mipsoc {

// What the reading syscalls remember.
struct ConsoleState {
  std::string buffer;  // input that has arrived
  size_t taken = 0;
  uint64_t bytes_read = 0;  // in all
  size_t keystrokes = 0;    // of the key script
  bool after_keystroke = false;
  bool prompted = false;     // a dialog has asked, and waits for its answer
  bool cancelled = false;    // one has met the end of the input
  uint32_t empty_reads = 0;  // by SPIM's syscalls, which go on past it
};

// The console's input, shared by the reading syscalls and file descriptor 0.
class ConsoleInput {
 public:
  static constexpr size_t longest_line = 4 << 20;

  ConsoleInput(Console& console, ConsoleState& state, std::function<void(std::string_view)> on_read,
               const DeviceOptions& devices)
      : console_(console),
        state_(state),
        devices_(devices),
        on_read_(std::move(on_read)),
        buffer_(state.buffer),
        taken_(state.taken) {}

  // Without its line end. Nothing at the end of the input.
  std::optional<std::string> line();

  // A key that a person presses, or once pressed. Nothing if the input is not of that kind.
  std::optional<char> keystroke();
  bool after_keystroke() const { return state_.after_keystroke; }

  // As fgets reads it, with \n for any line end. The rest of the line stays.
  std::string up_to_line_end(size_t size);

  // Up to `size` bytes, however the input is cut up on its way here. A person's ends with the line.
  std::string bytes(size_t size);

  // For the keyboard, so `on_read` does not get it.
  std::optional<char> steal_byte();
  bool buffered() const { return taken_ < buffer_.size(); }

 private:
  bool refill();
  std::string take(size_t size);

  Console& console_;
  ConsoleState& state_;
  const DeviceOptions& devices_;
  std::function<void(std::string_view)> on_read_;
  std::string& buffer_;
  size_t& taken_;
};

void add_console_services(Services& services, Console& console, ConsoleInput& input,
                          ConsoleState& state);

}  // namespace mipsoc
