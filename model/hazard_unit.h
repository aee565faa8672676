// Decides whether the instruction in ID must wait for an operand.
#pragma once

#include "model/latches.h"
#include "model/machine_config.h"

namespace mipsoc {

// The stall table of docs/timing.md: cycles lost right behind {an ALU result, a load}.
constexpr std::array<uint8_t, 2> stalls_behind_writer(bool resolved_in_id,
                                                      const MachineConfig& config) {
  if (!config.forwarding && config.regfile == Regfile::plain) return {3, 3};
  if (!config.forwarding) return {2, 2};
  if (resolved_in_id && config.branch_bypass == BranchBypass::latch) return {1, 2};
  return {0, 1};
}

// `distance` is how many stages the writer is ahead: 1 in EX, 2 in MEM, 3 in WB.
inline bool too_close(const Slot& reader, const Slot& writer, unsigned distance) {
  return distance <= reader.waits[writer.loads ? 1 : 0];
}

inline bool depends(const Slot& reader, const Slot& writer) {
  return reader.reads.overlaps(writer.writes);
}

inline bool load_use_hazard(const Latches& latches) {
  const Slot& ex = *latches.id_ex.slot;
  return ex.loads && depends(*latches.if_id.slot, ex);
}

inline bool data_hazard(const Latches& latches) {
  const Slot& id = *latches.if_id.slot;
  if (!id.has(control::reads_early)) return load_use_hazard(latches);
  const auto blocks = [&id](const Slot* writer, unsigned distance) {
    return too_close(id, *writer, distance) && depends(id, *writer);
  };
  return blocks(latches.id_ex.slot, 1) || blocks(latches.ex_mem.slot, 2) ||
         blocks(latches.mem_wb.slot, 3);
}

}  // namespace mipsoc
