#include "cosim/outside/likely_cause.h"

#include <fmt/core.h>

#include <map>
#include <tuple>

#include "cosim/outside/slips.h"
#include "cosim/outside/spacing.h"

namespace mipsoc {
namespace {

constexpr size_t most_experiments = 4;  // for one question

class Inquiry {
 public:
  Inquiry(OutsideCore& core, const CoreRun& run, const WrongWrite& wrong)
      : core_(core),
        run_(run),
        reference_(*run.reference),
        wrong_(wrong),
        step_(step_of(wrong, reference_)) {}

  // What nops cure is a hazard, and nothing else.
  LikelyCause cause() {
    if (std::string text = of_the_trace(); !text.empty()) return {std::move(text), step_};
    const std::vector<Slip> slips = slips_that_fit(run_.comparison, wrong_);
    if (const std::vector<Slip> hazards = shown_to_be_hazards(slips); !hazards.empty())
      return {slips_text(hazards) + "\n" + cure_text(hazards[0].step) + ".", hazards[0].step};
    if (const std::optional<size_t> step = step_that_nops_cure())
      return {cure_text(*step) + ": what does that line need from those before it, and when?",
              *step};
    if (const std::vector<Slip> others = not_ruled_out(slips); !others.empty())
      return {slips_text(others) + (stops_short() ? "\n" + short_text() : ""), others[0].step};
    return {last_resort(), step_};
  }

 private:
  bool stops_short() const {
    return wrong_.printed == nullptr && run_.comparison.count() <= wrong_.position;
  }

  // What the lines themselves show.
  std::string of_the_trace() const {
    const Comparison& comparison = run_.comparison;
    if (!core_.has_printed(false) && !core_.has_printed(true)) {
      return fmt::format(
          "The core printed no write at all. A line must look like the model's, but needs no "
          "time.{}",
          last_chatter(run_));
    }
    if (wrong_.printed == nullptr && !stops_short() && !core_.has_printed(wrong_.store)) {
      return fmt::format(
          "The core printed no {} at all: are they made, and printed? If its trace has none, give "
          "--ignore {}.",
          wrong_.store ? "store" : "register write", wrong_.store ? "stores" : "registers");
    }
    if (wrong_.printed == nullptr) return "";
    const Printed& printed = *wrong_.printed;
    if (wrong_.ordinal > 0) {
      const Printed& before = comparison.printed(wrong_.store)[wrong_.ordinal - 1];
      if (std::tie(before.pc, before.place, before.value) ==
          std::tie(printed.pc, printed.place, printed.value))
        return "The core has printed the same write twice: does an instruction that is stalled go "
               "on as well?";
    }
    if (wrong_.expected == nullptr) return "";
    const Write& write = wrong_.expected->write;
    if (printed.pc && !reference_.program.image.word_at(*printed.pc) &&
        same_write(write, printed, {.pc = false})) {
      return "Only the PC differs, and no instruction stands there: is it that of the instruction "
             "that writes, and does --instruction-memory start where the core does?";
    }
    return printed.value || (reference_.shown.pc && printed.pc != write.pc)
               ? ""
               : of_unknown_bits(wrong_.expected->step);
  }

  std::string of_unknown_bits(size_t step) const {
    const Decoded& instruction = reference_.instruction(step);
    const std::span before(reference_.steps.data(), step);
    for (const Source& source : instruction.sources) {
      const auto writes_it = [&](const Retired& retired) {
        return std::ranges::count(retired.registers, source.low, &RegisterWrite::reg) != 0;
      };
      if (source.low == reg::zero || std::ranges::any_of(before, writes_it)) continue;
      return fmt::format(
          "The value has unknown bits, and {} reads {}, which nothing has written: does reset "
          "clear the registers?",
          reference_.place(step),
          reference_.listing.register_text(reference_.number(step), source.low));
    }
    const bool any_store =
        std::ranges::any_of(before, [](const Retired& retired) { return !retired.stores.empty(); });
    if (instruction.type != Type::load || any_store) return "";
    return fmt::format(
        "The value has unknown bits, and {} loads before any store: does the core clear its "
        "memory, and read data.txt?",
        reference_.place(step));
  }

  std::optional<bool> cured(size_t step) {
    const auto [known, is_new] = cures_.try_emplace(step);
    if (is_new) known->second = nops_cure(core_, run_, wrong_, step);
    return known->second;
  }

  std::string cure_text(size_t step) const {
    return fmt::format("With nops before {} the core gets it right",
                       reference_.place(spaced_step(reference_, step)));
  }

  // Nothing if no nop can go between its writer and its reader.
  std::optional<bool> cured(const Slip& slip) {
    if (slip.writer && *slip.writer >= spaced_step(reference_, slip.step)) return std::nullopt;
    return cured(slip.step);
  }

