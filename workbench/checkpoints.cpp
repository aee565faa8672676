#include "workbench/checkpoints.h"

#include <limits>

#include "model/memory/cache.h"

namespace mipsoc {
namespace {

constexpr size_t fewest_kept = 4, most_kept = 40, most_kept_bytes = 80 << 20;

}  // namespace

Checkpoints::Checkpoints(const MachineConfig& machine) {
  // A line has its place in the index of tags, too.
  for (const CacheGeometry& cache : {machine.icache, machine.dcache, machine.l2}) {
    if (cache.present()) core_bytes_ += 2 * sizeof(Cache::Line) * (cache.size / cache.block);
  }
}

void Checkpoints::add(const Checkpoint& checkpoint) {
  const uint64_t cycle = checkpoint.snapshot.cycle;
  by_cycle_.try_emplace(cycle, checkpoint);
  while (by_cycle_.size() > most_kept ||
         (by_cycle_.size() > fewest_kept && bytes() > most_kept_bytes))
    drop_one(cycle);
}

// What is shared with the checkpoint before is counted once.
size_t Checkpoints::bytes() const {
  size_t total = 0;
  std::span<const Ram::Snapshot::value_type> earlier;
  uint64_t printed_earlier = 0;
  for (const auto& [cycle, checkpoint] : by_cycle_) {
    const Snapshot& snapshot = checkpoint.snapshot;
    for (const auto& page : snapshot.ram) {
      while (!earlier.empty() && earlier[0].first < page.first) earlier = earlier.subspan(1);
      total += sizeof page + (!earlier.empty() && earlier[0] == page ? 0 : page_size);
    }
    earlier = snapshot.ram;
    const uint64_t printed = snapshot.journal.transcript.dropped();
    total += std::min<uint64_t>(printed - std::exchange(printed_earlier, printed),
                                Transcript::kept_bytes);
    total += core_bytes_ + (checkpoint.counts ? checkpoint.counts->profile.bytes() : 0);
  }
  return total;
}

// The one that leaves the smallest gap for its distance.
void Checkpoints::drop_one(uint64_t present) {
  auto victim = by_cycle_.end();
  double least = std::numeric_limits<double>::infinity();
  for (auto at = std::next(by_cycle_.begin()); std::next(at) != by_cycle_.end(); ++at) {
    if (at->first == present) continue;
    const uint64_t gap = std::next(at)->first - std::prev(at)->first;
    const uint64_t distance = std::max(at->first, present) - std::min(at->first, present);
    const double loss = static_cast<double>(gap) / static_cast<double>(distance + 100'000);
    if (loss >= least) continue;
    least = loss;
    victim = at;
  }
  by_cycle_.erase(victim);
}

}  // namespace mipsoc
