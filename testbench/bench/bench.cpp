// Times mipsoc beside its first release, by user and system time. The two take turns, so their
// ratio holds on a host whose speed drifts. docs/performance.md has the figures.
#include "testbench/bench/bench.h"

#include <fmt/core.h>
#include <malloc.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

namespace mipsoc {
namespace {

constexpr size_t fewest_runs = 3;
constexpr double fewest_seconds = 1.5;  // a shared host is slow in bursts of a second or so

std::string first_release;

// Runs the commands in turns. Only the first run of each keeps its output.
std::vector<std::vector<ProcessResult>> take_turns(const ScratchDir& dir,
                                                   const std::vector<Words>& commands,
                                                   const std::string& input, int expected_status) {
  // A child's peak memory starts at its parent's, so bring ours down.
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << 5;

  std::vector<std::vector<ProcessResult>> runs(commands.size());
  for (double seconds = 0; runs[0].size() < fewest_runs || seconds < fewest_seconds;) {
    for (size_t n = 0; n < commands.size(); ++n) {
      std::filesystem::remove(dir.path("a.vcd"));  // or the run would pay for dropping it
      ProcessResult& run = runs[n].emplace_back(dir.run(commands[n], input));
      if (run.status != expected_status)
        throw std::runtime_error(commands[n][0] + " failed: " + run.errors);
      seconds += run.cpu_seconds;
      if (runs[n].size() > 1) std::string().swap(run.output);
    }
  }
  return runs;
}

ProcessResult middle(std::vector<ProcessResult> runs) {
  std::string output = std::move(runs[0].output);
  std::ranges::sort(runs, {}, &ProcessResult::cpu_seconds);
  ProcessResult median = runs[runs.size() / 2];
  median.output = std::move(output);
  return median;
}

void run_benchmarks(const Words& chosen) {
  std::set<std::string> unknown(chosen.begin(), chosen.end());
  const auto wanted = [&](const std::string& name) {
    unknown.erase(name);
    return chosen.empty() || std::find(chosen.begin(), chosen.end(), name) != chosen.end();
  };
  const ScratchDir dir;
  Words workloads = {"checksum", "collatz",  "columns", "fibonacci", "mandelbrot",
                     "matrix",   "sort",     "words",   "chains",    "queens",
                     "sieve",    "printing", "polling", "redraw"};
  const bool all = wanted("workloads");
  std::erase_if(workloads, [&](const std::string& name) { return !wanted(name) && !all; });
  if (!workloads.empty()) time_workloads(dir, workloads);
  if (wanted("c")) time_c(dir);
  if (wanted("machines")) time_machines(dir);
  if (wanted("cliffs")) time_cliffs(dir);
  if (wanted("unreplayed")) time_unreplayed(dir);
  if (wanted("start-up")) time_start_up(dir);
  if (wanted("cores")) time_other_cores(dir);
  if (wanted("games")) time_games(dir);
  if (wanted("commands")) time_commands(dir);
  if (wanted("class")) time_class(dir);
  if (wanted("cache")) time_cache(dir);
  if (wanted("traces")) time_traces(dir);
  if (wanted("workbench")) time_workbench(dir);
  if (wanted("gdb")) time_gdb(dir);
  if (!unknown.empty()) throw std::runtime_error("no section or workload " + *unknown.begin());
}

}  // namespace

ProcessResult median_of(const ScratchDir& dir, const Words& command, const std::string& input,
                        int expected_status) {
  return middle(take_turns(dir, {command}, input, expected_status)[0]);
}

Timings compare(const ScratchDir& dir, const Words& arguments, const std::string& input,
                int expected_status) {
  std::vector<Words> commands = {{first_release}, {mipsoc_path()}};
  for (Words& command : commands) command.insert(command.end(), arguments.begin(), arguments.end());
  return compare_commands(dir, commands[0], commands[1], input, expected_status);
}

Timings compare_commands(const ScratchDir& dir, const Words& first, const Words& second,
                         const std::string& input, int expected_status) {
  const auto runs = take_turns(dir, {first, second}, input, expected_status);
  if (runs[0][0].output != runs[1][0].output)
    throw std::runtime_error(first[0] + " and " + second[0] + " print different things for " +
                             second.back());
  std::vector<double> ratios;
  ratios.reserve(runs[0].size());
  for (size_t n = 0; n < runs[0].size(); ++n)
    ratios.push_back(runs[0][n].cpu_seconds / runs[1][n].cpu_seconds);
  std::ranges::sort(ratios);
  return {middle(runs[0]), middle(runs[1]), ratios.front(), ratios[ratios.size() / 2],
          ratios.back()};
}

std::string Timings::text() const {
  return fmt::format("{:.2f}x ({:.2f}-{:.2f})", ratio, least, most);
}

std::string workload_path(const std::string& name) {
  return source_path("testbench/bench/" + name + ".asm");
}

double figure_in_stats(const ScratchDir& dir, const std::string& key) {
  return nlohmann::json::parse(dir.read("stats.json"))[key];
}

}  // namespace mipsoc

int main(int argc, char** argv) {
  try {
    if (argc < 2)
      throw std::runtime_error("usage: mipsoc_bench FIRST_RELEASE [SECTION or WORKLOAD]...");
    mipsoc::first_release = argv[1];
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    mipsoc::run_benchmarks({argv + 2, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "bench: %s\n", error.what());
    return 1;
  }
}
