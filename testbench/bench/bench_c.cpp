// Times compiled C beside qemu-mipsel, which translates to the host's code and models no timing.
#include <fmt/core.h>

#include "testbench/bench/bench.h"

namespace mipsoc {

void time_c(const ScratchDir& dir) {
  fmt::print("\n{:<12}{:>16}{:>10}{:>10}{:>10}{:>28}\n", "C", "M instructions", "M/s", "QEMU ms",
             "our ms", "times QEMU's time (range)");
  for (const std::string name : {"squeeze", "routes", "orbits", "ledger"}) {
    const ProcessResult built = dir.run({"mipsel-linux-gnu-gcc", "-static", "-O2", "-o", name,
                                         source_path("testbench/bench/" + name + ".c"), "-lm"});
    if (built.status != 0) throw std::runtime_error(built.errors);
    const Timings times =
        compare_commands(dir, {mipsoc_path(), "run", name, "--quiet", "--stats", "stats.json"},
                         {"qemu-mipsel", name});
    const double millions = figure_in_stats(dir, "instructions") / 1e6;
    fmt::print("{:<12}{:>16.0f}{:>10.0f}{:>10.0f}{:>10.0f}{:>28}\n", name, millions,
               millions / times.first.cpu_seconds, 1000 * times.second.cpu_seconds,
               1000 * times.first.cpu_seconds, times.text());
  }
}

}  // namespace mipsoc
