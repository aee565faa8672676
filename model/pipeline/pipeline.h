// One clock cycle of the five-stage pipeline. Read pipeline.cpp beside the textbook's figure.
#pragma once

#include "model/cycle_counter.h"
#include "model/pipeline/cache_control.h"
#include "model/pipeline/hazard_unit.h"
#include "model/pipeline/pipeline_control.h"
#include "model/pipeline/stages.h"
#include "model/pipeline/traps.h"

namespace mipsoc {

// All that is worked out between two clock edges. In a frozen cycle only the first two are, and in
// one that takes a trap, nothing from `memory` to `hazards`.
struct Wires {
  IfId fetched;
  CacheWires caches;
  Trap trap;
  MemoryEffect memory;
  Forwarding to_ex;
  Values operands{};
  Forwarding to_id;
  Hazards hazards;
  Decisions decisions;
  Latches next;

  bool frozen() const { return caches.frozen != Stall::none; }
};

// From one clock edge up to the next.
void evaluate(CoreState& state, Connections& connections, Wires& wires);

// The edge that ends a cycle that is not frozen.
void clock_edge(CoreState& state, const MachineConfig& config, const Wires& wires);

// The part of that edge which ends WB's work, and counts the cycle.
void leave_wb(const MemWb& mem_wb, const Tally& tally, const MachineConfig& config,
              CoreState& state);

// Visits each branch or jump that is resolved in this cycle, the oldest first.
void for_each_resolved(const Wires& wires, const auto& visit) {
  for (const Stage stage : {stage_mem, stage_ex, stage_id}) {
    if (wires.decisions.resolved[stage]) visit(wires.next.in(stage_after(stage)));
  }
}

// A split register file is written in the first half of a cycle, and read in the second.
inline bool writes_before_reading(const MachineConfig& config) {
  return config.forwarding || config.regfile == Regfile::split;
}

// What the cycle counts as.
Tally tally_of(const InFlight& in_wb, const Trap& trap);

}  // namespace mipsoc
