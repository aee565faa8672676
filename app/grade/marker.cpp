#include "app/grade/marker.h"

#include <fmt/core.h>

#include <filesystem>

#include "app/children.h"
#include "app/failure.h"
#include "app/figures.h"
#include "app/grade/differences.h"
#include "app/grade/rtl_unit.h"
#include "app/grade/submission.h"
#include "app/output_file.h"
#include "soc/memory_console.h"

namespace mipsoc {
namespace {

namespace fs = std::filesystem;
using Reason = Ending::Reason;

class CappedConsole : public MemoryConsole {
 public:
  explicit CappedConsole(uint64_t cap) : room_(cap) {}

  void write(Stream stream, std::string_view bytes) override {
    if (bytes.size() > room_) overflowed = true;
    if (overflowed) return;
    room_ -= bytes.size();
    MemoryConsole::write(stream, bytes);
  }

  std::atomic<bool> overflowed = false;

 private:
  uint64_t room_;
};

// The spec's caps come first. These catch what they cannot, such as huge syscalls in a loop.
void cap_host_resources(const Settings& settings) {
  const rlim_t seconds = 20 + settings.soc.max_cycles / 1'000'000;
  cap_resources({{RLIMIT_CPU, seconds}, {RLIMIT_DATA, rlim_t{1} << 30}});
}

// Stopping at --max-time is how a game's test ends, so that is no failure.
std::string bad_ending(const TestSpec& test, const RunResult& result, const Program& program) {
  const Ending& ending = result.ending;
  const std::string place = place_of(ending.pc, program);
  if (ending.reason == Reason::fault) return problems(result, program);
  if (ending.reason == Reason::interrupted) {
    return fmt::format(
        "it printed more than {} bytes, and was stopped at {}; is there an endless loop?",
        with_commas(test.max_output), place);
  }
  if (ending.reason == Reason::max_time && test.settings.soc.max_time_ms == longest_run_ms) {
    return fmt::format("it slept for months of simulated time, and was stopped at {}", place);
  }
  if (ending.reason == Reason::max_cycles) {
    return fmt::format("it was still running after {} cycles, at {}; is there an endless loop?",
                       with_commas(result.whole_run_cycles), place);
  }
  if (result.unmeasured_exception && !test.harness.empty() && !test.tiers.empty()) {
    return "an exception or interrupt came outside the measured passage, so its handler's cycles "
           "could not be counted";
  }
  if (test.exit_status && result.exit_status() != *test.exit_status) {
    return fmt::format("the exit status should be {}, but is {}", *test.exit_status,
                       result.exit_status());
  }
  return result.passages == 0 ? "it never reached the label " + test.settings.measure->first +
                                    ", where the count starts"
                              : "";
}

TestMark score_by_cycles(const TestSpec& test, uint64_t cycles) {
  double share = test.tiers.empty() ? 1 : 0;
  for (const Tier& tier : test.tiers)
    share = std::max(share, cycles <= tier.cycles ? tier.share : 0);
  TestMark mark{test.points * share, cycles, {}};
  for (const Tier& tier : test.tiers) {
    if (tier.share <= share) continue;
    mark.feedback = fmt::format("correct, in {} cycles; {} or fewer would earn {:g}%",
                                with_commas(cycles), with_commas(tier.cycles), 100 * tier.share);
  }
  return mark;
}

// In a child process.
TestMark run_test(const TestSpec& test, const Program& program, const fs::path& folder) {
  cap_host_resources(test.settings);
  Settings settings = test.settings;
  for (std::string& dir : settings.soc.allowed_dirs) dir = fs::absolute(dir);
  fs::current_path(folder);
  for (const NamedFile& file : test.files) write_file("./" + file.name, file.bytes);

  CappedConsole console(test.max_output);
  settings.soc.stop = &console.overflowed;
  try {
    Simulation simulation(program, settings, console);
    const RunResult result = simulation.run();
    std::string feedback = bad_ending(test, result, program);
    if (feedback.empty()) feedback = first_difference(test, console.output, program, simulation);
    if (feedback.empty()) return score_by_cycles(test, result.statistics.cycles);
    return {0, result.statistics.cycles, test.hidden ? "wrong" : feedback};
  } catch (const UsageError& error) {  // a label that the spec names is missing
    return {0, {}, error.what()};
  }
}

std::string first_errors(const Assembly& assembly) {
  std::string text = "it does not assemble\n";
  int shown = 0;
  for (const Diagnostic& diagnostic : assembly.diagnostics) {
    if (diagnostic.severity == Diagnostic::Severity::error && ++shown <= 3)
      text += render(diagnostic, assembly.program.sources);
  }
  return shown > 3 ? fmt::format("{}and {} more", text, shown - 3) : text;
}

bool same_program(const TestSpec& a, const TestSpec& b) {
  return a.harness == b.harness && a.settings.map.name == b.settings.map.name &&
         a.settings.soc.machine.delay_slot == b.settings.soc.machine.delay_slot;
}

std::vector<TestMark> mark_program(const Spec& spec, const Submission& submission,
                                   const fs::path& scratch) {
  std::vector<TestMark> marks;
  std::optional<Assembly> assembly;
  for (const TestSpec& test : spec.tests) {
    if (!assembly || !same_program(test, spec.tests[marks.size() - 1]))
      assembly = submission.assemble_for(test);
    if (!assembly->ok || assembly->program.image.text.empty()) {
      marks.push_back({0, {}, assembly->ok ? "it has no instructions" : first_errors(*assembly)});
      continue;
    }
    const fs::path folder = scratch / std::to_string(marks.size());
    fs::create_directory(folder);
    const std::optional<std::string> packed =
        run_in_child([&] { return pack(run_test(test, assembly->program, folder)); });
    marks.push_back(
        packed ? unpack_test(*packed)
               : TestMark{0, {}, "it took far more time or memory than its cycles should need"});
    fs::remove_all(folder);
  }
  return marks;
}

}  // namespace

Marks mark(const Spec& spec, const std::string& submission, const std::string& scratch) {
  try {
    const Submission files(submission, spec);
    return {submission, files.note(),
            spec.testbench.empty() ? mark_program(spec, files, scratch)
                                   : mark_rtl_unit(spec, files.files(), scratch)};
  } catch (const std::system_error&) {
    throw;  // the host's fault, such as a full disk, must not become a student's zero
  } catch (const std::runtime_error& error) {
    return {submission, {}, std::vector<TestMark>(spec.tests.size(), {0, {}, error.what()})};
  }
}

}  // namespace mipsoc