  std::vector<Slip> shown_to_be_hazards(const std::vector<Slip>& slips) {
    std::vector<Slip> kept;
    for (const Slip& slip : slips) {
      if (!slip.writer || cures_.size() > most_experiments) continue;
      if (kept.empty() ? cured(slip) == true
                       : slip.step == kept[0].step && slip.writer == kept[0].writer &&
                             slip.foretold == kept[0].foretold)
        kept.push_back(slip);
    }
    return kept;
  }

  // Of the lines since the last right write, any may be at fault.
  std::optional<size_t> step_that_nops_cure() {
    const size_t first = wrong_.position == 0 ? 0 : reference_.writes[wrong_.position - 1].step + 1;
    const size_t lines = step_ - spaced_step(reference_, std::min(first, step_)) + 1;
    for (size_t back = 0; back < std::min(lines, most_experiments); ++back) {
      if (cured(step_ - back) == true) return step_ - back;
    }
    return std::nullopt;
  }

  // Any slip that ends the writes fits a core that stops short, so that takes an experiment.
  std::vector<Slip> not_ruled_out(const std::vector<Slip>& slips) {
    std::vector<Slip> kept;
    for (const Slip& slip : slips) {
      if (kept.size() == 2 || cures_.size() > 3 * most_experiments ||
          (!kept.empty() && slip.foretold < kept[0].foretold))
        break;
      const std::optional<bool> cure = cured(slip);
      if (cure ? !*cure && !slip.writer : !stops_short()) kept.push_back(slip);
    }
    return kept;
  }

  std::string slips_text(const std::vector<Slip>& slips) const {
    std::string text;
    for (const Slip& slip : slips) {
      text += fmt::format("{} if {}: {}",
                          text.empty() ? "This is what comes out" : "\nIt also comes out",
                          slip.what, slip.question.empty() ? path_question(slip) : slip.question);
    }
    return text;
  }

  static std::string destination_of(const Decoded& reader, const Slip& slip) {
    if (reader.transfers()) return reader.type == Type::branch ? "the branch" : "the jump";
    if (slip.either_operand || slip.operand > 1) return "each operand in EX";
    if (reader.type == Type::store && slip.operand == 1) return "the store's data";
    return reader.row().reads[slip.operand] == Field::rs ? "rs in EX" : "rt in EX";
  }

  // How the model got the operand there.
  std::string path_question(const Slip& slip) const {
    const size_t writer = slip.writer.value();
    const Retired& reader = reference_.steps[slip.step];
    const Source source = reader.instruction->sources[slip.operand];
    if (source.low >= reg::f0)
      return fmt::format("does it wait until {} has finished?", reference_.place(writer));

    const uint64_t first = std::min(reference_.steps[writer].cycle, reader.cycle);
    const Chart chart =
        reference_.chart(first - std::min<uint64_t>(first - 1, stage_wb), reader.cycle);
    const auto in_id = [](const Chart::Cell& cell) { return cell.place.stage == stage_id; };
    const bool waits =
        std::ranges::count_if(chart.rows().at(chart.row_of(reader.id)).cells, in_id) > 1;
    const std::string wait = waits ? "does it stall as the model does, and " : "";
    const bool contested = writer > 0 && slip.step == writer + 1 &&
                           reference_.instruction(writer - 1).is_destination(source);
    for (const ForwardedValue& forward : chart.forwards()) {
      if (forward.reader.id != reader.id || forward.operand != slip.operand ||
          forward.writer.id != reference_.steps[writer].id)
        continue;
      const std::string_view path =
          forward.forward.path == Bypass::memory_output ? "the loaded word" : forward.source();
      return fmt::format("{}is {} forwarded to {}{}?", wait, path,
                         destination_of(*reader.instruction, slip),
                         contested ? ", ahead of an older result" : "");
    }
    return fmt::format("{}does ID get what WB writes in the same cycle?", wait);
  }

  std::string short_text() const {
    if (!run_.end) return "The core printed nothing more, and was stopped: is it stalled for good?";
    return fmt::format(
        "The core printed nothing more: is it stalled for good, or does the bench end too soon? "
        "The model's last write is in cycle {}.",
        with_commas(reference_.writes.back().write.cycle));
  }

  std::string last_resort() {
    if (stops_short()) return short_text();
    if (wrong_.expected == nullptr && wrong_.position == reference_.writes.size() &&
        reference_.ending) {
      return "The program had made its last write. If the core has only run on past the end, end "
             "the program with a loop, or the bench sooner.";
    }
    if (cured(step_) != false || spaced_step(reference_, step_) != step_) return "";
    return fmt::format(
        "It is still wrong with nops before {}, so that line is not merely too close to those "
        "before it.",
        reference_.place(step_));
  }

  OutsideCore& core_;
  const CoreRun& run_;
  const ModelRun& reference_;
  const WrongWrite& wrong_;
  size_t step_;
  std::map<size_t, std::optional<bool>> cures_;
};

}  // namespace

LikelyCause likely_cause(OutsideCore& core, const CoreRun& run, const WrongWrite& wrong) {
  return Inquiry(core, run, wrong).cause();
}

}  // namespace mipsoc
