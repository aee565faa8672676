// What can be attached to the datapath, besides a Recorder.
#pragma once

#include <utility>

#include "model/core_state.h"
#include "model/cycle_counter.h"

namespace mipsoc {

// Every point at which the datapath calls its probe. These compile to nothing.
struct NoProbe {
  static constexpr bool records = false;

  void fetched(const Decision&) {}
  void accessed(const Decision&, uint32_t /*address*/) {}
  void frozen(const Decision&, Stall /*cache*/, uint32_t /*cycles*/) {}
  void memory(Op, bool /*write*/, uint32_t /*address*/, const uint8_t* /*at*/) {}
  void executed(const Operands&, uint64_t /*result*/, uint64_t /*mem_result*/) {}
  void before_syscall() {}
  void after_syscall() {}
  void skipped(const Decision&, uint32_t /*cycles*/) {}
  void end(const Decision&) {}
};

class CountingProbe : public NoProbe {
 public:
  CountingProbe(const CoreState& state, CycleCounter& counter)
      : state_(state),
        counter_(counter),
        icache_misses_(state.icache.misses()),
        dcache_misses_(state.dcache.misses()) {}

  void fetched(const Decision& decision) {
    counter_.count_fetch(decision.signals.fetch_address, missed(state_.icache, icache_misses_));
  }
  void accessed(const Decision& decision, uint32_t address) {
    if (!state_.config.dcache.present()) return;
    counter_.count_access(decision.record.stages[stage_mem].pc, address,
                          missed(state_.dcache, dcache_misses_));
  }
  void frozen(const Decision& decision, Stall cache, uint32_t cycles) {
    if (cycles == 0) return;
    counter_.count_freeze(cache, CycleCounter::frozen_pc(decision.record, cache), cycles);
  }
  void skipped(const Decision& decision, uint32_t cycles) {
    counter_.count_cycles(decision.record, cycles);
  }
  void end(const Decision& decision) { counter_.count_cycles(decision.record, 1); }

 private:
  static bool missed(const Cache& cache, uint64_t& misses) {
    return std::exchange(misses, cache.misses()) != cache.misses();
  }

  const CoreState& state_;
  CycleCounter& counter_;
  uint64_t icache_misses_;
  uint64_t dcache_misses_;
};

}  // namespace mipsoc
