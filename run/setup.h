// From a program and its settings to a machine's options, and from the machine to a run's result.
#pragma once

#include "assembler/program.h"
#include "run/settings.h"
#include "soc/ending.h"

namespace mipsoc {

class Machine;

// Throws std::invalid_argument, with a hint.
uint32_t instruction_at_label(const Program& program, const std::string& label);

struct StaleRead {
  uint32_t pc = 0;
  Reg reg = 0;
  uint64_t count = 0;
};

struct RunResult {
  Ending ending;
  Statistics statistics;
  double seconds = 0;
  bool used_seed = false;
  bool start_was_chosen = true;  // or else it was merely the first instruction
  std::vector<StaleRead> stale_reads = {};
  std::vector<std::string> console_warnings = {};

  // With --measure, `statistics` covers only the passages from one label to the other.
  std::optional<uint64_t> passages = {};
  bool unmeasured_exception = false;
  uint64_t whole_run_cycles = 0;

  std::optional<BitmapSettings> display = {};

  int exit_status() const;
};

// Without the key script's input. `program` must outlive them. Throws UsageError if the settings do
// not suit it.
SocOptions options_for(const Program& program, const Settings& settings, Console& console);

RunResult result_of(const Machine& machine, Ending ending,
                    std::vector<std::string> console_warnings);

}  // namespace mipsoc
