#include "model/instruction_memory.h"

#include <algorithm>

#include "model/decoder.h"

namespace mipsoc {

InstructionMemory::InstructionMemory(std::span<const TextBlock> text, const MachineConfig& config) {
  size_t total = 0;
  for (const TextBlock& block : text) total += block.words.size() + 1;
  slots_.reserve(total);

  for (const TextBlock& block : text) {
    const size_t first = slots_.size();
    uint32_t pc = block.base;
    for (const uint32_t word : block.words) {
      slots_.push_back(decode(word, pc, config));
      pc += 4;
    }
    Slot& past_the_end = slots_.emplace_back();
    past_the_end.pc = pc;
    past_the_end.next = &past_the_end;

    for (Slot* slot = &slots_[first]; slot != &past_the_end; ++slot) {
      slot->next = slot + 1;
      // Fetch follows one guess at a time, so it goes straight on through a branch in a slot.
      const bool odd_slot = slot->next->has(control::resolve | control::bubble);
      if (config.delay_slot && odd_slot) slot->signals &= ~control::predict;
    }
    blocks_.push_back({block.base, static_cast<uint32_t>(block.words.size()), &slots_[first]});
    if (blocks_.back().count > largest_.count) largest_ = blocks_.back();
  }
  nowhere_.next = &nowhere_;
}

const Slot* InstructionMemory::find(uint32_t pc) const {
  const auto after = std::partition_point(blocks_.begin(), blocks_.end(),
                                          [pc](const Block& block) { return block.base <= pc; });
  return after == blocks_.begin() ? nullptr : std::prev(after)->find(pc);
}

const Slot* InstructionMemory::search(uint32_t pc) {
  if (const Slot* slot = find(pc)) return slot;
  nowhere_.pc = pc;
  return &nowhere_;
}

}  // namespace mipsoc
