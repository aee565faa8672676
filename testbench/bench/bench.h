// What the benchmarks share.
#pragma once

#include "testbench/process.h"

namespace mipsoc {

// The middle one of several runs, by user time.
ProcessResult median_of(const ScratchDir& dir, const Words& command, const std::string& input = "",
                        int expected_status = 0);

std::string workload_path(const std::string& name);

// Timed once in a run of the benchmarks.
const ProcessResult& spim_on(const ScratchDir& dir, const std::string& workload);

// Of the last run with --stats stats.json.
double figure_in_stats(const ScratchDir& dir, const std::string& key);

// bench_commands.cpp
void time_machines(const ScratchDir& dir);
void time_games(const ScratchDir& dir);
void time_commands(const ScratchDir& dir);

}  // namespace mipsoc
