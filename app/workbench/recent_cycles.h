// The last 64 to 128 cycles of a run, which can be played to a trace.
#pragma once

#include "waves/tracker.h"

namespace mipsoc {

class RecentCycles {
 public:
  explicit RecentCycles(const Tracker& start) : older_{start, {}}, newer_{start, {}} {}

  void add(const Tracker& now) {
    newer_.cycles.emplace_back(now.record(), now.system());
    if (newer_.cycles.size() < 64) return;
    std::swap(older_, newer_);
    newer_.before = now;
    newer_.cycles.clear();
  }

  const Tracker& start() const { return older_.before; }

  void play(Trace& trace, uint64_t first_cycle, bool halted) const {
    Tracker tracker = start();
    for (const Stretch* stretch : {&older_, &newer_}) {
      for (const auto& [record, system] : stretch->cycles) {
        tracker.advance(record, system);
        if (record.cycle >= first_cycle) trace.add(tracker);
      }
    }
    trace.finish(halted);
  }

 private:
  struct Stretch {
    Tracker before;
    std::vector<std::pair<CycleRecord, SystemState>> cycles;
  };

  Stretch older_;
  Stretch newer_;
};

}  // namespace mipsoc
