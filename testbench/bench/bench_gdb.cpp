// Times runs under the real GDB, beside a plain one.
#include <fmt/core.h>

#include "testbench/bench/bench.h"

namespace mipsoc {

void time_gdb(const ScratchDir& dir) {
  const std::string program = workload_path("matrix"), unused = "*(int*)0x10300000";
  const auto seconds = [&](const std::string& commands) {
    Words words = {
        "gdb-multiarch", "-nx", "-batch", "-ex",
        fmt::format("target remote | '{}' run '{}' --quiet --gdb -", mipsoc_path(), program)};
    for (const std::string& command : split(commands, ';'))
      words.insert(words.end(), {"-ex", command});
    return median_of(dir, words).cpu_seconds;
  };
  const double plain = median_of(dir, {mipsoc_path(), "run", program}).cpu_seconds;
  const double start = seconds("kill");
  fmt::print("\nGDB and mipsoc together, less the {:.0f} ms in which they start\n", 1000 * start);
  for (const std::string& commands :
       Words{"continue", "break *0x500000;continue", "watch " + unused + ";continue",
             "rwatch " + unused + ";continue"}) {
    fmt::print("{:<44}{:>6.2f}x a plain run's time\n", commands,
               (seconds(commands) - start) / plain);
  }
  const double forwards = seconds("stepi 1000");
  fmt::print("{:<44}{:>6.2f} ms\n", "stepi", forwards - start);
  fmt::print("{:<44}{:>6.2f} ms\n", "reverse-stepi",
             seconds("stepi 1000;reverse-stepi 1000") - forwards);
}

}  // namespace mipsoc
