// The program's text, decoded once before the run.
#pragma once

#include <bit>
#include <span>
#include <vector>

#include "model/isa/text_block.h"
#include "model/machine_config.h"
#include "model/slot.h"

namespace mipsoc {

class InstructionMemory {
 public:
  InstructionMemory(std::span<const TextBlock> text, const MachineConfig& config);
  InstructionMemory(const InstructionMemory&) = delete;  // slots point at each other
  InstructionMemory& operator=(const InstructionMemory&) = delete;

  // Where no instruction stands, this is an empty bubble that remembers the address.
  const Slot* at(uint32_t pc) {
    const Slot* slot = largest_.find(pc);
    return slot != nullptr ? slot : search(pc);
  }

  // The same, but null where no instruction stands.
  const Slot* find(uint32_t pc) const;

 private:
  struct Block {
    uint32_t base = 0;
    uint32_t count = 0;
    const Slot* slots = nullptr;

    const Slot* find(uint32_t pc) const {
      const uint32_t index = std::rotr(pc - base, 2);  // a misaligned pc lands far out of range
      return index < count ? slots + index : nullptr;
    }
  };

  const Slot* search(uint32_t pc);

  Block largest_;
  std::vector<Block> blocks_;
  std::vector<Slot> slots_;
  Slot nowhere_;
};

}  // namespace mipsoc
