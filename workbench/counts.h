// What a run adds up to: its profile, each branch's score, and each cache's latest access. Counting
// slows the model, so the history does it only for a cycle that somebody looks at.
#pragma once

#include <unordered_map>

#include "waves/profile.h"

namespace mipsoc {

struct Counts final : CycleCounter {
  Counts(const Listing& listing, const MachineConfig& machine) : profile(listing, machine) {}

  void count_cycles(const Tally& tally, uint64_t cycles) override {
    profile.count_cycles(tally, cycles);
    if (tally.mispredicted) wrong_guesses[profile.listing().number_at(tally.pc)] += cycles;
  }
  void count_freeze(Stall cache, uint32_t pc, uint32_t cycles) override {
    profile.count_freeze(cache, pc, cycles);
  }
  void count_fetch(const CacheAccess& access) override {
    profile.count_fetch(access);
    note(latest_fetch, access);
  }
  void count_access(uint32_t pc, const CacheAccess& access, uint32_t frozen) override {
    profile.count_access(pc, access, frozen);
    note(latest_data, access);
  }

  Profile profile;
  std::unordered_map<uint32_t, uint64_t> wrong_guesses;  // of those retired, by listing number
  CacheAccess latest_fetch, latest_data, latest_in_l2;

 private:
  void note(CacheAccess& latest, const CacheAccess& access) {
    latest = access;
    if (access.l2_hits + access.l2_misses != 0) latest_in_l2 = access;
  }
};

}  // namespace mipsoc
