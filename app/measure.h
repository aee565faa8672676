// Counts only the cycles between two labels: from the one in which the instruction at the first
// retires, up to but not including the one in which the instruction at the second does. Each
// passage adds to the figures. One that never reaches the second label lasts to the end of the run.
#pragma once

#include <utility>

#include "model/cycle_record.h"
#include "model/isa/encoding.h"

namespace mipsoc {

class Measure : public CycleListener {
 public:
  Measure(uint32_t from, uint32_t to, bool delay_slot)
      : from_(from), to_(to), delay_slot_(delay_slot) {}

  void on_cycle(const CycleRecord& record) override {
    if (record.retired) {
      const uint32_t pc = record.stages[stage_wb].pc;
      if (pc == to_) inside_ = false;
      if (pc == from_ && !std::exchange(inside_, true)) ++passages_;
    }
    if (inside_) add(record);
    if (!inside_ && record.exception != Exception::none) exception_outside_ = true;
    if (record.retired || record.exception != Exception::none)
      in_taken_slot_ = delay_slot_ && !in_taken_slot_ && transfers(record);
  }

  const Statistics& statistics() const { return stats_; }
  uint64_t passages() const { return passages_; }
  bool exception_outside() const { return exception_outside_; }

 private:
  static Type type_in_wb(const CycleRecord& record) {
    return identify(record.stages[stage_wb].word)->type;
  }
  static bool transfers(const CycleRecord& record) {
    return record.retired && (record.taken || type_in_wb(record) == Type::jump ||
                              type_in_wb(record) == Type::jump_register);
  }

  void add(const CycleRecord& record) {
    ++stats_.cycles;
    add(stats_.icache, record.icache);
    add(stats_.dcache, record.dcache);
    if (!record.retired) {
      const bool frozen = record.stall == Stall::icache || record.stall == Stall::dcache;
      Stall cause = frozen ? record.stall : record.stages[stage_wb].bubble;
      if (record.exception != Exception::none) cause = Stall::trap;
      ++stats_.stalls_by_cause[static_cast<size_t>(cause)];
      return;
    }
    ++stats_.instructions;
    stats_.branches.total += type_in_wb(record) == Type::branch && !in_taken_slot_ ? 1 : 0;
    stats_.branches.taken += record.taken ? 1 : 0;
    stats_.branches.mispredicted += record.mispredicted ? 1 : 0;
  }

  static void add(CacheStatistics& cache, CacheEvent event) {
    cache.hits += event == CacheEvent::hit ? 1 : 0;
    cache.misses += event >= CacheEvent::miss ? 1 : 0;
    cache.writebacks += event == CacheEvent::miss_and_writeback ? 1 : 0;
  }

  uint32_t from_;
  uint32_t to_;
  bool delay_slot_;
  bool in_taken_slot_ = false;  // where a branch does not count
  bool inside_ = false;
  bool exception_outside_ = false;
  uint64_t passages_ = 0;
  Statistics stats_;
};

}  // namespace mipsoc
