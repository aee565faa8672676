// Parses a subcommand's words: its own options, the settings, the files, and what follows "--".
#pragma once

#include <map>

#include "app/commands.h"
#include "app/outputs.h"
#include "assembler/program.h"
#include "run/settings.h"

namespace mipsoc {

struct CommandOption {
  enum Kind : uint8_t {
    flag,
    value,
    output  // its last value names a file that the command writes
  };

  std::string_view name;
  Kind kind;
  std::string_view syntax;  // a word for each value that it takes
  std::string_view help;
  bool repeatable = false;
  Outputs::Kind output_kind = Outputs::Kind::plain;
};

struct CommandSyntax {
  std::string_view usage;
  std::string_view description;
  std::vector<CommandOption> options;
  std::vector<std::string_view> only_settings = {};  // if it does not take them all
  bool ignores_other_settings = false;               // or else it refuses them
};

// Thrown once --help has been answered.
struct HelpShown {};

class CommandLine {
 public:
  // Throws UsageError.
  CommandLine(const Arguments& arguments, const CommandSyntax& syntax);

  bool has(const std::string& option) const { return values_.contains(option); }
  std::optional<std::string> value(const std::string& option) const;
  std::vector<std::string> values(const std::string& option) const;

  // The value as `parse` reads it. Its std::invalid_argument becomes a UsageError.
  template <class Parser>
  auto parsed(const std::string& option, const Parser& parse) const {
    const std::optional<std::string> text = value(option);
    try {
      return text ? std::optional(parse(*text)) : std::nullopt;
    } catch (const std::invalid_argument& error) {
      refuse(option, error.what());
    }
  }
  std::optional<uint64_t> number(const std::string& option, uint64_t min, uint64_t max) const;

  const std::vector<std::string>& files() const { return files_; }

  // From the configuration file and then from flags.
  const std::vector<IniEntry>& setting_entries() const { return entries_; }
  Settings settings() const { return settings(entries_, with_fresh_seed()); }
  Settings settings(std::vector<IniEntry> entries, const Settings& defaults) const;

  // Assembles the files and prints the diagnostics, or compiles them, or loads an ELF file. Throws
  // Failure if there is an error, or if check_outputs() fails.
  Program load_program(const Settings& settings) const;

  // The files that the options name. A command adds any others before it calls settings().
  Outputs& outputs() { return outputs_; }
  const Outputs& outputs() const { return outputs_; }

  // Before anything is written. `inputs` are the files that it reads, beside --config.
  void check_outputs(std::vector<std::string> inputs) const;

 private:
  void add_outputs(const CommandOption& option);
  [[noreturn]] void refuse(const std::string& option, std::string_view reason) const;

  std::map<std::string, std::vector<std::string>> values_;
  std::vector<IniEntry> entries_;
  std::vector<std::string> files_;
  Outputs outputs_;
  std::vector<std::string> program_arguments_;
};

// The files that a run of these sources reads.
std::vector<std::string> inputs_of(const Sources& sources, const Settings& settings);

}  // namespace mipsoc
