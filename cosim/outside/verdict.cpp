#include "cosim/outside/verdict.h"

#include <fmt/core.h>

#include <cmath>
#include <numeric>
#include <set>
#include <sstream>

#include "cosim/outside/likely_cause.h"
#include "cosim/outside/slips.h"
#include "waves/chart_sheets.h"

namespace mipsoc {
namespace {

constexpr size_t verdict_width = 100;

std::string wrapped(const std::string& text) {
  std::istringstream lines(text);
  std::string result;
  for (std::string line; std::getline(lines, line); result += line + '\n') {
    for (size_t space = 0; line.size() > verdict_width && line[0] != ' ' &&
                           (space = line.rfind(' ', verdict_width)) != std::string::npos;) {
      result += line.substr(0, space) + '\n';
      line.erase(0, space + 1);
    }
  }
  return result;
}

std::string file_and_line(const ModelRun& reference, uint32_t pc) {
  const Listing::Entry& entry = reference.listing[reference.listing.number_at(pc)];
  return entry.line == 0
             ? fmt::format("{:#010x}", pc)
             : fmt::format("{}:{}", reference.listing.file_label(entry.file), entry.line);
}

// The instructions round those that are marked, with the addresses that the core prints.
std::string excerpt(const Listing& listing, const std::map<uint32_t, std::string>& marks) {
  constexpr uint32_t before = 4, after = 2, short_program = 12;
  std::set<uint32_t> shown;
  for (const auto& [number, mark] : marks) {
    const uint32_t reach = listing.size() <= short_program ? short_program : 0;
    for (uint32_t n = number - std::min(number, before + reach);
         n <= number + after + reach && n + 1 < listing.size(); ++n)
      shown.insert(n);
  }
  std::string text;
  for (const uint32_t n : shown) {
    if (!text.empty() && !shown.contains(n - 1)) text += "  ...\n";
    const Listing::Entry& entry = listing[n];
    const bool continues = shown.contains(n - 1) && listing.place(n - 1) == listing.place(n);
    const std::string source = listing.source(n);
    const bool only_hex = source.find_first_not_of("0123456789abcdefABCDEFx ") == std::string::npos;
    std::string row =
        fmt::format("  {:08x}  {:9} {:36}  {}", entry.decoded.pc, continues ? "" : listing.place(n),
                    continues  ? ""
                    : only_hex ? listing.text(n)
                               : source.substr(0, 60),
                    marks.contains(n) ? "<- " + marks.at(n) : "");
    text += one_line(row.erase(row.find_last_not_of(' ') + 1)) + '\n';
  }
  return text;
}

// From the fetch of the third instruction before `first`, to the end of `last`.
std::string chart_round(const ModelRun& reference, size_t first, size_t last) {
  constexpr uint64_t most_cycles = 30;
  const uint64_t retires = reference.steps[first - std::min<size_t>(first, 3)].cycle;
  const uint64_t from = retires - std::min<uint64_t>(retires - 1, stage_wb);
  const uint64_t to = std::clamp(reference.steps[last].cycle, from, from + most_cycles);
  return "In the model:\n\n" + chart_text(reference.chart(from, to), verdict_width);
}

std::string model_line(const Expected& expected) {
  return std::to_string(expected.write.cycle) + write_text(expected.write);
}

// With the @ of each under the other's.
std::string both_lines(std::string model, std::string core) {
  const size_t model_at = model.find('@'), core_at = core.find('@');
  if (model_at != std::string::npos && core_at != std::string::npos)
    (model_at < core_at ? model : core)
        .insert(0, std::max(model_at, core_at) - std::min(model_at, core_at), ' ');
  return fmt::format("  model  {}\n  core   {}\n", model, core);
}

std::string describe_wrong_write(OutsideCore& core, const CoreRun& run, const WrongWrite& wrong) {
  const ModelRun& reference = *run.reference;
  const Listing& listing = reference.listing;
  const LikelyCause cause = likely_cause(core, run, wrong);
  const size_t step = step_of(wrong, reference);
  const std::string none = wrong.store ? "no more stores" : "no more register writes";

  std::map<uint32_t, std::string> marks;
  if (cause.step != step) marks[reference.number(cause.step)] = "look here";
  const bool has_pc = wrong.printed != nullptr && wrong.printed->pc;
  const uint32_t core_pc = has_pc ? *wrong.printed->pc : 0;
  const bool in_text = has_pc && reference.program.image.word_at(core_pc);
  if (in_text) marks[listing.number_at(core_pc)] = "the core's write";
  uint32_t pc = in_text ? core_pc : reference.instruction(step).pc;
  if (wrong.expected != nullptr) {
    pc = wrong.expected->write.pc;
    marks[listing.number_at(pc)] = in_text && core_pc == pc ? "this write" : "the model's write";
  }
  if (marks.empty()) marks[listing.number_at(pc)] = "the model is here";

  return fmt::format("The core differs from the model at {}:\n\n{}\n{}\n{}{}",
                     file_and_line(reference, pc),
                     both_lines(wrong.expected != nullptr ? model_line(*wrong.expected) : none,
                                wrong.printed != nullptr ? wrong.printed->text : none),
                     excerpt(listing, marks), chart_round(reference, cause.step, step),
                     cause.text.empty() ? "" : "\nLikely cause:\n" + wrapped(cause.text));
}

std::string describe_wrong_time(const CoreRun& run, const WrongTime& wrong,
                                const CycleMargin& margin) {
  const ModelRun& reference = *run.reference;
  const Expected &first = reference.writes[wrong.first],
                 &expected = reference.writes[wrong.position];
  std::string text =
      wrapped(fmt::format("The core's values are right, but its cycles differ from the model's at "
                          "{}. That write comes {:g} "
                          "cycles after the first, and in the model {}; the margin is {:g}{}.",
                          file_and_line(reference, expected.write.pc), wrong.cycles,
                          static_cast<int64_t>(expected.write.cycle - first.write.cycle),
                          margin.amount, margin.percent ? "%" : ""));
  text += fmt::format("\n{}\n{}\n{}",
                      both_lines(model_line(expected), run.comparison.match(wrong.position)->text),
                      excerpt(reference.listing, {{reference.number(expected.step), "this write"}}),
                      chart_round(reference, expected.step, expected.step));

  int64_t unit = 0;
  const double start = run.comparison.match(wrong.first)->time.value_or(0);
  for (size_t n = 0; n < reference.writes.size(); ++n) {
    if (const Printed* printed = run.comparison.match(n))
      unit =
          std::gcd(unit, std::llround(std::clamp(printed->time.value_or(0) - start, -1e18, 1e18)));
  }
  if (margin.period == 1 && unit > 1 &&
      wrong.cycles >= 2.0 * static_cast<double>(expected.write.cycle - first.write.cycle))
    text += fmt::format(
        "\nThe core's times all step by {0}. If that is its clock's period, give --period {0}.\n",
        unit);
  return text;
}

}  // namespace

std::string describe_difference(OutsideCore& core, const CoreRun& run) {
  if (const std::optional<WrongWrite> wrong = run.comparison.first_difference())
    return describe_wrong_write(core, run, *wrong);
  return describe_wrong_time(run, run.wrong_time.value(), core.margin().value());
}

}  // namespace mipsoc
