#include <filesystem>
#include <map>
#include <tuple>

#include "app/batch.h"
#include "course/sweep/formats.h"
#include "course/sweep/shared_input.h"
#include "model/machine_options.h"
#include "run/figures.h"
#include "run/simulation.h"
#include "support/failure.h"
#include "support/output_file.h"
#include "support/streams.h"

namespace mipsoc {
namespace {

// Every run prints to nowhere, and its warnings are in its result. They share standard input, as
// far as any of them reads it.
class SweepConsole : public Console {
 public:
  explicit SweepConsole(const SharedInput& input) : input_(input) {}

  void write(Stream /*stream*/, std::string_view /*bytes*/) override {}
  void warn(std::string_view /*message*/) override {}
  size_t read(std::span<char> buffer) override {
    const size_t count = input_.read(taken_, buffer);
    taken_ += count;
    return count;
  }

 private:
  const SharedInput& input_;
  size_t taken_ = 0;
};

}  // namespace

int sweep_command(const Arguments& arguments) {
  const CommandLine line(
      arguments,
      {"mipsoc sweep [OPTIONS] FILE... [-- ARGUMENTS]",
       "Runs a program on many machines. Give options several values, with commas between them:\n"
       "  mipsoc sweep sort.asm --dcache 1K,2K,4K:2:16 --replacement lru,random --svg cpi.svg",
       {{"csv", CommandOption::output, "FILE",
         "write every figure, a row for each run; - is standard output"},
        {"svg", CommandOption::output, "FILE",
         "plot a figure against the first option that varies"},
        {"plot", CommandOption::value, "FIGURE", "which figure, by its JSON key [cpi]"},
        {"quiet", CommandOption::flag, "", "print no table and no progress"},
        jobs_option}});
  const Grid grid(line.setting_entries());
  const std::vector<std::string_view>& figures = sweep_figures();
  const std::string_view plotted =
      figures[line.parsed("plot",
                          [&](const std::string& key) { return parse_choice(key, figures); })
                  .value_or(2)];

  Settings defaults;
  defaults.soc.seed = 1;  // or no two sweeps would agree
  std::vector<Settings> settings;
  const auto assembled_as = [](const Settings& s) {
    return std::tuple(s.map, s.soc.machine.delay_slot, s.dialect);
  };
  std::map<decltype(assembled_as(defaults)), Program> programs;
  for (size_t n = 0; n < grid.size(); ++n) {
    const Settings& next = settings.emplace_back(line.settings(grid.entries(n), defaults));
    if (!programs.contains(assembled_as(next)))
      programs[assembled_as(next)] = line.load_program(next);
  }

  std::optional<OutputFile> csv, svg;  // opened now, so that a bad path costs no runs
  if (const auto path = line.value("csv")) csv.emplace(*path);
  if (const auto path = line.value("svg")) svg.emplace(*path);

  const SharedInput input;
  const auto run_one = [&](size_t n, const std::string& scratch) {
    const Program& program = programs.at(assembled_as(settings[n]));
    settings[n].soc.writing.private_dir = scratch;
    SweepConsole console(input);
    try {
      return stats_text(Simulation(program, settings[n], console).run(), program, settings[n]);
    } catch (const UsageError& error) {
      return json_text(error.what());
    }
  };
  SweepRuns runs;
  for (const std::string& text : run_batch(line, grid.size(), run_one)) {
    runs.push_back({nlohmann::ordered_json::parse(text)});
    if (runs.back().figures.is_string()) throw UsageError(runs.back().figures);
  }

  if (!line.has("quiet") && line.value("csv") != "-" && line.value("svg") != "-") {
    write_file("-", as_table(grid, runs));
  } else {
    tell(as_warnings(grid, runs));
  }
  if (csv) csv->finish(as_csv(grid, runs));
  if (svg)
    svg->finish(
        to_svg(as_plot(grid, runs, plotted, std::filesystem::path(line.files()[0]).filename())));
  const auto failed = std::ranges::find_if(runs, &SweepRun::failed);
  return failed == runs.end() ? 0 : failed->figures["exit"]["code"].get<int>();
}

}  // namespace mipsoc
