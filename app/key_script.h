// Key scripts: what --keys reads and --record writes. docs/devices.md has the format.
#pragma once

#include "app/output_file.h"
#include "app/settings.h"

namespace mipsoc {

struct KeyScript {
  std::vector<KeyPress> keys;      // in time order
  std::string input;               // for the console
  std::vector<IniEntry> settings;  // such as the seed
};

// Throws UsageError.
KeyScript read_key_script(const std::string& path);

// Writes each line as it happens.
class KeyRecorder {
 public:
  KeyRecorder(const std::string& path, const Settings& settings);

  void key(uint64_t ms, char key);
  void input(std::string_view bytes);

  // `last_cycle` is given if the program did not end by itself.
  void finish(std::optional<uint64_t> last_cycle);

 private:
  OutputFile file_;
  std::string input_line_;
};

}  // namespace mipsoc
