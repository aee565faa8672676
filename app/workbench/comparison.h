// What a change of machine does to a program's cycle count.
#pragma once

#include "app/settings.h"
#include "assembler/program.h"

namespace mipsoc {

struct Trial {
  const Program& program;  // --delay-slot changes it too
  const Settings& settings;
};

// A sentence. Each is run from the start on `input`, for a moment at most, and writes no file.
std::string compare_machines(const Trial& before, const Trial& after, const std::string& input);

}  // namespace mipsoc
