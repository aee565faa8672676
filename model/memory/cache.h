// A set-associative cache. It keeps tags alone: the data stays in RAM, where it is always current.
#pragma once

#include <vector>

#include "model/cycle_record.h"
#include "model/machine_config.h"
#include "model/memory/tag_index.h"
#include "model/statistics.h"

namespace mipsoc {

class Cache {
 public:
  static constexpr uint32_t no_block = ~0U;

  struct Line {
    uint32_t block = no_block;  // the tag and the index together
    bool dirty = false;

    // A set's lines form a ring, in the order of their last use under LRU, and else of their fill.
    uint32_t older = 0;
    uint32_t newer = 0;
  };

  struct Outcome {
    uint64_t cycles = 0;  // for which the pipeline freezes
    CacheEvent event = CacheEvent::hit;
    Line* line = nullptr;  // that has the block now, if one does
  };

  static Cache first_level(const CacheGeometry& geometry, const MachineConfig& config);
  static Cache second_level(const MachineConfig& config);

  bool present() const { return !lines_.empty(); }

  // `next` is the level behind this one, or null for memory.
  Outcome access(uint32_t address, bool write, Cache* next = nullptr);

  bool writes_back() const { return write_back_; }

  // Whether a store that goes on to `next` is free, and changes nothing there.
  bool stores_are_buffered(const Cache* next) const {
    return next == nullptr && store_cycles_ == 0;
  }

  // Whether an access would hit, and cost nothing.
  bool is_free(uint32_t address, bool write, const Cache* next) {
    return find(address >> block_bits_) != nullptr &&
           (!write || write_back_ || stores_are_buffered(next));
  }

  // For accesses that the caller knows to hit and to change nothing.
  void add_hits(uint64_t reads, uint64_t writes) {
    statistics_.hits += reads + writes;
    statistics_.writes += writes;
  }

  const CacheStatistics& statistics() const { return statistics_; }
  const Line& line(uint32_t set, uint32_t way) const { return lines_[set * ways_ + way]; }
  uint32_t evicted() const { return evicted_; }  // the block, by the latest miss

  // The most that one access can cost, in a cache that is `written` to or not.
  uint64_t worst_cycles(const Cache* next, bool written) const;

 private:
  Cache(const CacheGeometry& geometry, const MachineConfig& config);

  Line* find(uint32_t block);
  void make_newest(uint32_t set, uint32_t line);
  Line& choose_victim(uint32_t set);
  void fill(uint32_t block, Cache* next, Outcome& outcome);
  uint32_t number_of(const Line& line) const {
    return static_cast<uint32_t>(&line - lines_.data());
  }

  uint32_t block_bits_ = 0;
  uint32_t set_mask_ = 0;
  uint32_t ways_;
  Replacement replacement_;
  bool write_back_;
  bool write_allocate_;

  uint32_t hit_cycles_ = 0;
  // What memory takes, if this is the last level.
  uint32_t fill_cycles_;
  uint32_t write_back_cycles_;
  uint32_t store_cycles_;

  std::vector<Line> lines_;
  std::vector<uint32_t> oldest_;  // line of each set. Empty lines are oldest, the lowest first
  TagIndex index_;
  uint16_t lfsr_ = 0xace1;
  uint32_t evicted_ = no_block;
  CacheStatistics statistics_;
};

}  // namespace mipsoc
