// The three Cs. A miss is compulsory if a cache of endless size would have it too, a capacity miss
// if a fully associative LRU cache of the same size would, and otherwise a conflict miss.
#pragma once

#include <array>
#include <bit>
#include <list>
#include <string_view>
#include <unordered_map>

#include "model/machine_config.h"

namespace mipsoc {

enum MissKind : uint8_t { compulsory_miss, capacity_miss, conflict_miss };

constexpr std::array<std::string_view, 3> miss_kind_names = {"compulsory", "capacity", "conflict"};

class MissClassifier {
 public:
  explicit MissClassifier(const CacheGeometry& cache)
      : block_bits_(std::countr_zero(cache.block)),
        capacity_(cache.present() ? cache.size / cache.block : 0) {}

  // Give it every access. Returns what kind of miss this one is, if the real cache misses.
  MissKind access(uint32_t address, bool allocates) {
    const uint32_t block = address >> block_bits_;
    if (!resident_.empty() && resident_.front() == block) return conflict_miss;
    const auto known = seen_.find(block);
    if (known != seen_.end() && known->second != resident_.end()) {
      resident_.splice(resident_.begin(), resident_, known->second);
      return conflict_miss;
    }
    const MissKind kind = known == seen_.end() ? compulsory_miss : capacity_miss;
    if (!allocates) return kind;
    resident_.push_front(block);
    seen_[block] = resident_.begin();
    if (resident_.size() > capacity_) {
      seen_[resident_.back()] = resident_.end();
      resident_.pop_back();
    }
    return kind;
  }

 private:
  int block_bits_;
  size_t capacity_;
  std::list<uint32_t> resident_;  // the most recently used block first
  std::unordered_map<uint32_t, std::list<uint32_t>::iterator> seen_;
};

}  // namespace mipsoc
