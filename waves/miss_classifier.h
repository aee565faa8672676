// The three Cs. A miss is compulsory if a cache of endless size would have it too, a capacity miss
// if a fully associative LRU cache of the same size would, and otherwise a conflict miss.
#pragma once

#include <array>
#include <bit>
#include <string_view>
#include <utility>
#include <vector>

#include "model/machine_config.h"

namespace mipsoc {

enum MissKind : uint8_t { compulsory_miss, capacity_miss, conflict_miss };

constexpr std::array<std::string_view, 3> miss_kind_names = {"compulsory", "capacity", "conflict"};

class MissClassifier {
 public:
  explicit MissClassifier(const CacheGeometry& cache)
      : block_bits_(cache.present() ? std::countr_zero(cache.block) : 0),
        free_lines_(cache.present() ? cache.size / cache.block : 1),
        uses_(4 * size_t{free_lines_}) {}

  // Give it every access. Returns what kind of miss this one is, if the real cache misses.
  [[gnu::always_inline]] MissKind access(uint32_t address, bool allocates) {
    const uint32_t block = block_at(address), place = places_[block];
    const MissKind kind = place < evicted    ? conflict_miss
                          : place == evicted ? capacity_miss
                                             : compulsory_miss;
    if (kind != conflict_miss) {
      if (!allocates) return kind;
      free_lines_ > 0 ? void(--free_lines_) : evict();
    }
    if (end_ == uses_.size()) drop_stale_uses();
    note_use(block);
    return kind;
  }

  size_t bytes() const { return 4 * (pages_.size() + places_.size() + uses_.size()); }

 private:
  void note_use(uint32_t block) {
    uses_[end_] = block;
    places_[block] = end_++;
  }

  bool is_stale(uint32_t use) const { return places_[uses_[use]] != use; }

  void evict() {
    while (is_stale(first_)) ++first_;
    places_[uses_[first_++]] = evicted;
  }

  [[gnu::noinline]] void drop_stale_uses() {
    for (uint32_t use = std::exchange(first_, 0), end = std::exchange(end_, 0); use < end; ++use) {
      if (!is_stale(use)) note_use(uses_[use]);
    }
  }

  // Two levels, like a page table.
  static constexpr uint32_t page_size = 1 << 18;
  uint32_t block_at(uint32_t address) {
    uint32_t& page = pages_[address / page_size];
    if (page == 0) page = add_page();
    return page + (address % page_size >> block_bits_);
  }

  [[gnu::noinline]] uint32_t add_page() {
    const auto page = static_cast<uint32_t>(places_.size());
    places_.resize(page + ((page_size - 1) >> block_bits_) + 1, never_seen);
    return page;
  }

  static constexpr uint32_t never_seen = UINT32_MAX, evicted = never_seen - 1;

  int block_bits_;

  // The fully associative cache is a queue of the uses of its blocks. Only a block's latest counts.
  uint32_t free_lines_;
  std::vector<uint32_t> uses_;  // indices into places_
  uint32_t first_ = 0;
  uint32_t end_ = 0;

  std::vector<uint32_t> pages_ = std::vector<uint32_t>((uint64_t{1} << 32) / page_size);
  std::vector<uint32_t> places_ = {evicted};  // each block's latest use, or one of those two
};

}  // namespace mipsoc
