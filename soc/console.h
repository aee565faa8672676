// The world outside the SoC, as a program's syscalls meet it.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace mipsoc {

// Console::read() and read_key() may throw this in place of waiting. The run then rests before the
// syscall's cycle.
struct InputAwaited {};

class Console {
 public:
  enum class Stream : uint8_t { output, error };

  virtual ~Console() = default;

  virtual void write(Stream stream, std::string_view bytes) = 0;

  // What syscall 11 prints.
  virtual void write_character(char code) { write(Stream::output, {&code, 1}); }

  // Waits for at least one byte. Returns how many came; 0 is the end of the input.
  virtual size_t read(std::span<char> buffer) = 0;

  // For syscall 12: waits for a person's next key. Nothing if what comes next is to be read().
  virtual std::optional<char> read_key() { return std::nullopt; }

  // Whether a person supplies the input, a line at a time.
  virtual bool is_typed() const { return false; }

  // Whether the output goes to a terminal.
  virtual bool is_watched() const { return false; }

  // From the simulator, not the program.
  virtual void warn(std::string_view message) = 0;

  // The same, for something that MARS would pass over in silence.
  virtual void note(std::string_view message) { warn(message); }

  // The program is going to sleep. Simulated time passes whatever this does.
  virtual void sleep(std::chrono::milliseconds /*duration*/) {}
};

}  // namespace mipsoc
