// The experiment that tells a hazard from any other fault: the same program, with nops before one
// instruction.
#pragma once

#include "cosim/outside/outside_core.h"

namespace mipsoc {

// The step before which they go: a delay slot stays with its branch.
size_t spaced_step(const ModelRun& reference, size_t step);

// Whether the core then gets past the `wrong` write. Nothing if that cannot be told.
std::optional<bool> nops_cure(OutsideCore& core, const CoreRun& run, const WrongWrite& wrong,
                              size_t step);

}  // namespace mipsoc
