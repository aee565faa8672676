// Key scripts: what --keys reads and --record writes. docs/devices.md has the format.
#pragma once

#include "run/setup.h"
#include "support/output_file.h"

namespace mipsoc {

struct KeyScript {
  std::vector<KeyPress> keys;  // in time order
  std::string input;           // for the console
  std::vector<Keystroke> keystrokes;
  bool typed = false;  // whether that came from a terminal, a line at a time
  std::vector<std::string> arguments;
  std::vector<IniEntry> settings;  // such as the seed
};

// Throws UsageError.
KeyScript read_key_script(const std::string& path);

// Writes each line as it happens.
class KeyRecorder {
 public:
  KeyRecorder(const std::string& path, const Settings& settings, bool typed);

  void key(uint64_t ms, char key);
  void input(std::string_view bytes);
  void keystroke(char key);
  void display(const BitmapSettings& bitmap);

  void finish(const RunResult& result);

 private:
  void write_input_line();

  OutputFile file_;
  uint64_t max_time_ms_;
  bool typed_;  // and not yet said to be
  std::string input_line_;
};

}  // namespace mipsoc
