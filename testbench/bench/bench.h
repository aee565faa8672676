// What the benchmarks share.
#pragma once

#include "testbench/process.h"

namespace mipsoc {

// The middle one of several runs, by user and system time.
ProcessResult median_of(const ScratchDir& dir, const Words& command, const std::string& input = "",
                        int expected_status = 0);

// Two commands, run in turns.
struct Timings {
  ProcessResult first, second;            // the middle run of each
  double least = 0, ratio = 0, most = 0;  // how many times as fast the second was, turn by turn

  // "2.31x (2.20-2.45)"
  std::string text() const;
};

// They must print the same.
Timings compare_commands(const ScratchDir& dir, const Words& first, const Words& second,
                         const std::string& input = "", int expected_status = 0);

// The same arguments given to the first release and to this build.
Timings compare(const ScratchDir& dir, const Words& arguments, const std::string& input = "",
                int expected_status = 0);

std::string workload_path(const std::string& name);

// Of the last run with --stats stats.json.
double figure_in_stats(const ScratchDir& dir, const std::string& key);

// bench_c.cpp
void time_c(const ScratchDir& dir);

// bench_cache.cpp
void time_cache(const ScratchDir& dir);

// bench_core.cpp
void time_workloads(const ScratchDir& dir, const Words& names);
void time_machines(const ScratchDir& dir);
void time_cliffs(const ScratchDir& dir);
void time_unreplayed(const ScratchDir& dir);
void time_other_cores(const ScratchDir& dir);
void time_traces(const ScratchDir& dir);

// bench_gdb.cpp
void time_gdb(const ScratchDir& dir);

// bench_workbench.cpp
void time_workbench(const ScratchDir& dir);

// bench_commands.cpp
void time_start_up(const ScratchDir& dir);
void time_games(const ScratchDir& dir);
void time_class(const ScratchDir& dir);
void time_commands(const ScratchDir& dir);

}  // namespace mipsoc
