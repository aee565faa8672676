// Decides whether the instruction in ID must wait for an operand. It sees register numbers alone,
// so timing never depends on a value.
#pragma once

#include <optional>

#include "model/machine_config.h"
#include "model/slot.h"

namespace mipsoc {

// The stall table of docs/timing.md: the cycles lost right behind the writer.
inline unsigned stalls_behind(const Slot& writer, const Slot& reader, const MachineConfig& config) {
  if (!config.forwarding) return config.regfile == Regfile::plain ? 3 : 2;
  const bool needed_in_id = reader.transfers() && config.branch_stage == BranchStage::id &&
                            config.branch_bypass == BranchBypass::latch;
  return (writer.loads() ? 1 : 0) + (needed_in_id ? 1 : 0);
}

// A store's data can arrive a stage later than other operands.
inline bool can_wait_for(const Slot& reader, size_t operand, const MachineConfig& config) {
  return !(operand == 1 && reader.is(Type::store) && config.forwarding && config.load_store_bypass);
}

inline bool overlap(Field a, uint32_t a_word, Field b, uint32_t b_word) {
  const Reg first = register_in(a_word, a), second = register_in(b_word, b);
  if (first == reg::zero || second == reg::zero) return false;
  return is_pair(a) || is_pair(b) ? first / 2 == second / 2 : first == second;
}

// The first of the reader's operands that the writer produces, and that it can wait for.
inline std::optional<size_t> dependence(const Slot& reader, const Slot& writer,
                                        const MachineConfig& config) {
  for (size_t n = 0; n < reader.row().reads.size(); ++n) {
    if (!can_wait_for(reader, n, config)) continue;
    for (const Field written : writer.row().writes) {
      if (overlap(reader.row().reads[n], reader.word, written, writer.word)) return n;
    }
  }
  return std::nullopt;
}

// `distance` is how many stages the writer is ahead: 1 in EX, 2 in MEM, 3 in WB.
inline bool data_hazard(const Slot& reader, const Slot& writer, unsigned distance,
                        const MachineConfig& config) {
  return distance <= stalls_behind(writer, reader, config) && dependence(reader, writer, config);
}

}  // namespace mipsoc
