// `run --gdb`.
#pragma once

#include "app/command_line.h"

namespace mipsoc {

// Of the command's `options`, it refuses those that it cannot obey. Returns the exit status.
int run_under_gdb(const CommandLine& line, const std::vector<CommandOption>& options);

}  // namespace mipsoc
