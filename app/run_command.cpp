#include "app/run_command.h"

#include <fmt/core.h>

#include "app/figures.h"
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

Settings stoppable(Settings settings) {
  settings.soc.stop = &stop_flag();
  return settings;
}

}  // namespace

std::vector<CommandOption> run_options(std::vector<CommandOption> own) {
  own.insert(
      own.end(),
      {{"stats", CommandOption::output, "FILE", "write the figures as JSON; - is standard output"},
       {"quiet", CommandOption::flag, "", "print no summary"},
       {"headless", CommandOption::flag, "", "never wait for real time to pass"}});
  return own;
}

CommandRun::CommandRun(const CommandLine& line, Settings settings, const Program& program)
    : line_(line),
      settings_(stoppable(std::move(settings))),
      program_(program),
      terminal_(!line.has("headless")),
      simulation_(program, settings_, terminal_) {
  if (const auto path = line.value("stats")) stats_.emplace(*path);
}

int CommandRun::report(const RunResult& result) {
  const std::string_view line_end = finish_output();
  const std::string report = problems(result, program_) +
                             (line_.has("quiet") ? "" : summary(result, program_, settings_));
  if (stats_) {
    if (line_.value("stats") == "-") stats_->write(line_end);
    stats_->write(stats_text(result, program_, settings_));
    stats_->finish();
  }
  if (!report.empty()) fmt::print(stderr, "{}{}", line_end, report);
  return result.exit_status();
}

int run_command(const Arguments& arguments) {
  const CommandLine line(
      arguments,
      {"mipsoc run [OPTIONS] FILE... [-- ARGUMENTS]",
       "Assembles the files and runs them. The program has standard input and output to itself;\n"
       "the summary goes to standard error.",
       run_options({{"vcd", CommandOption::output, "FILE", "write a waveform of the pipeline"}})});
  const Settings settings = line.settings();
  const Program program = line.load_program(settings);

  CommandRun run(line, settings, program);
  std::optional<VcdTrace> vcd;
  if (const auto path = line.value("vcd")) run.simulation().listen(vcd.emplace(*path));
  const RunResult result = run.simulation().run();
  if (vcd) vcd->finish();
  return run.report(result);
}

}  // namespace mipsoc
