#include "model/pipeline/pipeline_control.h"

#include <algorithm>

#include "model/pipeline/branch_unit.h"
#include "model/pipeline/hazard_unit.h"
#include "model/pipeline/long_operations.h"

namespace mipsoc {
namespace {

InstructionId id_after(const Pc& pc, const InFlight& fetched) {
  return fetched.valid ? pc.id + 1 : pc.id;
}

void flush_units(LongOperations& units, InstructionId youngest_kept) {
  std::erase_if(units, [&](const LongOperation& operation) {
    return operation.instruction.id > youngest_kept;
  });
}

class Control {
 public:
  Control(const Latches& now, const InFlight& fetched, const MachineConfig& config,
          Decisions& decisions, Latches& next)
      : now_(now), fetched_(fetched), config_(config), decisions_(decisions), next_(next) {}

  // Older instructions go first, and so overrule the younger.
  void decide(const StallEvent& stall, const Values& operands) {
    decisions_ = {};
    next_.units = now_.units;
    advance_units(next_.units, next_.ex_mem);
    stall.hazard == Hazard::none || slot_is_flushed(stall) ? advance_pc() : hold(stall, operands);

    resolve_if_due(stage_mem);
    if (leaves(stage_ex)) resolve_if_due(stage_ex);
    if (leaves(stage_id)) leave_id();
  }

 private:
  bool leaves(Stage stage) const {
    return stage >= first_moving_ && stage >= decisions_.youngest_kept;
  }

  // A branch does not wait for a delay slot that the branch ahead of it removes in this cycle.
  bool slot_is_flushed(const StallEvent& stall) const {
    const InFlight& ahead = next_.ex_mem.instruction;
    return stall.hazard == Hazard::fetch && stall.waiter != fetched_.id && ahead.steers() &&
           resolving_stage(ahead, config_) == stage_ex && ahead.wrong;
  }

  // Where no instruction stands, or while fetch is stopped, the PC waits for a redirect.
  void advance_pc() {
    next_.if_id.instruction = fetched_;
    next_.pc = now_.pc;
    if (!fetched_.valid) return;
    fetch_from(now_.pc.address + 4);
    if (!config_.delay_slot) follow_guess(fetched_);
  }

  void fetch_from(uint32_t address) { next_.pc.go_to(address, id_after(now_.pc, fetched_)); }

  void follow_guess(const InFlight& branch) {
    if (branch.guess == Guess::taken) fetch_from(branch.target);
    if (branch.guess == Guess::none) next_.pc.kept.become_bubble(branch, Stall::control);
  }

  // The textbook's PCWrite and IF/IDWrite go low, and a bubble goes on in the waiter's place.
  void hold(const StallEvent& stall, const Values& operands) {
    const Stage waiting = stall.hazard == Hazard::busy                    ? stage_ex
                          : fetched_.valid && stall.waiter == fetched_.id ? stage_if
                                                                          : stage_id;
    next_.pc = now_.pc;
    if (fetched_.valid) {
      next_.pc.kept.start(&fetched_, fetched_.id);  // it is guessed anew as it leaves
      next_.pc.accessed = now_.pc.accessed || !memory_port_taken(now_, config_);
    }
    if (waiting >= stage_id) {
      next_.if_id = now_.if_id;
      next_.if_id.instruction.held_in_id = now_.if_id.instruction.valid;
    }
    if (waiting >= stage_ex) {
      next_.id_ex.instruction = now_.id_ex.instruction;
      next_.id_ex.read = operands;
      next_.id_ex.cycles_done = now_.id_ex.cycles_done + 1;
    }

    const InFlight& waiter = waiting == stage_if ? fetched_ : now_.in(waiting);
    next_.in(stage_after(waiting)).become_bubble(waiter, stall.cause, stall.hazard);
    decisions_.stall = stall;
    first_moving_ = stage_after(waiting);
  }

  void leave_id() {
    InFlight& instruction = next_.id_ex.instruction;
    InFlight& behind = next_.if_id.instruction;
    if (config_.delay_slot && instruction.steers() && behind.valid) {
      behind.in_delay_slot = true;
      follow_guess(instruction);  // which applies behind the delay slot
    }
    resolve_if_due(stage_id);
    if (instruction.stand_in) issue(next_.units, instruction, config_);
    if (instruction.is(Type::system)) {
      flush_behind(stage_ex, instruction, Stall::trap);
      fetch_from(instruction.next_pc);
      next_.pc.kept.become_bubble(instruction, Stall::trap);
    }
  }

