// The shape of a few lines of a random program: where control goes, and nothing else. Control
// enters at the first, and leaves behind the last.
#pragma once

#include "cosim/dice.h"
#include "cosim/outside/sketch.h"

namespace mipsoc {

// A line that is yet to be chosen. One register at a time is the carrier, which holds where a jr or
// jalr will go.
struct Gap {
  enum class Role : uint8_t {
    plain,    // any but a branch or jump
    value,    // makes one afresh, since and, slt and the like wear values down to 0
    base,     // makes the high half of an address in the data
    to_zero,  // computes something for $0
    hi_lo_writer,
    hi_lo_reader,
    store,
    load,
    branch,  // or jump, taken or not
    taken,
    call,  // it is taken, and its link is the carrier
    high,
    low,   // load the carrier with the halves of the target's address
    copy,  // to another register, which is then the carrier
    put,
    get,            // the same, through memory, HI or LO
    jump_register,  // through the carrier
    call_register
  };

  Role role = Role::plain;
  size_t target = 0;  // counted from the first of these lines
};

std::vector<Gap> random_outline(const Repertoire& core, Dice& dice);

// The core's instructions that might fill it.
std::vector<Op> ops_for(Gap::Role role, const Repertoire& core);

}  // namespace mipsoc
