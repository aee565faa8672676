#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>

#include "app/terminal.h"
#include "app/tracing.h"
#include "model/machine_options.h"
#include "run/figures.h"
#include "support/failure.h"
#include "support/streams.h"
#include "waves/chart_sheets.h"

namespace mipsoc {
namespace {

constexpr uint64_t default_cycles = 200, most_cycles = 100'000;

enum class Format : uint8_t { text, svg, csv, latex };

Format format_of(const CommandLine& line, const std::string& path) {
  const auto named = line.parsed("format", [](const std::string& text) {
    return static_cast<Format>(parse_choice(text, {"text", "svg", "csv", "latex"}));
  });
  if (named) return *named;
  if (path.ends_with(".svg")) return Format::svg;
  if (path.ends_with(".csv")) return Format::csv;
  if (path.ends_with(".tex")) return Format::latex;
  if (path.ends_with(".png") || path.ends_with(".pdf") || path.ends_with(".html")) {
    throw UsageError("a diagram is text, .svg, .csv or .tex; 'mipsoc run --report' makes a page");
  }
  return Format::text;
}

std::string draw(const Chart& chart, Format format) {
  switch (format) {
    case Format::svg: return chart_svg(chart);
    case Format::csv: return chart_csv(chart);
    case Format::latex: return chart_latex(chart);
    default: break;
  }
  winsize terminal{};
  ioctl(STDOUT_FILENO, TIOCGWINSZ, &terminal);
  return chart_text(chart, terminal.ws_col != 0 ? terminal.ws_col : 160);
}

// Standard output has the chart, so the program's own output is dropped.
class MutedTerminal : public Terminal {
 public:
  MutedTerminal() : Terminal(false) {}

  void write(Stream stream, std::string_view bytes) override {
    if (stream == Stream::error) Terminal::write(stream, bytes);
  }
  void write_character(char /*code*/) override {}
};

// An exercise's few lines say `lw $t0, 0($t1)` and never give $t1 a value.
bool is_bare_lines(const Program& program) {
  return program.image.data.empty() && std::ranges::none_of(program.image.text, [](auto& block) {
           return std::ranges::count(block.words, instruction_table[op("syscall")].opcode) != 0;
         });
}

class StopWhenOver : public CycleListener {
 public:
  explicit StopWhenOver(const Tracing& tracing) : tracing_(tracing) {}

  void on_cycle(const CycleRecord& /*record*/) override {
    if (tracing_.over()) stop_ = true;
  }
  bool wants_until(uint64_t /*cycle*/) const override { return false; }

 private:
  const Tracing& tracing_;
  std::atomic<bool>& stop_ = stop_flag();
};

void refuse_if_too_long(const TraceBounds& bounds) {
  const bool in_cycles = bounds.from.kind == TraceBound::Kind::cycle &&
                         bounds.to.kind == TraceBound::Kind::cycle && bounds.to.value != UINT64_MAX;
  const uint64_t span =
      in_cycles ? bounds.to.value + 1 - std::max<uint64_t>(bounds.from.value, 1) : 0;
  if ((bounds.last != 0 ? bounds.last : span) <= most_cycles) return;
  throw UsageError(fmt::format("a diagram has at most {} cycles; --kanata and --fst take more",
                               with_commas(most_cycles)));
}

RunResult without_ending(RunResult result) {
  if (result.ending.reason == Ending::Reason::interrupted) result.passages.reset();  // not known
  if (result.ending.reason == Ending::Reason::fault) result.ending = {};
  return result;
}

std::string one_line_summary(const RunResult& result, const Program& program,
                             const Settings& settings) {
  const Statistics& stats = result.statistics;
  return fmt::format("mipsoc: {} in {}, CPI {:.2f}{}{}\n",
                     counted(stats.instructions, "instruction"), counted(stats.cycles, "cycle"),
                     stats.cpi(), result.passages ? ", " + passages_text(result, settings) : "",
                     result.ending.cut_short() ? "; " + headline(result.ending, program) : "");
}

}  // namespace

int diagram_command(const Arguments& arguments) {
  const CommandLine line(
      arguments,
      {"mipsoc diagram [OPTIONS] FILE... [-- ARGUMENTS]",
       "Draws instructions against cycles, and explains each hazard. It takes a program, or a few\n"
       "bare lines. --preset textbook gives the textbook's machine, which has no cache misses.",
       with_window_options(
           {{"output", CommandOption::output, "FILE", "write it here, as .svg, .csv, .tex or text"},
            {"format", CommandOption::value, "KIND",
             "text, svg, csv or latex [by --output's name]"},
            {"stats", CommandOption::output, "FILE",
             "run to the end, and write the figures as JSON"},
            {"quiet", CommandOption::flag, "", "print no summary"},
            {"headless", CommandOption::flag, "", "as it always is"}})});
  Settings settings = line.settings();
  const Program program = line.load_program(settings);
  const std::string path = line.value("output").value_or("-");
  const Format format = format_of(line, path);
  refuse_if_too_long(trace_bounds(line, program));
  settings.soc.stop = &stop_flag();
  settings.soc.lenient_bus = is_bare_lines(program);

  MutedTerminal terminal;
  Simulation simulation(program, settings, terminal);
  Tracing tracing(line, settings, program, simulation);
  const uint64_t most =
      line.has("trace-to") || line.has("trace-last") ? most_cycles : default_cycles;
  const auto chart =
      std::make_shared<Chart>(tracing.tracker().listing(), settings.soc.machine, most);
  tracing.add(chart,
              fmt::format("this diagram has room for {}; --trace-from and --trace-to pick others",
                          counted(most, "cycle")));
  StopWhenOver stopper(tracing);
  if (!line.has("stats")) simulation.listen(stopper);
  OutputFile file(path);
  std::optional<OutputFile> stats;
  if (const auto stats_path = line.value("stats")) stats.emplace(*stats_path);

  const RunResult result = simulation.run();
  std::string report = tracing.finish(result);
  file.finish(draw(*chart, format));
  if (stats) stats->finish(stats_text(result, program, settings));

  // How it ended after the last cycle that is drawn is no news, unless the figures were asked for.
  const bool whole =
      line.has("stats") || chart->end_cycle() > result.whole_run_cycles || !tracing.over();
  report += problems(whole ? result : without_ending(result), program);
  if (whole && !line.has("quiet")) {
    report += one_line_summary(result, program, settings);
    if (settings.soc.lenient_bus && result.statistics.icache.misses != 0 &&
        line.setting_entries().empty()) {
      report += "mipsoc: note: --preset textbook draws it without cache misses\n";
    }
  }
  tell(report);
  return whole ? result.exit_status() : 0;
}

}  // namespace mipsoc
