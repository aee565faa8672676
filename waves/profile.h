// Charges every cycle of a run to one instruction, and adds those up by line and by function.
#pragma once

#include <functional>

#include "model/cycle_counter.h"
#include "waves/listing.h"
#include "waves/miss_classifier.h"

namespace mipsoc {

// The kinds of data and structural stall that a machine can have. None if each cause has only one.
std::vector<Hazard> telling_hazards(const MachineConfig& machine);

struct Costs {
  uint64_t executions = 0;  // of a function's first instruction, or a line's; in C, its commonest
  uint64_t instructions = 0;
  std::array<uint64_t, stall_causes.size() + 1> stalls{};  // by cause; `none` fills the pipeline
  std::array<uint64_t, hazard_kinds.size() + 1> hazards{};
  std::array<uint64_t, 3> icache_misses{};  // by kind
  std::array<uint64_t, 3> dcache_misses{};
  uint64_t l2_hits = 0;
  uint64_t l2_misses = 0;
  uint64_t mispredictions = 0;

  uint64_t cycles() const;
  Costs& operator+=(const Costs& other);
};

class Profile final : public CycleCounter {
 public:
  struct Row {
    std::string name;
    uint32_t number = 0;  // of its first instruction, in the listing
    Costs costs;
  };

  Profile(const Listing& listing, const MachineConfig& machine);

  const Listing& listing() const { return listing_; }
  const MachineConfig& machine() const { return machine_; }

  // Those that cost anything: lines in source order, and the dearest function first. Both leave out
  // the cycles that fill the pipeline, which are nobody's. Libraries share one line, the last.
  std::vector<Row> lines() const;
  std::vector<Row> functions() const;
  const Costs& costs_of(uint32_t number) const;
  const Costs& fill() const { return costs_of(listing_.size() - 1); }
  Costs total() const;

  MissKind last_icache_miss() const { return last_icache_miss_; }
  MissKind last_dcache_miss() const { return last_dcache_miss_; }

  // What a copy costs.
  size_t bytes() const;

  void count_cycles(const Tally& tally, uint64_t cycles) override;
  void count_freeze(Stall cache, uint32_t pc, uint32_t cycles) override;
  void count_fetch(const CacheAccess& access) override;
  void count_access(uint32_t pc, const CacheAccess& access, uint32_t frozen) override;

 private:
  static constexpr uint32_t group_size = 32;

  Costs& account_of(uint32_t number);
  void for_each_charged(const std::function<void(uint32_t, const Costs&)>& visit) const;

  const Listing& listing_;
  MachineConfig machine_;
  // Most of a library never runs, so a group of instructions gets accounts when one is charged.
  // Until then it has the first ones, which stay empty.
  std::vector<uint32_t> groups_;  // where each starts in costs_
  std::vector<Costs> costs_ = std::vector<Costs>(group_size);
  uint32_t missing_pc_ = 1;  // the latest load or store to be charged, and its place in costs_
  uint32_t missing_place_ = 0;
  std::vector<bool> entries_;  // whether a function starts there
  MissClassifier icache_;
  MissClassifier dcache_;
  MissKind last_icache_miss_ = compulsory_miss;
  MissKind last_dcache_miss_ = compulsory_miss;
};

// Two tables for a terminal, or one for a spreadsheet.
std::string profile_text(const Profile& profile);
std::string profile_csv(const Profile& profile);

}  // namespace mipsoc
