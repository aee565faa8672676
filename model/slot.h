// What a pipeline stage holds: an instruction and what has happened to it, or a bubble.
#pragma once

#include "model/cp0.h"
#include "model/isa/encoding.h"
#include "model/statistics.h"

namespace mipsoc {

struct Slot {
  uint32_t pc = 0;  // in IF, also the address where no instruction stands
  uint32_t word = 0;
  uint32_t next_pc = 0;          // what is fetched behind it
  uint32_t interrupt_lines = 0;  // if that is its exception

  bool valid = false;
  Stall bubble = Stall::none;  // why it is not
  Op op = op_nop;
  Exception exception = Exception::none;
  bool write_cancelled = false;
  uint8_t stale_operands = 0;  // a bit for each that ID read too early

  // Of a branch or jump.
  bool guessed_taken = false;
  bool not_guessed = false;
  bool taken = false;
  bool mispredicted = false;

  bool fetch_waits = false;  // behind it, for a branch that was not guessed
  bool in_delay_slot = false;
  bool in_taken_slot = false;        // then a branch does not count: the first of the two wins
  std::array<uint8_t, 3> padding{};  // spelled out, because slots are hashed as bytes

  static constexpr Op op_nop = mipsoc::op("nop");
  static constexpr Slot make_bubble(Stall cause) { return {.bubble = cause}; }

  const Instruction& row() const { return instruction_table[op]; }
  uint32_t immediate() const { return mipsoc::immediate(row(), word, pc); }  // or a target address

  // An instruction with an exception does nothing more, and carries it on to WB.
  bool acts() const { return valid && exception == Exception::none; }
  bool is(Type type) const { return acts() && row().type == type; }
  bool transfers() const { return is(Type::branch) || is(Type::jump) || is(Type::jump_register); }

  // Its result is known only at the end of MEM.
  bool loads() const {
    return row().type == Type::load ||
           (row().type == Type::store && row().writes[0] != Field::none);
  }

  // The register that takes the result's low word, and the pair that takes all of it.
  Reg dest() const { return written(false); }
  Reg dest_pair() const { return written(true); }

 private:
  Reg written(bool pair) const {
    if (!acts() || write_cancelled) return reg::none;
    for (const Field field : row().writes) {
      const Reg r = register_in(word, field);
      if (r != reg::zero && is_pair(field) == pair) return r;
    }
    return reg::none;
  }
};

}  // namespace mipsoc
