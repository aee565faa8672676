// Cycles that wait their turn. Most of a record is zeros, so a long queue drops those, and takes a
// third of the room.
#pragma once

#include <deque>
#include <list>

#include "waves/tracker.h"

namespace mipsoc {

class CycleQueue {
 public:
  using Cycle = std::pair<CycleRecord, SystemState>;

  void push(const CycleRecord& record, const SystemState& system);

  // Takes the oldest, which lasts until the next push or pop.
  const Cycle& pop();

  size_t size() const { return whole_.size() + packed_cycles_; }

 private:
  void pack(const CycleRecord& record, const SystemState& system);
  void unpack(CycleRecord& record, SystemState& system);

  std::list<Cycle> whole_;  // older than any that is packed
  std::list<Cycle> spare_;  // used again, so that a steady queue allocates nothing
  Cycle unpacked_;

  // Each cycle is its length, and then groups: a mask of 32 words, and those that are not 0.
  std::deque<uint32_t> packed_;
  std::vector<uint32_t> plain_;  // one cycle, on its way in or out
  size_t packed_cycles_ = 0;
};

}  // namespace mipsoc
