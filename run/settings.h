// What a run is set up with. A flag and a line of a configuration file are the same setting.
#pragma once

#include "assembler/options.h"
#include "run/ini_file.h"
#include "run/own_memory.h"
#include "soc/soc_options.h"

namespace mipsoc {

struct Settings {
  SocOptions soc;
  MemoryMap map = memory_maps[0];
  OwnMemory own_memory;                                        // which `map` already has
  std::string start;                                           // a label
  std::string key_script;                                      // its path
  bool typed_input = false;                                    // its input was typed at a terminal
  std::optional<std::pair<std::string, std::string>> measure;  // two labels
  std::optional<Dialect> dialect;                              // or else whichever suits the source

  AssemblerOptions assembler_options() const { return {map, soc.machine.delay_slot, dialect}; }
};

struct Setting {
  enum class Group : uint8_t { program, devices, machine };

  Group group;
  std::string name;
  std::string syntax;
  std::string help;
  std::function<void(Settings&, const std::string&)> set;  // throws std::invalid_argument
  bool repeatable = false;
  bool is_path = false;  // so in a file, it is relative to that file
};

const std::vector<Setting>& setting_table();

// Throws UsageError.
const Setting& find_setting(const IniEntry& entry);

// Readers of values, such as -5 and t0=0x10. They throw std::invalid_argument.
uint32_t parse_word(const std::string& text);
RegisterWrite parse_register_value(const std::string& text, bool in_snippet = false);

// The defaults, with the seed that makes syscall 30 tell the real date.
Settings with_fresh_seed();

// Later entries override earlier ones, but a key script's settings and a preset lie under them all.
// An entry with no origin is a flag. Throws UsageError.
Settings make_settings(const std::vector<IniEntry>& entries, Settings defaults = with_fresh_seed());

// Throws UsageError if it gives a setting twice.
std::vector<IniEntry> read_config(const std::string& path);

}  // namespace mipsoc
