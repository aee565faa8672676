// The mistakes that cores commonly make, tried one at a time on the instructions before a
// difference.
#pragma once

#include "cosim/outside/comparison.h"

namespace mipsoc {

// One that, run on from there, gives the very writes that the core printed.
struct Slip {
  size_t step = 0;
  std::string what;      // "line 8 takes $t0 from before line 7"
  std::string question;  // empty for a stale operand: the model's own path is asked about

  // Of a hazard.
  std::optional<size_t> writer = {};
  size_t operand = 0;
  bool either_operand = false;  // two are one register, and the writes do not tell which was wrong

  // How many of the core's writes it agrees with, before the first that it does not.
  size_t foretold = 0;
};

// The step at which the difference shows.
size_t step_of(const WrongWrite& wrong, const ModelRun& reference);

// Those that foretell most come first, and then the latest.
std::vector<Slip> slips_that_fit(const Comparison& comparison, const WrongWrite& wrong);

}  // namespace mipsoc
