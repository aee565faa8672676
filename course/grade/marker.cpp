#include "course/grade/marker.h"

#include <fmt/core.h>

#include <algorithm>

#include "course/grade/design.h"
#include "course/grade/drawn_test.h"
#include "course/grade/instruction_rules.h"
#include "course/grade/rtl_unit.h"
#include "course/grade/submission.h"
#include "run/figures.h"
#include "support/failure.h"
#include "support/scratch_folder.h"

namespace mipsoc {
namespace {

// Of a run that may have failed. `par` is the reference's cycles on the same data.
TestMark scored(const TestSpec& test, TestMark run, uint64_t par = 0,
                std::string_view on_what = "") {
  if (!run.feedback.empty()) {
    if (test.hidden) run.feedback = "wrong";
    return run;
  }
  std::vector<Tier> tiers = test.tiers;
  for (Tier& tier : tiers)  // 1.15 x 100 is just under 115 in binary
    tier.cycles += static_cast<uint64_t>(tier.ratio * static_cast<double>(par) * (1 + 1e-14));
  std::ranges::stable_sort(tiers, {}, &Tier::cycles);

  double share = tiers.empty() ? 1 : 0;
  for (const Tier& tier : tiers)
    share = std::max(share, run.cycles <= tier.cycles ? tier.share : 0);
  run.score = test.points * share;
  for (const Tier& tier : tiers) {
    if (tier.share <= share) continue;
    run.feedback = fmt::format("correct, in {} cycles{}; {} or fewer would earn {:g}%",
                               with_commas(*run.cycles), test.hidden ? "" : on_what,
                               with_commas(tier.cycles), 100 * tier.share);
  }
  return run;
}

// Other data may cost a little more by chance, which must not move a mark.
bool second_counts(const TestSpec& test, uint64_t first, uint64_t first_par, uint64_t second,
                   uint64_t second_par) {
  if (test.tiers.empty()) return false;
  if (first_par != 0 && std::ranges::count(test.tiers, 0.0, &Tier::ratio) == 0) {
    first = static_cast<uint64_t>(static_cast<double>(first) * static_cast<double>(second_par) /
                                  static_cast<double>(first_par));
  }
  return second > first + first / 32;
}

std::string first_errors(const Assembly& assembly) {
  if (assembly.program.sources.empty()) return assembly.diagnostics.at(0).message;  // a linker's
  std::string text = "it does not assemble\n";
  int shown = 0;
  for (const Diagnostic& diagnostic : assembly.diagnostics) {
    if (diagnostic.severity == Diagnostic::Severity::error && ++shown <= 3)
      text += render(diagnostic, assembly.program.sources);
  }
  return shown > 3 ? fmt::format("{}and {} more", text, shown - 3) : text;
}

bool same_program(const TestSpec& a, const TestSpec& b) {
  return a.harness == b.harness && a.settings.map == b.settings.map &&
         a.settings.dialect == b.settings.dialect &&
         a.settings.soc.machine.delay_slot == b.settings.soc.machine.delay_slot;
}

// Zeros are left out, since `.space` holds no answers.
std::string too_large(const TestSpec& test, const Image& image) {
  if (!test.max_size) return {};
  uint64_t size = 0;
  for (const TextBlock& block : image.text) size += 4 * block.words.size();
  for (const auto& [address, page] : image.data)
    size += page.size() - static_cast<size_t>(std::ranges::count(page, 0));
  if (size <= *test.max_size) return {};
  return fmt::format("its instructions and data take {} bytes, and the limit is {}",
                     with_commas(size), with_commas(*test.max_size));
}

// Why it is not run at all.
std::string refusal(const TestSpec& test, const Assembly& assembly, const OwnCode& own) {
  if (!assembly.ok) return first_errors(assembly);
  if (assembly.program.image.text.empty()) return "it has no instructions";
  const std::string size = too_large(test, assembly.program.image);
  return size.empty() ? written_against(test.instructions, own) : size;
}

}  // namespace

Marker::Marker(const Spec& spec) : spec_(spec) {
  for (size_t n = 0; n < spec.tests.size(); ++n) {
    if (!spec.tests[n].reference.path.empty()) solutions_[n] = solve(spec, n);
  }
}

// A function that returns its answer prints nothing, and nor does one that does nothing. Silence is
// an answer only if the same code prints in another test.
std::string Marker::warnings() const {
  std::set<std::string> printing;  // the labels at which such tests start
  for (size_t n = 0; n < spec_.tests.size(); ++n) {
    if (spec_.tests[n].output || (solutions_.contains(n) && solutions_.at(n).prints))
      printing.insert(spec_.tests[n].settings.start);
  }
  std::string warnings;
  for (const TestSpec& test : spec_.tests) {
    if (test.expects_values() || test.exit_status || test.reference.matches() ||
        printing.contains(test.settings.start))
      continue;
    warnings += fmt::format(
        "mipsoc: warning: {}: test {} compares only the output, and its reference prints nothing, "
        "so an empty program passes; add match-reg or match-memory\n",
        spec_.inputs[0], in_quotes(test.name));
  }
  return warnings;
}

Marker::Solution Marker::solve(const Spec& spec, size_t number) {
  const TestSpec& test = spec.tests[number];
  Assembly assembly = assemble_reference(spec, test);
  if (!assembly.ok)
    throw Failure(status::assembly_error,
                  "the reference does not assemble\n" + assembly.messages());
  const auto require = [&](const std::string& fault) {
    if (fault.empty()) return;
    throw UsageError(fmt::format("{}: the reference fails test {}: {}", spec.inputs[0],
                                 in_quotes(test.name), fault));
  };

  const ScratchFolder scratch;
  const std::string folder = scratch.path() + "/run";
  Solution solution{std::move(assembly.program), {}};
  const Program& program = solution.program;
  if (test.expects_values()) require(run_test(test, {program}, folder).feedback);
  if (has_fixed_run(test)) solution.fixed = run_reference(with_matches(test), program, folder);
  require(solution.fixed.fault);
  const ReferenceRun drawn =
      test.reference.draws() ? run_reference(drawn_test(test, number, program, ""), program, folder)
                             : ReferenceRun();
  require(drawn.fault);
  solution.prints = solution.fixed.printed() || drawn.printed();
  return solution;
}

TestMark Marker::mark_against(const Solution& solution, const TestSpec& test, size_t number,
                              const OwnCode& own, std::string_view student,
                              const std::string& folder) {
  const bool draws = test.reference.draws();
  std::optional<TestMark> first;
  if (has_fixed_run(test)) {
    // What the spec states comes first, so that a mistake is shown in its words.
    if (test.expects_values()) first = run_test(test, own, folder);
    if (!first || (!draws && first->feedback.empty()))
      first = run_test(solution.fixed.expected_by(with_matches(test)), own, folder);
    if (!draws || !first->feedback.empty()) return scored(test, *first, solution.fixed.cycles);
  }

  const TestSpec drawn = drawn_test(test, number, own.program, student);
  const std::string on_what = on_drawn_data(drawn);
  const ReferenceRun right = run_reference(drawn, solution.program, folder);
  if (!right.fault.empty()) {
    throw std::runtime_error(fmt::format("the reference fails test {}{}: {}", in_quotes(test.name),
                                         on_what, right.fault));
  }
  TestMark second = run_test(right.expected_by(drawn), own, folder);
  if (!second.missing_label.empty()) return scored(test, second);  // whatever the data
  if (!second.feedback.empty()) {
    second.feedback =
        fmt::format("in a {}run{}: {}", first ? "second " : "", on_what, second.feedback);
    if (first) second.cycles = first->cycles;
  } else if (first && !second_counts(test, *first->cycles, solution.fixed.cycles, *second.cycles,
                                     right.cycles)) {
    return scored(test, *first, solution.fixed.cycles);
  }
  return scored(test, second, right.cycles, on_what);
}

Marks Marker::mark_program(const Spec& spec, const Handin& handin, Submission& submission,
                           const std::string& scratch) const {
  const std::string folder = scratch + "/run";
  std::vector<TestMark> marks;
  std::optional<Assembly> assembly;
  for (size_t n = 0; n < spec.tests.size(); ++n) {
    const TestSpec& test = spec.tests[n];
    if (!assembly || !same_program(test, spec.tests[n - 1]))
      assembly = submission.assemble_for(test);
    const OwnCode own = submission.own_code_of(assembly->program);
    if (std::string why = refusal(test, *assembly, own); !why.empty()) {
      marks.push_back({0, {}, std::move(why)});
    } else if (solutions_.contains(n)) {
      marks.push_back(mark_against(solutions_.at(n), test, n, own, handin.id, folder));
    } else {
      marks.push_back(scored(test, run_test(test, own, folder)));
    }
  }
  std::string note = submission.note();
  if (assembly->ok && assembly->program.dialect == Dialect::spim &&
      !spec.tests.back().settings.dialect)
    add_note(note, "MARS refuses it, so it was read as SPIM's");
  return {handin.name, note, marks};
}

Marks Marker::mark(const Handin& handin, const std::string& scratch) const {
  try {
    Submission files(handin, spec_);
    if (!spec_.testbench.empty())
      return {handin.name, files.note(), mark_rtl_unit(spec_, files.sources(), scratch)};
    if (spec_.design.choices.empty()) return mark_program(spec_, handin, files, scratch);
    return mark_program(with_design(spec_, files.sources().front().name()), handin, files, scratch);
  } catch (const BadSubmission& fault) {
    std::string why = handin.note;  // which may be the cause
    add_note(why, fault.what());
    return {handin.name, {}, std::vector<TestMark>(spec_.tests.size(), {0, {}, why})};
  }
}

}  // namespace mipsoc
