// Many runs side by side, with a progress bar: what grade and sweep have in common.
#pragma once

#include "app/command_line.h"

namespace mipsoc {

constexpr CommandOption jobs_option{"jobs", CommandOption::value, "N",
                                    "how many to run at once [one for each core]"};

// Runs `job` in a child for each n below `count`, with an empty scratch folder. Returns what each
// returned, in order. Throws Failure on Ctrl-C, or if a job fails.
std::vector<std::string> run_batch(
    const CommandLine& line, size_t count,
    const std::function<std::string(size_t n, const std::string& scratch)>& job);

}  // namespace mipsoc
