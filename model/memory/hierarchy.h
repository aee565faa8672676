// The instruction and data caches, and the second level that they may share.
#pragma once

#include "model/memory/cache.h"

namespace mipsoc {

struct Hierarchy {
  explicit Hierarchy(const MachineConfig& config)
      : icache(Cache::first_level(config.icache, config)),
        dcache(Cache::first_level(config.dcache, config)),
        l2(Cache::second_level(config)) {}

  Cache* behind_first_level() { return l2.present() ? &l2 : nullptr; }
  const Cache* behind_first_level() const { return l2.present() ? &l2 : nullptr; }

  // `cache` is one of the first level, and present. `seen` is for the record.
  Cache::Outcome access(Cache& cache, uint32_t address, bool write, CacheAccess& seen) {
    const uint64_t hits = l2.statistics().hits, misses = l2.statistics().misses;
    const Cache::Outcome outcome = cache.access(address, write, behind_first_level());
    seen.event = outcome.event;
    seen.l2_hits = static_cast<uint8_t>(l2.statistics().hits - hits);
    seen.l2_misses = static_cast<uint8_t>(l2.statistics().misses - misses);
    seen.address = address;
    return outcome;
  }

  Cache icache;
  Cache dcache;
  Cache l2;
};

}  // namespace mipsoc
