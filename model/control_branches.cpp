// Control hazards: guessing in IF, resolving later, and flushing after a wrong guess.
#include "model/control_unit.h"

namespace mipsoc {

bool ControlUnit::resolves_in(Stage stage) const {
  const Slot& slot = stages_[stage];
  if (!slot.transfers() || slot.in_taken_slot) return false;
  return stage == stage_id + (slot.is(Type::jump) ? 0 : static_cast<int>(config_.branch_stage));
}

BranchPredictor::Entry ControlUnit::predictor_entry(const Slot& branch) const {
  return context_.predictor.entry_of(branch.pc, branch.immediate(), branch.is(Type::branch));
}

// Repeated in each cycle that the branch spends in IF, so the guess of the last one stands.
void ControlUnit::predict() {
  const bool guessed = if_.is(Type::branch) ? config_.predictor != Predictor::not_taken
                                            : if_.is(Type::jump) && config_.btb_entries > 0;
  if (!guessed || if_.in_taken_slot) return;
  if (config_.delay_slot) {
    // Fetch follows one guess at a time, so it goes straight on through a branch in a slot.
    const Slot delay_slot = context_.text.fetch(if_.pc + 4);
    if (!delay_slot.valid || delay_slot.transfers()) return;
  }

  signals_.guessed = predictor_entry(if_);
  if (if_.is(Type::branch) && config_.predictor == Predictor::stall) {
    if_.not_guessed = true;
  } else if (context_.predictor.learns()) {
    signals_.bits |= control::predict;
    if_.guessed_taken = status_.has(Event::guess_taken);
  } else {
    if_.guessed_taken = context_.predictor.guess_taken(signals_.guessed);
  }
  if (config_.delay_slot) return;
  if_.next_pc = if_.pc + 4;
  follow_guess(if_, if_);
}

void ControlUnit::follow_guess(const Slot& branch, Slot& last_before_target) const {
  if (branch.not_guessed) last_before_target.fetch_waits = true;
  if (branch.guessed_taken) last_before_target.next_pc = branch.immediate();
}

// The branch or jump is leaving `stage`.
void ControlUnit::resolve(Stage stage) {
  Slot& branch = stages_[stage];
  const bool learns = context_.predictor.learns();
  bool taken = true;
  if (branch.is(Type::jump)) {
    signals_.jump_in_id = predictor_entry(branch);
    if (learns) signals_.bits |= control::train_jump;
  } else {
    constexpr std::array signal = {control::resolve_in_id, control::resolve_in_ex,
                                   control::resolve_in_mem};
    signals_.bits |= signal.at(stage - stage_id);
    taken = status_.has(Event::taken) || status_.has(Event::jump);
  }
  const bool wrong = branch.not_guessed || branch.guessed_taken != taken;

  if (branch.is(Type::branch)) {
    signals_.trained = predictor_entry(branch);
    if (learns) signals_.bits |= control::train;
    branch.taken = taken;
    branch.mispredicted = wrong && config_.predictor != Predictor::stall;
  }

  const uint32_t target = branch.is(Type::jump_register) ? status_.target : branch.immediate();
  if (config_.delay_slot) {
    settle_delay_slot(stage, taken ? target : branch.pc + 8, taken, wrong);
  } else if (wrong) {
    redirect(stage, taken ? target : branch.pc + 4);
  }
}

// The delay slot stays, and only what is behind it can be on a wrong path.
void ControlUnit::settle_delay_slot(Stage branch_stage, uint32_t successor, bool taken,
                                    bool wrong) {
  auto stage = static_cast<Stage>(branch_stage - 1);
  while (stage != stage_if && !stages_[stage].valid) stage = static_cast<Stage>(stage - 1);
  Slot& slot = stages_[stage];
  // If the text ends where the slot should be, so does the program.
  if (!slot.valid || (!taken && !wrong)) return;

  slot.next_pc = successor;
  slot.fetch_waits = false;
  if (taken) slot.in_taken_slot = true;
  // A syscall that has left ID has emptied the pipeline already, and resumes at its next_pc.
  const bool drained = stage == stage_ex && slot.is(Type::system);
  if (wrong && stage != stage_if && !drained) redirect(stage, successor);
}

void ControlUnit::redirect(Stage oldest_kept, uint32_t target) {
  flush(oldest_kept, Stall::control);
  redirect_ = target;
}

// Turns the younger stages into bubbles, which stops fetch.
void ControlUnit::flush(Stage oldest_kept, Stall cause) {
  for (size_t stage = stage_if; stage < oldest_kept; ++stage) {
    stages_[stage] = Slot::make_bubble(cause);
    record_.stages[stage].flush = cause;
  }
  redirect_.reset();
}

}  // namespace mipsoc
