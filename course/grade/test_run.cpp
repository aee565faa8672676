#include "course/grade/test_run.h"

#include <fmt/core.h>

#include <cstring>

#include "assembler/hints.h"
#include "course/grade/differences.h"
#include "course/grade/inspector.h"
#include "course/grade/referee.h"
#include "course/grade/staging.h"
#include "run/figures.h"
#include "support/children.h"
#include "support/failure.h"

namespace mipsoc {
namespace {

namespace fs = std::filesystem;
using Reason = Ending::Reason;

// The spec's limits and the referee's come first. These only keep the host safe.
ResourceCaps caps_for(const TestSpec& test) {
  return {60 + test.settings.soc.max_cycles / 200'000, rlim_t{1} << 30};
}

bool in_harness(const TestSpec& test, const Program& program, uint32_t address) {
  const Statement* const statement = program.statement_at(address);
  if (program.compiled()) return statement == nullptr && !test.harness.empty();
  return statement != nullptr && statement->location.file < test.harness.size();
}

// Stopping at --max-time is how a game's test ends, so that is no failure.
std::string bad_ending(const TestSpec& test, const RunResult& result, const Program& program,
                       const Referee& referee) {
  const Ending& ending = result.ending;
  const std::string place = place_of(ending.pc, program);
  if (ending.reason == Reason::fault) return problems(result, program);
  if (ending.reason == Reason::interrupted) {
    return fmt::format("{}, and was stopped at {}; is there an endless loop?",
                       referee.why_stopped(), place);
  }
  if (ending.reason == Reason::max_time && test.settings.soc.max_time_ms == longest_run_ms) {
    return fmt::format("it slept for months of simulated time, and was stopped at {}", place);
  }
  if (ending.reason == Reason::max_cycles) {
    return fmt::format("it was still running after {} cycles, at {}; is there an endless loop?",
                       with_commas(result.whole_run_cycles), place);
  }
  if (test.exit_status && result.exit_status() != *test.exit_status) {
    return fmt::format("the exit status should be {}, but is {}", *test.exit_status,
                       result.exit_status());
  }
  return result.passages == 0 ? "it never reached the label " + test.settings.measure->first +
                                    ", where the count starts"
                              : "";
}

// Why the cycles are not a fair count of the work.
std::string unfair_count(const TestSpec& test, const RunResult& result, const Program& program,
                         const Referee& referee) {
  if (test.tiers.empty()) return {};
  if (result.unmeasured_exception && !test.harness.empty()) {
    return "an exception or interrupt came outside the measured passage, so its handler's cycles "
           "could not be counted";
  }
  const std::optional<uint32_t> end = referee.unreached_end();
  if (end && in_harness(test, program, *end) && result.ending.reason != Reason::max_time) {
    return fmt::format("it ended at {} without returning to the harness's label {}",
                       place_of(result.ending.pc, program), test.settings.measure->second);
  }
  if (referee.way_round_cache().empty()) return {};
  return referee.way_round_cache() + ", and no way round the data cache earns a tier";
}

// A run in this process, which must be a child.
class Run {
 public:
  // Throws UsageError if the program does not suit the test.
  Run(const TestSpec& test, const OwnCode& own, const fs::path& folder, uint64_t watched_cycles = 0)
      : settings_(enter(test, folder)),
        referee_(test, settings_.soc, test.settings.soc.allowed_dirs.empty() ? "" : "../private"),
        simulation_(own.program, settings_, referee_) {
    const Program& program = own.program;
    if (Inspector::is_needed(test, own))
      simulation_.listen(inspector_.emplace(test, own, simulation_.core(), watched_cycles));
    referee_.at_start_of_count = [&] {
      for (const MemoryWords& words : test.given_memory)
        simulation_.write_words(words.address_in(program).value(), words.words);
    };
    result = simulation_.run();
    if (inspector_) fault = inspector_->verdict();  // which may be why it ended badly
    if (fault.empty()) fault = bad_ending(test, result, program, referee_);
    if (fault.empty()) fault = unfair_count(test, result, program, referee_);

    outcome.output = std::move(referee_.output);
    outcome.prompt_size = referee_.prompt_size();
    for (const NamedFile& file : test.expected_files)
      outcome.files.push_back(referee_.contents_of(file.name));
    outcome.registers = simulation_.core().registers();
    for (const MemoryWords& words : test.memory) {
      outcome.memory.push_back(
          simulation_.read_words(words.address_in(program).value(), words.words.size()));
    }
    if (test.frame) outcome.frame = simulation_.panel().frame();
  }

  RunResult result;
  std::string fault;  // whatever the outcome is
  TestOutcome outcome;

 private:
  static Settings enter(const TestSpec& test, const fs::path& folder) {
    caps_for(test).apply();
    Settings settings = test.settings;
    for (std::string& dir : settings.soc.allowed_dirs) dir = fs::absolute(dir);
    if (settings.soc.allowed_dirs.empty()) {
      fs::current_path(folder);
    } else {  // no run may change what another finds in them
      for (const char* name : {"private", "work"}) fs::create_directory(folder / name);
      fs::current_path(folder / "work");
    }
    for (const NamedFile& file : test.files) stage(file.name, file.bytes);
    return settings;
  }

  Settings settings_;
  Referee referee_;
  std::optional<Inspector> inspector_;
  Simulation simulation_;
};

// What is wrong with a submission's run, and then what `mipsoc run` would warn of, such as a main
// that was never reached. That is often the cause.
std::string feedback_on(const Run& run, const TestSpec& test, const Program& program) {
  std::string feedback = run.fault.empty() ? first_difference(test, run.outcome) : run.fault;
  const bool has_them = run.result.ending.reason == Reason::fault || run.result.passages == 0;
  if (feedback.empty() || has_them) return feedback;
  const std::string warnings = problems(run.result, program);
  return warnings.empty() ? feedback : feedback + "\n" + warnings;
}

ChildEnd run_in_folder(const fs::path& folder, const std::function<std::string()>& job) {
  fs::create_directory(folder);
  ChildEnd end = run_job(job);
  if (!fs::is_empty(folder)) fs::remove_all(folder);  // an empty one serves the next run
  return end;
}

// Nothing if it passes, but goes on after the cycles that were watched.
std::optional<TestMark> run_watching(const TestSpec& test, const OwnCode& own,
                                     const fs::path& folder, uint64_t cycles) {
  const ChildEnd end = run_in_folder(folder, [&] {
    try {
      const Run run(test, own, folder, cycles);
      const std::string fault = feedback_on(run, test, own.program);
      if (fault.empty() && run.result.whole_run_cycles > cycles && Inspector::is_needed(test, own))
        return std::string();
      return pack(TestMark{0, run.result.statistics.cycles, fault});
    } catch (const UsageError& error) {  // such as a label of data where the count should start
      return pack(TestMark{0, {}, error.what()});
    }
  });
  if (end.ok()) return end.output.empty() ? std::nullopt : std::optional(unpack_test(end.output));
  if (caps_for(test).out_of_time(end) || caps_for(test).out_of_memory(end))
    return TestMark{0, {}, "it took far more time or memory than its cycles should need"};
  throw std::runtime_error(fmt::format("test {}: {}", in_quotes(test.name), end.cause()));
}

// Its cycles and its outcome, or else its fault alone.
std::vector<std::string> parts_of(const Run& run) {
  if (!run.fault.empty()) return {run.fault};
  std::vector<std::string> parts = {as_bytes(run.result.statistics.cycles), run.outcome.output,
                                    as_bytes(run.outcome.registers)};
  for (const std::optional<std::string>& file : run.outcome.files) {
    if (!file) return {"it does not write every expected file"};
    parts.push_back(*file);
  }
  for (const std::vector<uint32_t>& words : run.outcome.memory)
    parts.emplace_back(reinterpret_cast<const char*>(words.data()), 4 * words.size());
  return parts;
}

}  // namespace

std::string missing_label(const TestSpec& test, const Program& program) {
  std::vector<std::string_view> wanted;
  if (!test.settings.start.empty()) wanted.push_back(test.settings.start);
  if (const auto& labels = test.settings.measure)
    wanted.insert(wanted.end(), {labels->first, labels->second});
  for (const auto* list : {&test.memory, &test.given_memory}) {
    for (const MemoryWords& words : *list) {
      if (!words.address) wanted.push_back(words.place);
    }
  }
  for (const std::string_view label : wanted) {
    if (program.address_of(label)) continue;
    std::vector<std::string_view> names;
    names.reserve(program.symbols.size());
    for (const Symbol& symbol : program.symbols) names.push_back(symbol.name);
    return with_hint("the program has no label " + in_quotes(label), suggest(label, names));
  }
  return {};
}

TestMark run_test(const TestSpec& test, const OwnCode& own, const fs::path& folder) {
  if (const std::string missing = missing_label(test, own.program); !missing.empty())
    return {0, {}, missing, missing};
  // Watching is many times slower than running, so a long run must pass before all of it is
  // watched.
  constexpr uint64_t first_look = 200'000;
  const std::optional<TestMark> mark = run_watching(test, own, folder, first_look);
  return mark ? *mark : run_watching(test, own, folder, UINT64_MAX).value();
}

ReferenceRun run_reference(const TestSpec& test, const Program& reference, const fs::path& folder) {
  if (std::string missing = missing_label(test, reference); !missing.empty())
    return {std::move(missing)};
  const ChildEnd end = run_in_folder(folder, [&] {
    try {
      return pack(parts_of(Run(test, {reference}, folder)));
    } catch (const UsageError& error) {
      return pack(std::vector<std::string>{error.what()});
    }
  });
  if (!end.ok()) {
    throw std::runtime_error(
        fmt::format("the reference of test {}: {}", in_quotes(test.name), end.cause()));
  }
  const std::vector<std::string> parts = unpack_strings(end.output);
  if (parts.size() == 1) return {parts[0]};
  return {{}, from_bytes<uint64_t>(parts[0]), {parts.begin() + 1, parts.end()}};
}

TestSpec ReferenceRun::expected_by(TestSpec test) const {
  auto part = parts.begin();
  if (test.output) test.output = test.output_as_saved = *part;
  const auto registers = from_bytes<RegisterFile>(*++part);
  for (RegisterWrite& expected : test.registers) expected.value = registers[expected.reg];
  for (NamedFile& file : test.expected_files) file.bytes = *++part;
  for (MemoryWords& words : test.memory)
    std::memcpy(words.words.data(), (++part)->data(), 4 * words.words.size());
  return test;
}

}  // namespace mipsoc
