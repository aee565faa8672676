// Control hazards: guessing in IF, resolving later, and flushing after a wrong guess.
#pragma once

#include "model/pipeline.h"

namespace mipsoc {

// Repeated in each cycle that the branch spends in IF, so the guess of the last one stands.
template <class Probe>
void Pipeline<Probe>::predict() {
  const uint32_t guess = s_.predictor.guess(*pc);
  if (guess == (pc->signals & (control::guessed_taken | control::not_guessed))) return;
  Slot& branch = amend(pc);
  branch.signals = (branch.signals & ~control::guessed_taken) | guess;
  if (!branch.has(control::has_delay_slot | control::in_delay_slot)) {
    branch.next = guessed_path(branch, nullptr);
  }
}

// A branch is leaving ID, so IF holds its delay slot, and the guess applies behind that.
template <class Probe>
void Pipeline<Probe>::enter_delay_slot() {
  if (!pc->is_instruction() || !if_id.slot->has(control::resolve)) return;
  Slot& slot = amend(pc);
  slot.signals |= control::in_delay_slot;
  slot.next = guessed_path(*if_id.slot, slot.next);
}

template <class Probe>
const Slot* Pipeline<Probe>::guessed_path(const Slot& branch, const Slot* straight_on) {
  if (branch.has(control::not_guessed)) return control_bubble;
  if (branch.has(control::guessed_taken)) return s_.text.at(branch.immediate);
  return straight_on != nullptr ? straight_on : s_.text.at(branch.pc + 4);
}

// The branch or jump is leaving `stage`, and its outcome is known.
template <class Probe>
template <Stage stage>
void Pipeline<Probe>::resolve(const Slot*& branch, BranchOutcome outcome) {
  s_.predictor.train(*branch, outcome.taken);
  const bool wrong =
      branch->has(control::not_guessed) || branch->has(control::guessed_taken) != outcome.taken;

  if (branch->type == Type::branch && (outcome.taken || wrong)) {
    const bool mispredicted = wrong && s_.config.predictor != Predictor::stall;
    const Tally if_taken = mispredicted ? Tally::taken_mispredicted : Tally::taken;
    const Tally if_not = mispredicted ? Tally::not_taken_mispredicted : Tally::not_taken;
    amend(branch).tally = outcome.taken ? if_taken : if_not;
  }

  if (!branch->has(control::has_delay_slot)) [[likely]] {
    if (wrong) redirect<stage>(outcome.taken ? outcome.target : branch->pc + 4);
  } else if (stage == stage_mem && id_ex.slot->is_instruction()) {
    settle_delay_slot<stage_ex>(id_ex.slot, *branch, outcome, wrong);
  } else if (stage != stage_id && if_id.slot->is_instruction()) {
    settle_delay_slot<stage_id>(if_id.slot, *branch, outcome, wrong);
  } else if (pc->is_instruction()) {
    settle_delay_slot<stage_if>(pc, *branch, outcome, wrong);
  }  // else the text ends where the slot should be, and so does the program
}

// The delay slot is in `stage`. It stays, and only what is behind it can be on a wrong path.
template <class Probe>
template <Stage stage>
void Pipeline<Probe>::settle_delay_slot(const Slot*& slot, const Slot& branch,
                                        BranchOutcome outcome, bool wrong) {
  if (!outcome.taken && !wrong) return;
  const uint32_t successor = outcome.taken ? outcome.target : branch.pc + 8;
  Slot& settled = amend(slot);
  settled.next = s_.text.at(successor);
  if (outcome.taken) {
    // Of two taken branches in a row, the first wins.
    settled.signals &= ~(control::resolve | control::predict | control::call);
    settled.signals |= control::in_taken_slot;
    settled.tally = Tally::instruction;
  }
  // A syscall that has left ID has emptied the pipeline already, and resumes at its `next`.
  const bool drained = stage == stage_ex && settled.has(control::drain);
  if constexpr (stage != stage_if) {
    if (wrong && !drained) redirect<stage>(successor);
  }
}

template <class Probe>
template <Stage stage>
void Pipeline<Probe>::redirect(uint32_t target) {
  flush<stage>(control_bubble);
  s_.redirect.next = s_.text.at(target);
  pc = &s_.redirect;
}

// Turns everything behind `stage` into bubbles, which stops fetch.
template <class Probe>
template <Stage stage>
void Pipeline<Probe>::flush(const Slot* bubble) {
  probe_.flush(stage, static_cast<Stall>(bubble->tally));
  if (stage > stage_mem) ex_mem = {bubble, 0};
  if (stage > stage_ex) id_ex = {bubble};
  if (stage > stage_id) if_id = {bubble};
  pc = bubble;
}

}  // namespace mipsoc
