// For a listener that only counts. The model can tell it what happened without making a record of
// each cycle, which is several times faster.
#pragma once

#include "model/cycle_record.h"

namespace mipsoc {

class CycleCounter {
 public:
  virtual ~CycleCounter() = default;

  // `cycles` alike, none frozen. Only the stages and what retires are filled in.
  virtual void count_cycles(const CycleRecord& record, uint32_t cycles) = 0;
  virtual void count_freeze(Stall cache, uint32_t pc, uint32_t cycles) = 0;

  // A fetch from the same block as the one before it may be left out.
  virtual void count_fetch(uint32_t pc, bool missed) = 0;
  virtual void count_access(uint32_t pc, uint32_t address, bool missed) = 0;

  // The same, from a whole record.
  void count(const CycleRecord& record) {
    if (record.icache != CacheEvent::none) {
      count_fetch(record.stages[stage_if].pc, record.icache != CacheEvent::hit);
    }
    if (record.dcache != CacheEvent::none) {
      count_access(record.stages[stage_mem].pc, record.wires.dcache_address,
                   record.dcache != CacheEvent::hit);
    }
    if (!record.frozen()) return count_cycles(record, 1);
    count_freeze(record.stall, frozen_pc(record, record.stall), 1);
  }

  // The instruction that waits for a cache.
  static uint32_t frozen_pc(const CycleRecord& record, Stall cache) {
    return record.stages[cache == Stall::icache ? stage_if : stage_mem].pc;
  }
};

}  // namespace mipsoc
