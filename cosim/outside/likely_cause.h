// Why a core printed the wrong write. What it states has been worked out or tried; a guess is a
// question.
#pragma once

#include "cosim/outside/outside_core.h"

namespace mipsoc {

struct LikelyCause {
  std::string text;  // empty if nothing is known
  size_t step = 0;   // where to look
};

// It may run the core a few more times.
LikelyCause likely_cause(OutsideCore& core, const CoreRun& run, const WrongWrite& wrong);

}  // namespace mipsoc
