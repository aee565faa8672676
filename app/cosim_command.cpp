#include <fmt/core.h>

#include "app/cosim.h"
#include "app/run_command.h"
#include "cosim/report.h"
#include "model/systemc/systemc_core.h"
#include "run/figures.h"
#include "support/failure.h"
#include "support/output_file.h"
#include "support/streams.h"

namespace mipsoc {
namespace {

constexpr const char* default_vcd = "cosim.vcd";

// Listens only to cycles on which the cores agree.
class Waveform : public CycleListener {
 public:
  explicit Waveform(const std::string& path)
      : file_(path), vcd_([this](std::string_view text) { file_.write(text); }) {}

  void on_cycle(const CycleRecord& record) override {
    vcd_.write(record, record, false);
    written_ = record.cycle;
  }

  void add(const Difference& difference) {
    for (size_t n = 0; n < difference.model.size(); ++n) {
      if (difference.model[n].cycle <= written_) continue;
      vcd_.write(difference.model[n], difference.rtl[n], n + 1 == difference.model.size());
    }
  }

  void finish() {
    vcd_.finish();
    file_.finish();
  }

 private:
  OutputFile file_;
  SideBySideVcd vcd_;
  uint64_t written_ = 0;
};

bool asks_for_systemc(const Settings& settings) {
  const auto* const maker = settings.soc.make_core.target<decltype(&make_pipeline_core)>();
  return maker != nullptr && *maker == make_pipeline_core;
}

int cosim_files(const CommandLine& line) {
  Settings settings = line.settings();
  const Program program = line.load_program(settings);
  const char* const leader = leader_name(settings);
  use_lockstep(settings, {.noise = line.number("noise", 0, UINT64_MAX)});
  CommandRun run(line, settings, program);
  run.trace("vcd");
  std::optional<Waveform> waveform;
  const std::optional<std::string> vcd = line.value("vcd");
  if (vcd) run.simulation().listen(waveform.emplace(*vcd));

  try {
    const RunResult result = run_in_lockstep(run.simulation());
    if (waveform) waveform->finish();
    const int exit_status = run.report(result);
    if (!line.has("quiet")) {
      tell(fmt::format("The {} and the RTL agree on all {} cycles.\n", leader,
                       with_commas(result.whole_run_cycles)));
    }
    return exit_status;
  } catch (const Difference& difference) {
    tell(run.finish_output());
    if (!waveform) return report_difference(difference, program, default_vcd);
    tell(describe(difference, program));
    waveform->add(difference);
    waveform->finish();
    return status::difference;
  }
}

}  // namespace

const char* leader_name(const Settings& settings) {
  return asks_for_systemc(settings) ? "SystemC core" : "model";
}

void use_lockstep(Settings& settings, LockstepOptions options) {
  if (asks_for_systemc(settings)) options.make_model = make_systemc_core;
  settings.soc.make_core = [options](const CoreSetup& setup, Platform& platform) {
    return make_lockstep(setup, platform, options);
  };
}

RunResult run_in_lockstep(Simulation& simulation) {
  RunResult result = simulation.run();
  dynamic_cast<Lockstep&>(simulation.core()).compare_state();
  return result;
}

int report_difference(const Difference& difference, const Program& program,
                      const std::string& vcd) {
  tell(describe(difference, program));
  Waveform waveform(vcd);
  waveform.add(difference);
  waveform.finish();
  tell(fmt::format("\n{} has both cores side by side, up to that cycle.\n", vcd));
  return status::difference;
}

int cosim_command(const Arguments& arguments) {
  const std::vector<CommandOption> options = run_options(with_trace_options(
      {{"vcd", CommandOption::output, "FILE",
        "write both cores' waveforms for the whole run [cosim.vcd, near a difference]"},
       {"random", CommandOption::value, "N", "check N random programs on random machines"},
       {"noise", CommandOption::value, "SEED",
        "raise interrupts and use the side port at random cycles"}}));
  CommandLine line(
      arguments,
      {"mipsoc cosim [OPTIONS] FILE... [-- ARGUMENTS]\n"
       "       mipsoc cosim [OPTIONS] --random N",
       "Runs the model and the RTL in lockstep, and stops with status 1 at the first difference.\n"
       "With --random, --seed chooses the programs and every machine option not given is random.",
       options});
  const std::optional<uint64_t> programs = line.number("random", 1, UINT64_MAX);
  if (!programs) {
    if (!line.has("vcd")) line.outputs().add(default_vcd, Outputs::Kind::if_possible);
    return cosim_files(line);
  }
  if (!line.files().empty()) throw UsageError("--random makes its own programs, and takes no file");
  for (const CommandOption& option : options) {
    const std::string name(option.name);
    if (line.has(name) && (option.kind == CommandOption::output || name == "noise"))
      throw UsageError(fmt::format("--{} does not go with --random", name));
  }
  return cosim_random(line, *programs);
}

}  // namespace mipsoc
