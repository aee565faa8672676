// Decides what the latches take at the clock edge. A stall holds the younger ones and sends a
// bubble ahead; a wrong guess or a trap flushes them. It never sees a value.
#pragma once

#include "model/machine_config.h"
#include "model/pipeline/traps.h"

namespace mipsoc {

// What it decided, besides the latches.
struct Decisions {
  StallEvent stall;  // unless a flush made it pointless
  FlushEvent flush;
  Stage youngest_kept = stage_if;  // the stages before this one are flushed

  // The branch or jump that is leaving this stage was resolved.
  std::array<bool, stage_count> resolved{};

  bool operator==(const Decisions&) const = default;
};

// `fetched` is IF's output. `next` comes with the other stages', and leaves as what the latches
// will hold. EX keeps `operands` if it is not done.
void control(const Latches& now, const InFlight& fetched, const StallEvent& stall,
             const Values& operands, const MachineConfig& config, Decisions& decisions,
             Latches& next);

// The same for a cycle in which WB takes a trap, and no other stage acts.
void restart(const Latches& now, const InFlight& fetched, const Trap& trap, Decisions& decisions,
             Latches& next);

// After either. Fetch resumes behind a trap once nothing is in flight. If the run is `ending`
// instead, its last cycles are drain stalls.
void wait_for_units(bool ending, Latches& next);

}  // namespace mipsoc
