// The console on this process's standard streams, and Ctrl-C.
#pragma once

#include <termios.h>

#include <atomic>
#include <functional>
#include <optional>
#include <string>

#include "soc/console.h"

namespace mipsoc {

// From the first call on, Ctrl-C or a request to terminate only sets this flag.
std::atomic<bool>& stop_flag();

class Terminal : public Console {
 public:
  // A sleep takes real time only if `paced` and a person is watching.
  explicit Terminal(bool paced);
  ~Terminal() override { release_keys(); }

  void write(Stream stream, std::string_view bytes) override;
  void write_character(char code) override;
  size_t read(std::span<char> buffer) override;
  std::optional<char> read_key() override;
  bool is_typed() const override { return typed_; }
  bool is_watched() const override { return watched_; }
  void warn(std::string_view message) override;
  void sleep(std::chrono::milliseconds duration) override;

  // The run is live: something else keeps the pace, and output must not wait in a buffer.
  void go_live();

  static bool has_input(std::chrono::milliseconds wait);

  // What has been typed, without waiting. Until release_keys(), keys need no Enter and do not echo.
  std::string take_keys();
  void release_keys();

  // Standard input is /dev/null, as it is when a desktop starts a program.
  static bool has_no_input();

  // Called again and again while a read waits. It may spend a moment, and return input of its own.
  // Until it is set, syscall 12 reads a line.
  enum class Wanted : uint8_t { line, key };
  std::function<std::optional<std::string>(Wanted)> while_waiting;
  std::function<void()> before_sleep;

  // Flushes. Returns a line end if what is printed next would otherwise join the program's last
  // line.
  std::string_view finish();

 private:
  std::optional<std::string> wait_for(Wanted wanted);
  void take_keys_at_once(bool echo);
  void put(Stream stream, std::string_view bytes);
  void put_held_as_latin_1();

  bool typed_;
  bool watched_;
  bool paced_;
  std::optional<termios> line_mode_;  // while keys are taken
  std::string held_;                  // characters that may be the start of a UTF-8 sequence
  bool echoes_keys_ = false;
  bool end_typed_ = false;  // Ctrl-D, in place of a key
  bool spoken_ = false;
  bool mid_line_ = false;
};

}  // namespace mipsoc
