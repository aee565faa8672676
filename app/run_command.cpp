#include "app/run_command.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "app/run_under_gdb.h"
#include "run/figures.h"
#include "soc/rtl_core.h"
#include "support/streams.h"

namespace mipsoc {
namespace {

PlayerOptions player_options(const CommandLine& line) {
  const std::string& path = line.files().at(0);
  return {path.substr(path.rfind('/') + 1), line.has("headless"), line.has("mute"),
          line.has("quiet"), line.value("record")};
}

}  // namespace

std::vector<CommandOption> run_options(std::vector<CommandOption> own) {
  own.insert(
      own.end(),
      {{"stats", CommandOption::output, "FILE", "write the figures as JSON; - is standard output"},
       {"quiet", CommandOption::flag, "", "print no summary"},
       {"headless", CommandOption::flag, "", "no window, no sound, and no waiting for real time"},
       {"mute", CommandOption::flag, "", "no sound"},
       {"screenshot", CommandOption::output, "FILE.png", "write the last frame"},
       {"record", CommandOption::output, "FILE",
        "save the keys, input and seed, for --keys to replay", false, Outputs::Kind::key_script}});
  return own;
}

CommandRun::CommandRun(const CommandLine& line, Settings settings, const Program& program)
    : line_(line),
      settings_(std::move(settings)),
      program_(program),
      terminal_(!line.has("headless")),
      player_(player_options(line), terminal_, settings_, program),
      simulation_(program, settings_, terminal_) {
  if (const auto path = line.value("stats")) stats_.emplace(*path);
  if (const auto path = line.value("screenshot")) screenshot_.emplace(*path);
  player_.join(simulation_, settings_);
}

Tracing& CommandRun::trace(std::string_view own) {
  player_.on_capture_key = [this] {
    tell(fmt::format("{}mipsoc: {}\n", finish_output(), tracing_->toggle()));
  };
  return tracing_.emplace(line_, settings_, program_, simulation_, own);
}

int CommandRun::report(RunResult result) {
  player_.finish(result);
  if (screenshot_) {
    const Frame frame = simulation_.panel().frame();
    if (!simulation_.panel().has_screen() &&
        std::ranges::all_of(frame.colors, std::logical_not())) {
      terminal_.warn("the screenshot is blank; --bitmap says where in memory the display is");
    }
    screenshot_->finish(to_png(frame));
  }
  std::string_view line_end = finish_output();
  if (line_.value("profile") == "-") write_file("-", std::exchange(line_end, ""));
  const std::string report = (tracing_ ? tracing_->finish(result) : "") +
                             problems(result, program_) +
                             (line_.has("quiet") ? "" : summary(result, program_, settings_));
  if (stats_) {
    if (line_.value("stats") == "-") stats_->write(line_end);
    stats_->finish(stats_text(result, program_, settings_));
  }
  if (!report.empty()) tell(std::string(line_end) + report);
  player_.linger(result);
  return result.exit_status();
}

int run_command(const Arguments& arguments) {
  const std::vector<CommandOption> options = run_options(with_trace_options(
      {{"gdb", CommandOption::value, "PORT",
        "wait for GDB on 127.0.0.1; 0 is any free port, and - is standard input and output"},
       {"rtl-vcd", CommandOption::output, "FILE",
        "run on the RTL core, and write Verilator's trace of all its signals"}}));
  const CommandLine line(
      arguments,
      {"mipsoc run [OPTIONS] FILE...|FOLDER [-- ARGUMENTS]",
       "Assembles or compiles the files, and runs them. The program has standard input and output\n"
       "to itself; the summary goes to standard error.",
       options});
  if (line.has("gdb")) return run_under_gdb(line, options);
  Settings settings = line.settings();
  if (line.has("rtl-vcd")) settings.soc.make_core = make_dumping_rtl_core;
  const Program program = line.load_program(settings);

  CommandRun run(line, settings, program);
  run.trace();
  return run.report(run.simulation().run());
}

}  // namespace mipsoc
