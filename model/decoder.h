// The control unit. It runs once for each word of the program, not once for each fetch.
#pragma once

#include "model/machine_config.h"
#include "model/slot.h"

namespace mipsoc {

Slot decode(uint32_t word, uint32_t pc, const MachineConfig& config);

}  // namespace mipsoc
