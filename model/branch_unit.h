// Whether a branch or jump is taken, and where to.
#pragma once

#include "model/forwarding_unit.h"

namespace mipsoc {

struct BranchOutcome {
  bool taken = false;
  uint32_t target = 0;
};

inline uint32_t link_address(const Slot& slot) {
  return slot.pc + (slot.has(control::has_delay_slot) ? 8 : 4);
}

template <class Forwarding>
uint32_t register_target(const Operands<Forwarding>& in) {
  // MARS writes the link first, so `jalr r, r` jumps to it.
  const bool overwritten = in.slot.dest == register_in(in.slot.word, Field::rs);
  return overwritten ? link_address(in.slot) : in.a();
}

template <class Forwarding>
bool branch_taken(const Operands<Forwarding>& in) {
  switch (in.slot.op) {
    case op("beq"): return in.a() == in.b();
    case op("bne"): return in.a() != in.b();
    case op("blez"): return in.signed_a() <= 0;
    case op("bgtz"): return in.signed_a() > 0;
    case op("bltz"):
    case op("bltzal"): return in.signed_a() < 0;
    case op("bgez"):
    case op("bgezal"): return in.signed_a() >= 0;
    case op("bc1f"): return in.word(0) == 0;
    case op("bc1t"): return in.word(0) != 0;
    default: return true;
  }
}

template <class Forwarding>
BranchOutcome branch_outcome(const Operands<Forwarding>& in) {
  if (in.slot.type == Type::jump_register) return {true, register_target(in)};
  return {branch_taken(in), in.imm()};
}

}  // namespace mipsoc
