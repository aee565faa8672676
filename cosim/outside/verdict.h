// Shows a student where the core and the model part.
#pragma once

#include "cosim/outside/outside_core.h"

namespace mipsoc {

// Both writes, the source and the chart round them, and the likely cause. The run must differ.
std::string describe_difference(OutsideCore& core, const CoreRun& run);

}  // namespace mipsoc
