// Reads what people write of the bitmap display, in comments and in a README, in whatever way and
// language they write it.
#pragma once

#include <functional>

#include "assembler/program.h"
#include "peripherals/display_clues.h"
#include "soc/panel.h"

namespace mipsoc {

// Gives nothing if there is no such file. It may throw std::runtime_error.
using FileReader = std::function<std::optional<std::string>(const std::string& path)>;

DisplayClues display_clues(const Program& program, const FileReader& read);

// Has the panel find the display, unless `devices` give one. Marking does without this.
inline void find_display(DeviceOptions& devices, const Program& program, const FileReader& read) {
  if (!devices.bitmap)
    devices.display_clues = std::make_shared<DisplayClues>(display_clues(program, read));
}

}  // namespace mipsoc
