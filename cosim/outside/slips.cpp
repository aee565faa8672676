#include "cosim/outside/slips.h"

#include <fmt/core.h>

#include <bitset>
#include <cstring>
#include <set>
#include <utility>

#include "cosim/outside/stepper.h"

namespace mipsoc {
namespace {

constexpr size_t steps_looked_back = 48, steps_run_on = 400;

constexpr auto confusable = std::to_array<std::array<Op, 2>>({{op("sra"), op("srl")},
                                                              {op("srav"), op("srlv")},
                                                              {op("slt"), op("sltu")},
                                                              {op("slti"), op("sltiu")},
                                                              {op("lb"), op("lbu")},
                                                              {op("lh"), op("lhu")},
                                                              {op("mult"), op("multu")},
                                                              {op("div"), op("divu")},
                                                              {op("madd"), op("maddu")},
                                                              {op("msub"), op("msubu")},
                                                              {op("sb"), op("sw")},
                                                              {op("sh"), op("sw")}});

class SlipFinder {
 public:
  SlipFinder(const Comparison& comparison, const WrongWrite& wrong)
      : comparison_(comparison),
        reference_(comparison.reference()),
        wrong_(wrong),
        state_(reference_.program.image.map, reference_.options.machine.delay_slot) {
    state_.registers = reference_.first_registers;
    for (const auto& [start, page] : reference_.program.image.data) {
      for (uint32_t offset = 0; offset < page_size; offset += 4) {
        uint32_t word = 0;
        std::memcpy(&word, &page[offset], sizeof word);
        if (word != 0) state_.memory[start + offset] = word;
      }
    }
  }

  std::vector<Slip> find() {
    const size_t last = step_of(wrong_, reference_);
    for (size_t position = 0; step_ <= last; ++step_) {
      if (last - step_ <= steps_looked_back) try_slips();
      const Retired& retired = reference_.steps[step_];
      for (const RegisterWrite& write : retired.registers) {
        state_.registers[write.reg] = write.value;
        written_[write.reg] = true;
      }
      for (const Write& store : retired.stores) {
        state_.memory[store.place] = store.value;
        stored_.insert(store.place);
      }
      for (; position < reference_.writes.size() && reference_.writes[position].step == step_;
           ++position) {
        if (comparison_.match(position) != nullptr)
          ++matched_[reference_.writes[position].write.store ? 1 : 0];
      }
    }
    std::ranges::stable_sort(slips_, std::greater(),
                             [](const Slip& slip) { return std::pair(slip.foretold, slip.step); });
    return slips_;
  }

 private:
  struct Earlier {
    size_t step;
    RegisterFile before;
    Effect effect;
  };

  const Decoded& instruction() const { return reference_.instruction(step_); }
  std::string register_text(Reg r) const {
    return reference_.listing.register_text(reference_.number(step_), r);
  }

  void try_slips() {
    in_taken_slot_ = state_.delay_slot && !earlier_.empty() && earlier_.back().effect.target;
    state_.pc = instruction().pc;
    state_.next_pc = in_taken_slot_ ? *earlier_.back().effect.target : state_.pc + 4;
    right_ = state_.effect(instruction());
    if (!right_.traps) {
      for (size_t n = 0; n < instruction().sources.size(); ++n) try_operand(n);
      try_meaning();
      try_control();
    }
    earlier_.push_back({step_, state_.registers, right_});
  }

