// Times the cores: on the workloads, on other machines, on programs that are hard to replay, and
// while they are traced.
#include <fmt/core.h>

#include "testbench/bench/bench.h"

namespace mipsoc {
namespace {

constexpr int stopped_at_the_limit = 124;

Words arguments(const std::string& command, const std::string& path, const std::string& flags) {
  Words words = split(command + " --quiet --stats stats.json " + flags);
  words.push_back(path);
  return words;
}

Words by_this_build(Words words) {
  words.insert(words.begin(), mipsoc_path());
  return words;
}

// In millions a second, of the figure in the latest run's stats.
double rate(const ScratchDir& dir, const std::string& figure, const ProcessResult& run) {
  return figure_in_stats(dir, figure) / run.cpu_seconds / 1e6;
}

double speed(const ScratchDir& dir, const std::string& path, const std::string& flags) {
  const ProcessResult run = median_of(dir, by_this_build(arguments("run", path, flags)));
  return rate(dir, "instructions", run);
}

void print_heading(const std::string& title, const std::string& unit) {
  fmt::print("\n{:<52}{:>14}{:>10}{:>22}{:>6}\n", title + ", " + unit, "first release", "now",
             "ratio (range)", "MB");
}

void print_row(const ScratchDir& dir, const std::string& name, const std::string& figure,
               const Timings& times) {
  fmt::print("{:<52}{:>14.2f}{:>10.2f}{:>22}{:>6}\n", name, rate(dir, figure, times.first),
             rate(dir, figure, times.second), times.text(), times.second.peak_kilobytes / 1000);
}

void compare_run(const ScratchDir& dir, const std::string& workload, const std::string& flags) {
  print_row(dir, workload + " " + flags, "instructions",
            compare(dir, arguments("run", workload_path(workload), "--headless " + flags)));
}

std::string repeated(int times, const std::string& text) {
  std::string whole;
  for (int n = 0; n < times; ++n) whole += fmt::format(fmt::runtime(text), n);
  return whole;
}

std::string looped(int trips, const std::string& body) {
  return fmt::format(
      "li $s0, {}\ntop:\n{}addiu $s0, $s0, -1\nbeqz $s0, done\nj top\ndone: li $v0, 10\nsyscall\n",
      trips, body);
}

// Each handler picks the next at random.
std::string jump_table() {
  return ".data\ntable:\n" + repeated(1024, ".word h{0}\n") +
         ".text\nli $s0, 3000000\nli $s3, 1103515245\nla $s4, table\n" +
         repeated(1024,
                  "h{0}: addiu $s1, $s1, {0}\nmul $s2, $s2, $s3\naddiu $s2, $s2, 12345\nsrl $t0, "
                  "$s2, 20\n"
                  "andi $t0, $t0, 4092\naddu $t0, $t0, $s4\nlw $t0, 0($t0)\naddiu $s0, $s0, "
                  "-1\nbeqz $s0, done\njr $t0\n") +
         "done:\n";
}

}  // namespace

void time_workloads(const ScratchDir& dir, const Words& names) {
  print_heading("workloads", "M instructions/s");
  for (const std::string& name : names) compare_run(dir, name, "");
}

void time_machines(const ScratchDir& dir) {
  print_heading("machines", "M instructions/s");
  for (const char* flags :
       {"--preset textbook", "--forwarding off --regfile plain", "--branch-stage mem",
        "--predictor 2bit --btb-entries 64", "--branch-stage ex --predictor stall",
        "--dcache 256:16:16 --replacement random", "--write-policy through --write-penalty 3",
        "--icache 16:1:4", "--measure insert:main", "--miss-penalty 1000"}) {
    compare_run(dir, "sort", flags);
  }
  compare_run(dir, "collatz", "--predictor 2bit");
  compare_run(dir, "checksum", "--interlocks off");
  compare_run(dir, "redraw", "--delay-slot on");

  fmt::print("\n{:<52}{:>14}{:>18}\n", "machines that the first release lacks", "M instr./s",
             "of the default's");
  for (const auto& [workload, flags] : std::vector<std::pair<std::string, std::string>>{
           {"mandelbrot", "--preset appendix-c"},
           {"matrix", "--units overlapped"},
           {"matrix", "--units overlapped --result-port own"},
           {"sort", "--memory-ports 1"},
           {"sort", "--predictor correlating"},
           {"sort", "--predictor gshare"},
           {"sort", "--predictor tournament"},
           {"collatz", "--predictor tournament"},
           {"fibonacci", "--return-stack 8"},
           {"sort", "--l2 32K:8:64"},
           {"columns", "--l2 32K:8:64"}}) {
    const double usual = speed(dir, workload_path(workload), ""),
                 other = speed(dir, workload_path(workload), flags);
    fmt::print("{:<52}{:>14.1f}{:>18.2f}\n", fmt::format("{} {}", workload, flags), other,
               other / usual);
  }
}

// The first release takes minutes over these, so the yardstick is this build on `sort`.
void time_cliffs(const ScratchDir& dir) {
  const double usual = speed(dir, workload_path("sort"), "");
  fmt::print("\n{:<52}{:>14}{:>18}{:>6}\n", "cliffs", "M instr./s", "of sort's", "MB");
  const auto row = [&](const std::string& name, const std::string& source,
                       const std::string& flags) {
    dir.write("cliff.asm", source);
    const ProcessResult run = median_of(dir, by_this_build(arguments("run", "cliff.asm", flags)));
    const double reached = rate(dir, "instructions", run);
    fmt::print("{:<52}{:>14.1f}{:>18}{:>6}\n", name, reached,
               fmt::format("1/{:.1f}", usual / reached), run.peak_kilobytes / 1000);
  };
  row("a jump table of 1,024 handlers", jump_table(), "");
  row("a loop of 210,000 instructions",
      looped(150, repeated(70'000, "addiu $t0, $t0, 1\nlw $t1, 0($gp)\naddu $t2, $t1, $t0\n")), "");
  row("one function called from 50,000 places",
      looped(120, repeated(50'000, "addiu $a0, $a0, 1\njal f\n")) +
          "f: addu $s1, $s1, $a0\nxor $s2, $s2, $s1\njr $ra\n",
      "");
  row("a loop that reads data in .text",
      "main: la $t0, x\nlw $t1, 0($t0)\n" + looped(10'000'000, "addu $t2, $t2, $t1\n") +
          "x: .word 1\n",
      "");
  row("--dcache 1M:65536:16, walking through 4 MiB",
      looped(30,
             "li $t0, 0x10000000\nli $t1, 0x10400000\nx: lw $t2, 0($t0)\naddiu $t0, $t0, 16\nbne "
             "$t0, $t1, x\n"),
      "--dcache 1M:65536:16");
}

// Much of each goes back to the pipeline.
void time_unreplayed(const ScratchDir& dir) {
  print_heading("not replayed", "M instructions/s");
  const auto row = [&](const std::string& name, const std::string& source,
                       const std::string& flags) {
    dir.write("slow.asm", source);
    print_row(dir, name, "instructions",
              compare(dir, arguments("run", "slow.asm", "--headless " + flags)));
  };
  const std::string sum = "addiu $t0, $t0, 1\naddu $t1, $t0, $t0\nxor $t2, $t1, $t0\n";
  row("that jump table, --branch-stage mem", jump_table(), "--branch-stage mem");
  row("a latency of 1,000", looped(100'000, "mul $t0, $t0, $s0\n"), "--mul-latency 1000");
  row("a timer interrupt every 30 instructions",
      "li $t0, 1\nsb $t0, 0xffff0013\n" + looped(1'000'000, sum) + ".ktext 0x80000180\neret\n", "");
  row("--measure round four instructions",
      looped(500'000, "jal f\n") + "f: " + sum + "end: jr $ra\n", "--measure f:end");
  row("a stale read in every trip", looped(1'000'000, "lw $t0, 0($gp)\n" + sum + "nop\nnop\n"),
      "--interlocks off --branch-stage ex");
}

void time_other_cores(const ScratchDir& dir) {
  print_heading("other cores", "M cycles/s");
  for (const std::string name : {"fibonacci", "matrix", "sort"}) {
    for (const std::string command :
         {"run --core rtl", "run --core rtl --predictor 2bit", "cosim"}) {
      print_row(dir, fmt::format("{}, {}", name, command), "cycles",
                compare(dir, arguments(command, workload_path(name), "--max-cycles 3000000"), "",
                        stopped_at_the_limit));
    }
  }
  const ProcessResult run = median_of(
      dir,
      by_this_build(arguments("run", workload_path("sort"), "--core systemc --max-cycles 300000")),
      "", stopped_at_the_limit);
  fmt::print("{:<52}{:>24.2f}\n", "sort, run --core systemc", rate(dir, "cycles", run));
}

// Each output takes every cycle of the start of `sort`.
void time_traces(const ScratchDir& dir) {
  print_heading("traces", "M cycles/s");
  for (const auto& [command, cycles] : std::vector<std::pair<std::string, uint64_t>>{
           {"run --vcd /dev/null", 4'000'000},
           {"run --vcd a.vcd", 500'000},
           {"run --fst a.fst", 500'000},
           {"run --kanata /dev/null", 2'000'000},
           {"run --profile /dev/null", 60'000'000},
           {"run --kanata /dev/null --trace-last 1000", 4'000'000},
           {"run --kanata /dev/null --trace-last 1000000", 2'000'000},
           {"run --rtl-vcd /dev/null", 20'000},
           {"run --report a.html", 20'000},
           {"diagram --output a.svg", 100'000}}) {
    const std::string flags = fmt::format("--max-cycles {0} --trace-to {0} {1}", cycles,
                                          command.starts_with("run") ? "--trace-limit 99999" : "");
    const bool long_trace = cycles > 100'000;
    for (const std::string& workload : split(long_trace ? "sort fibonacci matrix" : "sort")) {
      print_row(dir, fmt::format("{} {}", workload, command), "cycles",
                compare(dir, arguments(command, workload_path(workload), flags), "",
                        stopped_at_the_limit));
    }
  }
}

}  // namespace mipsoc
