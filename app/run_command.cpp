#include <fmt/core.h>

#include "app/command_line.h"
#include "app/figures.h"
#include "app/output_file.h"
#include "app/terminal.h"
#include "waves/vcd_writer.h"

namespace mipsoc {
namespace {

class VcdTrace : public CycleListener {
 public:
  explicit VcdTrace(const std::string& path)
      : file_(path), writer_(signals_, [this](std::string_view text) { file_.write(text); }) {}

  void on_cycle(const CycleRecord& record) override {
    sample(record, values_.data());
    writer_.write_cycle(record.cycle, values_);
  }

  void finish() {
    writer_.finish();
    file_.finish();
  }

 private:
  std::vector<Signal> signals_ = record_signals("core");
  std::vector<uint64_t> values_ = std::vector<uint64_t>(signals_.size());
  OutputFile file_;
  VcdWriter writer_;
};

}  // namespace

int run_command(const Arguments& arguments) {
  const CommandLine line(
      arguments,
      {"mipsoc run [OPTIONS] FILE... [-- ARGUMENTS]",
       "Assembles the files and runs them. The program has standard input and output to itself;\n"
       "the summary goes to standard error.",
       {{"stats", CommandOption::output, "FILE", "write the figures as JSON; - is standard output"},
        {"vcd", CommandOption::output, "FILE", "write a waveform of the pipeline"},
        {"quiet", CommandOption::flag, "", "print no summary"},
        {"headless", CommandOption::flag, "", "never wait for real time to pass"}}});
  Settings settings = line.settings();
  const Program program = line.load_program(settings);

  settings.soc.stop = &stop_flag();
  Terminal terminal(!line.has("headless"));
  Simulation simulation(program, settings, terminal);
  std::optional<OutputFile> stats;
  std::optional<VcdTrace> vcd;
  if (const auto path = line.value("stats")) stats.emplace(*path);
  if (const auto path = line.value("vcd")) simulation.listen(vcd.emplace(*path));

  const RunResult result = simulation.run();

  const std::string_view line_end = terminal.finish();
  const std::string report =
      problems(result, program) + (line.has("quiet") ? "" : summary(result, program, settings));
  if (vcd) vcd->finish();
  if (stats) {
    if (line.value("stats") == "-") stats->write(line_end);
    stats->write(stats_text(result, program, settings));
    stats->finish();
  }
  if (!report.empty()) fmt::print(stderr, "{}{}", line_end, report);
  return result.exit_status();
}

}  // namespace mipsoc