  void try_operand(size_t n) {
    const Source source = instruction().sources[n];
    if (instruction().row().reads[n] == Field::none) return;
    const std::string name = register_text(source.low);
    // If two operands are one register, either may be wrong, or both.
    const auto with = [&](uint64_t value, Slip slip) {
      OperandWords operands = operands_of(instruction(), state_.registers);
      operands[n] = value;
      slip.operand = n;
      consider(state_.effect(instruction(), operands), slip);
      if (n != 0 || instruction().sources[1] != source ||
          instruction().row().reads[1] == Field::none)
        return;
      operands[1] = value;
      slip.either_operand = true;
      consider(state_.effect(instruction(), operands), slip);
    };
    for (size_t back = 1; back <= earlier_.size(); ++back) {
      const Earlier* const writer = &earlier_[earlier_.size() - back];
      const Decoded& other = reference_.instruction(writer->step);
      const std::string place = reference_.place(writer->step);
      if (back > 3 && source.low < reg::f0) break;
      if (other.is_destination(source)) {
        const uint64_t old = operands_of(instruction(), writer->before)[n];
        with(old,
             {step_, fmt::format("uses the value of {} from before {}, {:#x}", name, place, old),
              "", writer->step});
        if (other.loads) {
          with(writer->effect.address,
               {step_,
                fmt::format("gets the address of the load at {} for {}, and not the word", place,
                            name),
                "does it wait for the load, and is the word forwarded?", writer->step});
        }
        if (other.transfers()) {
          with(other.pc + (state_.delay_slot ? 4 : 8),
               {step_,
                fmt::format("gets PC + {} as the link of {}", state_.delay_slot ? 4 : 8, place),
                "is the link that is forwarded the one that is written?", writer->step});
        }
      } else if (source.low == reg::zero && writes_zero(other)) {
        with(static_cast<uint32_t>(writer->effect.result.value_or(0)),
             {step_, fmt::format("gets what {} wrote to {}", place, name),
              "is a write to register 0 forwarded?", writer->step});
      }
    }
    if (!written_[source.low] && source.low < reg::f0) {
      with(0, {step_,
               fmt::format("finds 0 in {}, where the model starts with {:#x}", name,
                           state_.registers[source.low]),
               fmt::format("is --reg {}=0 missing?", register_name(source.low).substr(1))});
    }
  }

  void try_meaning() {
    const std::string_view name = instruction().row().name;
    for (const auto& [one, other] : confusable) {
      if (instruction().op != one && (instruction().op != other || other == op("sw"))) continue;
      Decoded changed = instruction();
      changed.op = instruction().op == one ? other : one;
      consider(state_.effect(changed), {step_, fmt::format("acts as {}", changed.row().name),
                                        fmt::format("is {} told from it?", name)});
    }
    const auto has = [&](Field field) {
      return std::ranges::count(instruction().row().syntax, field) != 0;
    };
    if ((has(Field::simm) || has(Field::uimm) || has(Field::offset)) &&
        (instruction().immediate & 0x8000) != 0) {
      Decoded changed = instruction();
      changed.immediate ^= 0xffff0000;
      consider(state_.effect(changed), {step_,
                                        fmt::format("extends its constant with {}",
                                                    has(Field::uimm) ? "its sign" : "zeros"),
                                        fmt::format("is that of {} extended with {}?", name,
                                                    has(Field::uimm) ? "zeros" : "its sign")});
    }
    if (instruction().type == Type::load && !stored_.contains(right_.address & ~3U)) {
      consider({.result = 0},
               {step_, "loads 0 in place of the program's data", "does the core read data.txt?"});
    }
    if (instruction().transfers()) return;
    consider({},
             right_.overflows ? Slip{step_, "writes nothing because it overflows",
                                     "should it trap? Then give --overflow trap"}
             : in_taken_slot_
                 ? Slip{step_, "does nothing, in the delay slot of a branch or jump that is taken",
                        "does the core have delay slots?"}
                 : Slip{step_, "does nothing",
                        fmt::format("is {} decoded, and its write enabled?", name)});
  }

