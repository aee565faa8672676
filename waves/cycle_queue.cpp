#include "waves/cycle_queue.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace mipsoc {
namespace {

constexpr size_t group = 32, most_whole = 100'001;

// It does not compile if the record gains a member. `list` gets the vectors, and `part` the others.
void for_each_part(auto& record, auto& system, const auto& part, const auto& list) {
  auto& [cycle, stages, units, stall, ignored, flush, resolution, forward_id, forward_ex, icache,
         dcache, memory, wires, retired, branch, taken, mispredicted, callee, exception, syscall,
         writes, pattern] = record;
  [&](auto&... parts) { (part(parts), ...); }(cycle, stages, stall, ignored, flush, resolution,
                                              forward_id, forward_ex, icache, dcache, memory, wires,
                                              retired, branch, taken, mispredicted, callee,
                                              exception, syscall, pattern, system);
  list(units);
  list(writes);
}

}  // namespace

void CycleQueue::push(const CycleRecord& record, const SystemState& system) {
  if (packed_cycles_ != 0 || whole_.size() == most_whole) return pack(record, system);
  if (spare_.empty()) spare_.emplace_back();
  spare_.front().first = record;
  spare_.front().second = system;
  whole_.splice(whole_.end(), spare_, spare_.begin());
}

const CycleQueue::Cycle& CycleQueue::pop() {
  if (whole_.empty()) {
    unpack(unpacked_.first, unpacked_.second);
    return unpacked_;
  }
  if (packed_cycles_ != 0) spare_.clear();  // those that follow are packed
  spare_.splice(spare_.begin(), whole_, whole_.begin());
  return spare_.front();
}

void CycleQueue::pack(const CycleRecord& record, const SystemState& system) {
  const size_t most_bytes = sizeof record + sizeof system + record.units.size() * sizeof(Occupant) +
                            record.writes.size() * sizeof(RegisterWrite);
  plain_.assign(most_bytes / 4 + 2 * group, 0);
  uint32_t* end = plain_.data();
  const auto put = [&]<class Part>(const Part& part) {
    static_assert(std::is_trivially_copyable_v<Part>);
    std::memcpy(end, &part, sizeof part);
    end += (sizeof part + 3) / 4;
  };
  for_each_part(record, system, put, [&](const auto& list) {
    put(static_cast<uint32_t>(list.size()));
    std::ranges::for_each(list, put);
  });

  packed_.push_back(static_cast<uint32_t>(end - plain_.data()));
  for (const uint32_t* words = plain_.data(); words < end; words += group) {
    std::array<uint32_t, group + 2> kept;
    uint32_t mask = 0;
    size_t count = 1;
#pragma GCC unroll 32
    for (size_t n = 0; n < group; ++n) {
      const uint32_t keep = words[n] != 0 ? 1 : 0;
      kept[count] = words[n];
      count += keep;
      mask |= keep << n;
    }
    kept[0] = mask;
    packed_.insert(packed_.end(), kept.data(), kept.data() + count);
  }
  ++packed_cycles_;
}

void CycleQueue::unpack(CycleRecord& record, SystemState& system) {
  auto next = packed_.begin();
  plain_.assign(*next++, 0);
  for (size_t first = 0; first < plain_.size(); first += group) {
    for (uint32_t mask = *next++; mask != 0; mask &= mask - 1) {
      plain_[first + std::countr_zero(mask)] = *next++;
    }
  }
  packed_.erase(packed_.begin(), next);
  --packed_cycles_;

  const uint32_t* at = plain_.data();
  const auto take = [&](auto& part) {
    std::memcpy(static_cast<void*>(&part), at, sizeof part);
    at += (sizeof part + 3) / 4;
  };
  for_each_part(record, system, take, [&](auto& list) {
    list.resize(*at++);
    std::ranges::for_each(list, take);
  });
}

}  // namespace mipsoc
