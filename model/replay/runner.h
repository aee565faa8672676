// Runs learned blocks back to back, on the core's own caches and predictor.
#pragma once

#include "model/pipeline/cache_control.h"
#include "model/replay/answers.h"
#include "model/replay/block_store.h"
#include "model/replay/cache_filters.h"
#include "model/replay/cells.h"

namespace mipsoc::replay {

// Where replay has stopped.
struct Stop {
  Block* block = nullptr;
  const MicroOp* micro_op = nullptr;  // that was not carried out; null if the block was not entered
  bool unlinked = false;              // it met an outcome that has not been learned
  bool yielded = false;               // it has called the platform, which ends the run
};

struct Runner {
  Runner(CoreState& core, Connections& outside, Answers& answers, const BlockStore& blocks);

  // Runs until a block is not learned, might take more than `budget` in all, or needs the pipeline.
  // Cycles are left counted up to the start of the one in which it stops.
  Stop run(Block& first, uint64_t budget);

  // Brings the core's counters up to date, and `counter`'s.
  void count_runs();

  // The filters must know of what happens behind their backs.
  void note(const CacheWires& accesses);
  void reset_filters(CycleCounter* new_counter);

  // The handlers' slow paths. Two return the cycles for which misses froze the pipeline.
  void prepare(Block& block);
  int64_t pay_fetches(size_t up_to_op) { return owed_.empty() ? 0 : pay_owed_fetches(up_to_op); }
  int64_t pay_all_fetches();
  int64_t access_dcache(uint32_t address, bool write, const Step& step);

  // The usual cases of that: a data cache, with no L2 or with nobody counting.
  enum class Path : uint8_t { any, to_memory, to_l2, counted };
  Path path() const { return path_; }
  template <Path path>
  int64_t access_dcache(uint32_t address, bool write, const Step& step) {
    if (path == Path::counted && count_quiet_hit(address, write, step)) return 0;
    Cache* const next = path == Path::to_l2 ? &state.caches.l2 : nullptr;
    const int64_t fetching = path == Path::to_l2 ? pay_fetches(step.first_op) : 0;
    const Cache::Outcome outcome = state.caches.dcache.access(address, write, next);
    const int64_t frozen = after_access(address, write, next, outcome, path == Path::counted);
    if (path == Path::counted)
      report_access(step, {.event = outcome.event, .address = address}, frozen);
    return fetching + frozen;
  }

  // An access that a device answers is none to the cache.
  void note_device(uint32_t address, bool write) {
    device_address = address;
    if (state.caches.dcache.present()) --(write ? quiet_writes_ : quiet_reads_);
  }

  // Before a call to the platform in a block's last cycle. It sets the count of cycles that the
  // platform may read, and makes this cycle the last of the run, with none `left`.
  void yield(int64_t left) {
    last_cycle_ -= static_cast<uint64_t>(left - pay_fetches(SIZE_MAX));
    state.counters.cycles = last_cycle_ - 1;
    stop.yielded = true;
  }

  Cells cells;
  uint64_t epoch = 1;
  InstructionId next_id = 0;
  uint8_t logged = 0;
  int64_t cycles_left = 0;
  Stop stop;

  std::array<PredictorReading, 4>
      readings{};  // of the branches that are not resolved, oldest first
  JumpTrail trail;
  CallLevel call_level_before;           // its latest step
  uint32_t device_address = UINT32_MAX;  // the latest that was not RAM

  std::array<uint8_t, 8> bus{};  // a handler has no local that the platform could keep

  CoreState& state;
  Connections& connections;
  Answers& platform;
  Platform& devices;  // the real one, for a peek
  const BlockStore& store;
  CycleCounter* counter = nullptr;
  Filter<NewestData> data;

 private:
  void count_steps(std::span<const Step> steps, uint64_t times);
  void count_accesses(const Step& step, bool memory_too, uint64_t times);
  uint64_t give_back(const Stop& early);
  void report_quiet_blocks();
  void report_hits(std::span<const Fetch> fetches, size_t up_to_op = SIZE_MAX) const;
  bool count_quiet_hit(uint32_t address, bool write, const Step& step);
  void report_access(const Step& step, const CacheAccess& access, int64_t frozen);
  void let_through(uint32_t address, bool* dirty, bool counted);
  int64_t after_access(uint32_t address, bool write, const Cache* next,
                       const Cache::Outcome& outcome, bool counted);
  int64_t pay_owed_fetches(size_t up_to_op);
  int64_t pay(std::span<const Fetch> fetches, bool filtered, auto access);

  uint64_t last_cycle_ = 0;  // the count at which no cycle is left
  Path path_ = Path::any;
  bool never_dirty_ = false;  // for stores to mark where the cache has nothing to mark
  Filter<NewestLine> lines_;
  Filter<NewestData> counted_data_;  // what `data` would let through, were nobody counting
  std::vector<Block*> listed_;

  // Those that have this epoch, if a counter has yet to hear of their fetches.
  std::vector<Block*> unreported_;

  // A block whose fetches do change the cache has them made when it ends, or when their order
  // matters.
  std::span<const Fetch> owed_;

  // Accesses that the caches have not been told of. They go below 0 until their blocks are counted.
  uint64_t quiet_fetches_ = 0;
  uint64_t quiet_reads_ = 0;
  uint64_t quiet_writes_ = 0;
};

// Which cycle of its owner a stop inside a block is in, and which micro-operations of that cycle
// were done.
size_t step_of(const Stop& stop);
std::span<const MicroOp> done_in_cycle(const Stop& stop);
bool memory_done(const Stop& stop);

}  // namespace mipsoc::replay