  void try_control() {
    if (!instruction().transfers()) return;
    Effect changed = right_;
    changed.target = right_.target ? std::nullopt : std::optional(instruction().immediate);
    consider(changed,
             {step_, right_.target ? "is not taken" : "is taken",
              fmt::format("is {} decoded{}?", instruction().row().name,
                          instruction().type == Type::branch ? ", and its condition right" : "")});
    for (const uint32_t offset : {4U, -4U}) {
      changed = right_;
      if (right_.target && wrong_.printed != nullptr) changed.target = *right_.target + offset;
      consider(
          changed,
          {step_, fmt::format("goes one instruction too {}", offset == 4 ? "far on" : "far back"),
           "which PC is its target worked out from?"});
    }
    if (instruction().dest != reg::none) {
      changed = right_;
      changed.result = state_.pc + (state_.delay_slot ? 4 : 8);
      consider(changed, {step_, fmt::format("links to PC + {}", state_.delay_slot ? 4 : 8),
                         fmt::format("is it PC + {}, as --delay-slot {} has it?",
                                     state_.delay_slot ? 8 : 4, state_.delay_slot ? "on" : "off")});
    }
    if (state_.delay_slot || !right_.target) return;
    Stepper slotted = state_;
    slotted.commit(instruction(), right_);
    slotted.next_pc = std::exchange(slotted.pc, state_.pc + 4);
    keep_if_it_fits(std::move(slotted), right_,
                    {step_, "lets the instruction behind it run",
                     "is that flushed? If it is a delay slot, give --delay-slot on"});
  }

  void consider(const Effect& effect, Slip slip) {
    if (effect.same_as(right_)) return;
    Stepper state = state_;
    state.commit(instruction(), effect);
    keep_if_it_fits(std::move(state), effect, std::move(slip));
  }

  // `state` is after the step that slipped, with `effect`.
  void keep_if_it_fits(Stepper state, Effect effect, Slip slip) {
    std::array<size_t, 2> next = matched_;
    const auto fits = [&](const Write& write) {
      if (!reference_.shown.has(write)) return true;
      const std::vector<Printed>& printed = comparison_.printed(write.store);
      size_t& ordinal = next[write.store ? 1 : 0];
      if (ordinal >= printed.size() || !same_write(write, printed[ordinal], reference_.shown))
        return false;
      ++ordinal;
      return true;
    };
    bool fitted = true;
    const Decoded* last = &instruction();
    for (size_t steps = 0; steps < steps_run_on; ++steps) {
      if (effect.stored) fitted = fits({0, last->pc, true, effect.address & ~3U, *effect.stored});
      if (fitted && effect.result && last->dest < reg::f0)
        fitted = fits({0, last->pc, false, last->dest, static_cast<uint32_t>(*effect.result)});
      if (!fitted || !reference_.program.image.word_at(state.pc)) break;
      last = &reference_.listing[reference_.listing.number_at(state.pc)].decoded;
      effect = state.effect(*last);
      if (effect.traps) break;
      state.commit(*last, effect);
    }
    const bool gives_all = fitted && next[0] == comparison_.printed(false).size() &&
                           next[1] == comparison_.printed(true).size();
    if (wrong_.printed != nullptr ? next[wrong_.store ? 1 : 0] <= wrong_.ordinal : !gives_all)
      return;
    slip.foretold = next[0] + next[1];
    slip.what = reference_.place(step_) + " " + slip.what;
    const auto same = std::ranges::find(slips_, slip.what, &Slip::what);
    if (same == slips_.end()) return slips_.push_back(std::move(slip));
    same->either_operand = true;
  }

  const Comparison& comparison_;
  const ModelRun& reference_;
  const WrongWrite& wrong_;
  std::vector<Slip> slips_;

  // Before this step.
  size_t step_ = 0;
  Stepper state_;
  std::bitset<reg::count> written_;
  std::set<uint32_t> stored_;
  std::array<size_t, 2> matched_{};
  std::vector<Earlier> earlier_;

  Effect right_;
  bool in_taken_slot_ = false;
};

}  // namespace

size_t step_of(const WrongWrite& wrong, const ModelRun& reference) {
  return wrong.position < reference.writes.size() ? reference.writes[wrong.position].step
                                                  : reference.steps.size() - 1;
}

std::vector<Slip> slips_that_fit(const Comparison& comparison, const WrongWrite& wrong) {
  return SlipFinder(comparison, wrong).find();
}

}  // namespace mipsoc
