// For a listener that only counts. The model can tell it what happened without making a record of
// each cycle, which is many times faster.
#pragma once

#include "model/cycle_record.h"

namespace mipsoc {

// What a cycle that is not frozen counts as: the instruction or the bubble that reaches WB.
struct Tally {
  uint32_t pc = 0;      // of the instruction, or of the one that caused the bubble
  uint32_t callee = 0;  // of a jalr
  bool retired = false;
  Stall stall = Stall::none;  // if it did not
  Hazard hazard = Hazard::none;
  bool branch = false;
  bool taken = false;
  bool mispredicted = false;  // the model says so of a return too

  void add_to(Statistics& counters, uint64_t times) const {
    (retired ? counters.instructions : counters.stalls_by_cause[static_cast<size_t>(stall)]) +=
        times;
    if (hazard != Hazard::none) counters.stalls_by_hazard[static_cast<size_t>(hazard)] += times;
    if (!branch) return;
    counters.branches.total += times;
    if (taken) counters.branches.taken += times;
    if (mispredicted) counters.branches.mispredicted += times;
  }
};

class CycleCounter {
 public:
  virtual ~CycleCounter() = default;

  // Tallies come in no order, but all have come by the end of each Core::run.
  virtual void count_cycles(const Tally& tally, uint64_t cycles) = 0;
  virtual void count_freeze(Stall cache, uint32_t pc, uint32_t cycles) = 0;

  // Each cache's accesses come in order. Of the hits to one block between two misses, all but one
  // may be left out, so long as the blocks keep the order of their last use. `frozen` cycles
  // take the place of a count_freeze().
  virtual void count_fetch(const CacheAccess& access) = 0;
  virtual void count_access(uint32_t pc, const CacheAccess& access, uint32_t frozen) = 0;

  // The same, from a whole record.
  void count(const CycleRecord& record) {
    if (record.icache.event != CacheEvent::none) count_fetch(record.icache);
    if (record.dcache.event != CacheEvent::none) {
      count_access(record.stages[stage_mem].pc, record.dcache, 0);
    }
    if (record.frozen()) {
      const Stage waiter = record.stall.cause == Stall::icache ? stage_if : stage_mem;
      return count_freeze(record.stall.cause, record.stages[waiter].pc, 1);
    }
    const Occupant& wb = record.stages[stage_wb];
    const Stall stall = record.exception != Exception::none ? Stall::trap : wb.bubble;
    count_cycles({wb.pc, record.callee, record.retired, stall, wb.hazard, record.branch,
                  record.taken, record.mispredicted},
                 1);
  }
};

}  // namespace mipsoc
