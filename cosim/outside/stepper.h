// One instruction at a time, with the pipeline's own ALU and no timing. It answers "what if": what
// a random instruction would do, or what follows if a core gets one operand wrong.
#pragma once

#include <map>

#include "model/isa/decoded.h"
#include "model/isa/image.h"

namespace mipsoc {

using OperandWords = std::array<uint64_t, 3>;

OperandWords operands_of(const Decoded& instruction, const RegisterFile& registers);

inline bool writes_zero(const Decoded& instruction) {
  return instruction.row().writes[0] != Field::none && instruction.dest == reg::none &&
         instruction.dest_pair == reg::none;
}

struct Effect {
  std::optional<uint64_t> result = {};  // for its destination
  std::optional<uint32_t> stored = {};  // the whole word at `address`
  std::optional<uint32_t> target = {};  // of a branch or jump that is taken
  uint32_t address = 0;                 // of a load or store
  bool overflows = false;
  bool traps = false;  // for any other reason, or is beyond this, as a syscall is

  // Whether anything that comes later could tell them apart.
  bool same_as(const Effect& other) const {
    return result == other.result && stored == other.stored && target == other.target &&
           (!stored || address / 4 == other.address / 4);
  }
};

struct Stepper {
  Stepper(const MemoryMap& memory_map, bool has_delay_slot)
      : data(memory_map.data), delay_slot(has_delay_slot), pc(memory_map.text.base) {}

  Effect effect(const Decoded& instruction, const OperandWords& operands) const;
  Effect effect(const Decoded& instruction) const {
    return effect(instruction, operands_of(instruction, registers));
  }
  void commit(const Decoded& instruction, const Effect& effect);

  uint32_t word_at(uint32_t address) const;

  AddressRange data;
  bool delay_slot;
  uint32_t pc;
  uint32_t next_pc = pc + 4;
  RegisterFile registers;
  std::map<uint32_t, uint32_t> memory;  // the words that have a value
};

}  // namespace mipsoc