  void resolve_if_due(Stage stage) {
    const InFlight& branch = next_.in(stage_after(stage));
    if (!branch.steers() || resolving_stage(branch, config_) != stage) return;
    decisions_.resolved[stage] = true;
    const uint32_t successor = branch.taken ? branch.target : link_address(branch, config_);
    if (keeps_delay_slot(branch, config_)) return settle_delay_slot(stage, successor);
    if (branch.wrong) redirect(stage_after(stage), branch, successor);
  }

  // The delay slot stays, and only what is behind it can be on a wrong path.
  void settle_delay_slot(Stage stage, uint32_t successor) {
    const InFlight& branch = next_.in(stage_after(stage));
    Stage place = stage;
    while (place != stage_id && !next_.in(place).valid) place = stage_before(place);
    InFlight& delay_slot = next_.in(place);
    if (!delay_slot.valid) return;  // the text ends there, and so does the program

    delay_slot.in_taken_slot = branch.taken;
    if (delay_slot.type == Type::system) delay_slot.next_pc = successor;
    // A syscall that left ID in an earlier cycle has emptied the pipeline already.
    const bool drained = place == stage_mem && delay_slot.is(Type::system);
    if (branch.wrong && !drained) redirect(place, branch, successor);
  }

  void redirect(Stage kept, const InFlight& branch, uint32_t target) {
    flush_behind(kept, branch, Stall::control);
    fetch_from(target);
  }

  // `kept` is where the youngest instruction that stays will be in the next cycle.
  void flush_behind(Stage kept, const InFlight& culprit, Stall cause) {
    for (Stage stage = stage_id; stage < kept; stage = stage_after(stage)) {
      next_.in(stage).become_bubble(culprit, cause);
    }
    if (kept > stage_ex) next_.id_ex.cycles_done = 0;
    flush_units(next_.units, next_.in(kept).id);

    decisions_.youngest_kept = kept > first_moving_ ? stage_before(kept) : kept;
    if (decisions_.youngest_kept != stage_if) decisions_.flush = {cause, culprit.id};
    if (decisions_.youngest_kept >= first_moving_) decisions_.stall = {};
  }

  const Latches& now_;
  const InFlight& fetched_;
  const MachineConfig& config_;
  Decisions& decisions_;
  Latches& next_;
  Stage first_moving_ = stage_if;  // a stall holds the stages before it
};

}  // namespace

void control(const Latches& now, const InFlight& fetched, const StallEvent& stall,
             const Values& operands, const MachineConfig& config, Decisions& decisions,
             Latches& next) {
  Control(now, fetched, config, decisions, next).decide(stall, operands);
}

void restart(const Latches& now, const InFlight& fetched, const Trap& trap, Decisions& decisions,
             Latches& next) {
  const InFlight& culprit = now.mem_wb.instruction;
  next.pc.go_to(trap.resume, id_after(now.pc, fetched));
  for (Stage stage = stage_if; stage < stage_count; stage = stage_after(stage)) {
    next.in(stage).become_bubble(culprit, Stall::trap);
  }
  next.id_ex.cycles_done = 0;
  next.units = now.units;
  flush_units(next.units, culprit.id);
  advance_units(next.units, next.ex_mem);

  decisions = {};
  if (trap.exception == Exception::none) return;
  decisions.flush = {Stall::trap, culprit.id};
  decisions.youngest_kept = stage_wb;
}

void wait_for_units(bool ending, Latches& next) {
  if (ending && !next.units.empty()) {
    const auto last = std::ranges::min_element(next.units.rbegin(), next.units.rend(), {},
                                               &LongOperation::distance);
    next.mem_wb.instruction.become_bubble(last->instruction, Stall::structural, Hazard::drain);
  }
  if (ending || next.pc.kept.bubble != Stall::trap || !next.units.empty()) return;
  if (!next.in(stage_ex).valid && !next.in(stage_mem).valid && !next.in(stage_wb).valid)
    next.pc.kept = nothing_in_flight;
}

}  // namespace mipsoc
