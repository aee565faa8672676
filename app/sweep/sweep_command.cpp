#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "app/batch.h"

#include "app/failure.h"
#include "app/figures.h"
#include "app/output_file.h"
#include "app/sweep/grid.h"
#include "app/sweep/plot.h"
#include "app/sweep/shared_input.h"
#include "model/machine_options.h"

#include "waves/text.h"

namespace mipsoc {
namespace {

using Json = nlohmann::ordered_json;
using Row = std::vector<std::string>;

const std::vector<std::string_view> figures = {
    "cycles",         "instructions",     "cpi",
    "stalls.data",    "stalls.control",   "stalls.structural",
    "stalls.trap",    "stalls.icache",    "stalls.dcache",
    "branches.total", "branches.taken",   "branches.mispredicted",
    "icache.hits",    "icache.misses",    "dcache.hits",
    "dcache.misses",  "dcache.writebacks"};

const Json& figure(const Json& run, std::string_view key) {
  const size_t dot = key.find('.');
  const Json& part = run.at(std::string(key.substr(0, dot)));
  return dot == std::string_view::npos ? part : part.at(std::string(key.substr(dot + 1)));
}

bool completed(const Json& run) {
  return run["exit"]["reason"] != "fault" && run["exit"]["reason"] != "max-cycles";
}

// Every run prints to nowhere. They share standard input, as far as any of them reads it.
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

Row axis_cells(const Grid& grid, std::optional<size_t> n) {
  Row cells;
  for (size_t axis = 0; axis < grid.axes().size(); ++axis)
    cells.push_back(n ? grid.value(*n, axis) : grid.axes()[axis].name);
  return cells;
}

std::string as_table(const Grid& grid, const std::vector<Json>& runs) {
  std::vector<Row> rows = {axis_cells(grid, std::nullopt)};
  rows[0].insert(rows[0].end(), {"cycles", "CPI"});
  for (const Stall cause : stall_causes) rows[0].emplace_back(name_of(cause));
  for (size_t n = 0; n < runs.size(); ++n) {
    Row& row = rows.emplace_back(axis_cells(grid, n));
    row.insert(row.end(), {with_commas(runs[n]["cycles"]),
                           fmt::format("{:.3f}", runs[n]["cpi"].get<double>())});
    for (const Json& stalls : runs[n]["stalls"]) row.push_back(with_commas(stalls));
  }
  std::vector<size_t> widths(rows[0].size());
  for (const Row& row : rows) {
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (size_t n = 0; n < rows.size(); ++n) {
    for (size_t i = 0; i < widths.size(); ++i) {
      text += i < grid.axes().size() ? fmt::format("{:<{}}  ", rows[n][i], widths[i])
                                     : fmt::format("  {:>{}}", rows[n][i], widths[i]);
    }
    if (n > 0 && !completed(runs[n - 1])) {
      const Json& exit = runs[n - 1]["exit"];
      text += one_line(fmt::format("  stopped at {}: {}", exit["at"].get<std::string>(),
                                   exit.value("cause", "the cycle limit")));
    }
    text += '\n';
  }
  return text;
}

std::string as_csv(const Grid& grid, const std::vector<Json>& runs) {
  std::string text =
      fmt::format("{},{},exit.reason,exit.code\n", fmt::join(axis_cells(grid, std::nullopt), ","),
                  fmt::join(figures, ","));
  for (size_t n = 0; n < runs.size(); ++n) {
    for (const std::string& cell : axis_cells(grid, n)) text += csv_field(cell) + ",";
    for (const std::string_view key : figures) text += figure(runs[n], key).dump() + ",";
    text += fmt::format("{},{}\n", runs[n]["exit"]["reason"].get<std::string>(),
                        runs[n]["exit"]["code"].dump());
  }
  return text;
}

// The first axis runs along the bottom, and each combination of the others is a line.
Plot as_plot(const Grid& grid, const std::vector<Json>& runs, std::string_view key,
             const std::string& title) {
  const Axis& first = grid.axes()[0];
  Plot plot{title, first.name, key == "cpi" ? "CPI" : std::string(key), first.values, {}};
  plot.series.resize(runs.size() / first.values.size());
  for (size_t n = 0; n < runs.size(); ++n) {
    Plot::Series& series = plot.series[n % plot.series.size()];
    series.values.push_back(completed(runs[n]) ? std::optional<double>(figure(runs[n], key))
                                               : std::nullopt);
    for (size_t axis = 1; axis < grid.axes().size() && n < plot.series.size(); ++axis) {
      series.name +=
          fmt::format("{}{} {}", axis > 1 ? ", " : "", grid.axes()[axis].name, grid.value(n, axis));
    }
  }
  return plot;
}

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
  const std::string_view plotted =
      figures[line.parsed("plot", [](const std::string& key) { return parse_choice(key, figures); })
                  .value_or(2)];

  Settings defaults;
  defaults.soc.seed = 1;  // or no two sweeps would agree
  std::vector<Settings> settings;
  std::map<std::pair<std::string_view, bool>, Program> programs;
  const auto dialect = [](const Settings& s) {
    return std::pair(s.map.name, s.soc.machine.delay_slot);
  };
  for (size_t n = 0; n < grid.size(); ++n) {
    const Settings& next = settings.emplace_back(line.settings(grid.entries(n), defaults));
    if (!programs.contains(dialect(next))) programs[dialect(next)] = line.load_program(next);
  }

  std::optional<OutputFile> csv, svg;  // opened now, so that a bad path costs no runs
  if (const auto path = line.value("csv")) csv.emplace(*path);
  if (const auto path = line.value("svg")) svg.emplace(*path);

  const SharedInput input;
  const auto run_one = [&](size_t n, const std::string& scratch) {
    const Program& program = programs.at(dialect(settings[n]));
    settings[n].soc.writing.private_dir = scratch;
    SweepConsole console(input);
    try {
      return stats_text(Simulation(program, settings[n], console).run(), program, settings[n]);
    } catch (const UsageError& error) {
      return json_text(error.what());
    }
  };
  std::vector<Json> runs;
  for (const std::string& text : run_batch(line, grid.size(), run_one)) {
    if (runs.emplace_back(Json::parse(text)).is_string()) throw UsageError(runs.back());
  }

  if (!line.has("quiet") && line.value("csv") != "-" && line.value("svg") != "-")
    write_file("-", as_table(grid, runs));
  if (csv) csv->finish(as_csv(grid, runs));
  if (svg) svg->finish(to_svg(as_plot(grid, runs, plotted, line.files()[0])));
  const auto failed = std::find_if_not(runs.begin(), runs.end(), completed);
  return failed == runs.end() ? 0 : (*failed)["exit"]["code"].get<int>();
}

}  // namespace mipsoc
