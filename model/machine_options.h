// The machine options by name: one table for flags, configuration files, help and reports.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "model/machine_config.h"

namespace mipsoc {

struct MachineOption {
  std::string_view name;
  std::string_view help;
  std::vector<std::string_view> choices;  // if it is one of a few words
  std::string_view syntax;                // if it is not

  // Throws std::invalid_argument, with what it takes.
  std::function<void(MachineConfig&, std::string_view)> set;
  std::function<std::string(const MachineConfig&)> get;
};

const std::vector<MachineOption>& machine_options();

// Throws std::invalid_argument if options contradict each other.
void validate(const MachineConfig& config);

// The flags that turn the default machine into this one.
std::string to_flags(const MachineConfig& config);

// Readers for option values. Each throws std::invalid_argument, with what it takes.
uint64_t parse_number(std::string_view text, uint64_t min, uint64_t max);
size_t parse_choice(std::string_view text, const std::vector<std::string_view>& choices);

}  // namespace mipsoc
