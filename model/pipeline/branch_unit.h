// Whether a branch or jump is taken, and where to.
#pragma once

#include "model/machine_config.h"
#include "model/pipeline/in_flight.h"
#include "model/pipeline/operands.h"

namespace mipsoc {

inline uint32_t link_address(const Decoded& call, const MachineConfig& config) {
  return call.pc + (config.delay_slot ? 8 : 4);
}

// `j` and `jal` have no operands, so ID settles them whatever the machine.
inline Stage resolving_stage(const Decoded& branch, const MachineConfig& config) {
  if (branch.type == Type::jump || config.branch_stage == BranchStage::id) return stage_id;
  return config.branch_stage == BranchStage::ex ? stage_ex : stage_mem;
}

inline bool branch_taken(Op code, const Operands& in) {
  // clang-format off
  switch (code) {
    case op("beq"):  case op("beql"):  return in.a() == in.b();
    case op("bne"):  case op("bnel"):  return in.a() != in.b();
    case op("blez"): case op("blezl"): return in.signed_a() <= 0;
    case op("bgtz"): case op("bgtzl"): return in.signed_a() > 0;
    case op("bc1f"): case op("bc1fl"): return in.a() == 0;
    case op("bc1t"): case op("bc1tl"): return in.a() != 0;
    case op("bltz"): case op("bltzl"): case op("bltzal"): case op("bltzall"): return in.signed_a() < 0;
    case op("bgez"): case op("bgezl"): case op("bgezal"): case op("bgezall"): return in.signed_a() >= 0;
    default: return true;  // a jump
  }
  // clang-format on
}

// A branch-likely that is not taken flushes its delay slot, as if that had been a wrong guess.
inline bool keeps_delay_slot(const InFlight& branch, const MachineConfig& config) {
  return config.delay_slot && (branch.taken || !branch.row().likely);
}

// The comparator. It finds where the branch goes, and whether fetch went there.
inline void compare(InFlight& branch, const Operands& in, const MachineConfig& config) {
  uint32_t target = branch.immediate;
  if (branch.type == Type::jump_register) {
    // MARS writes the link first, so `jalr r, r` jumps to it.
    target = branch.dest == branch.sources[0].low ? in.link : in.a();
  }
  branch.taken = branch_taken(branch.op, in);
  branch.wrong = branch.taken ? branch.guess != Guess::taken || branch.target != target
                              : branch.guess != Guess::not_taken;
  if (config.delay_slot && !keeps_delay_slot(branch, config)) branch.wrong = true;
  const bool predicted = branch.type == Type::branch ? config.predictor != Predictor::stall
                                                     : branch.guess == Guess::taken;
  branch.mispredicted = branch.wrong && predicted;
  branch.target = target;
}

}  // namespace mipsoc
