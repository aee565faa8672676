// Reads what people write of the bitmap display, in comments and in a README, in whatever way and
// language they write it.
#pragma once

#include "assembler/program.h"
#include "soc/panel.h"

namespace mipsoc {

// Has the panel find the display, unless `devices` give one. Marking does without this.
void find_display(DeviceOptions& devices, const Program& program);

}  // namespace mipsoc
