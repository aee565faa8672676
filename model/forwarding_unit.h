// The multiplexers that choose between the register file and a result still in the pipeline.
//
// The textbook reads registers in ID and overrides them in EX. Here a stage reads an operand when
// it uses it, which gives the same value for less work. WB writes first in each cycle, so the
// register file stands for the MEM/WB path. The one case in which ID's earlier read would differ,
// a hazard with interlocks off, is in stale_operands.h.
#pragma once

#include "model/slot.h"

namespace mipsoc {

inline bool produces(const Slot& writer, Reg r) {
  return r == writer.dest || (r & ~1) == writer.dest_pair;
}

// The part of a result that goes to `r`.
inline uint32_t part_for(const Slot& writer, uint64_t result, Reg r) {
  return static_cast<uint32_t>(r == writer.dest_pair + 1 ? result >> 32 : result);
}

// The last input of every multiplexer.
struct FromRegisterFile {
  const RegisterFile& registers;

  uint32_t general(Reg r) const { return registers[r]; }
  uint32_t word(Reg r) const { return registers[r]; }
  uint64_t pair(Reg even) const { return registers.pair(even); }
};

// One forwarding path: the result of `writer` wins over anything `Older`.
template <class Older>
struct Forward {
  const Slot* writer;
  uint64_t result;
  Older older;

  // A general register is never half of a pair, which spares a comparison.
  uint32_t general(Reg r) const {
    const uint32_t value = older.general(r);
    return r == writer->dest ? static_cast<uint32_t>(result) : value;
  }

  uint32_t word(Reg r) const {
    return produces(*writer, r) ? part_for(*writer, result, r) : older.word(r);
  }

  uint64_t pair(Reg even) const {
    if (even == writer->dest_pair) return result;
    if (even != (writer->dest & ~1)) return older.pair(even);
    return word(even) | uint64_t{word(even + 1)} << 32;
  }
};

using ExForwarding = Forward<FromRegisterFile>;  // from MEM
using IdForwarding = Forward<ExForwarding>;      // from EX, then from MEM

// The operands of one instruction, in the order of its row's `reads` column.
template <class Forwarding>
struct Operands {
  const Slot& slot;
  Forwarding from;

  uint32_t a() const { return from.general(slot.source[0]); }
  uint32_t b() const { return from.general(slot.source[1]); }
  uint32_t c() const { return from.general(slot.source[2]); }
  int32_t signed_a() const { return static_cast<int32_t>(a()); }
  int32_t signed_b() const { return static_cast<int32_t>(b()); }
  uint32_t imm() const { return slot.immediate; }
  int32_t signed_imm() const { return static_cast<int32_t>(imm()); }

  // Operand `n`, from a register of any kind.
  uint32_t word(size_t n) const { return from.word(slot.source[n]); }
  uint64_t pair(size_t n) const { return from.pair(slot.source[n]); }
};

}  // namespace mipsoc
