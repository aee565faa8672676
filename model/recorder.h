// Builds the cycle record from what the pipeline tells it.
#pragma once

#include "model/core_state.h"
#include "model/cycle_record.h"

namespace mipsoc {

class Recorder {
 public:
  static constexpr bool watching = true;

  Recorder(const CoreState& state, CycleListener& listener)
      : state_(state), listener_(listener), cycle_(state.cycles) {}

  void begin(const Latches& latches);
  void cache_accessed();
  void frozen(Stall cache, uint32_t cycles);
  void memory(const Slot& slot, uint32_t address, const uint8_t* at);
  void retire(const Slot& slot);
  void before_syscall() { before_syscall_ = state_.registers; }
  void after_syscall();
  void exception(Exception code) { record_.exception = code; }
  void forward_to_id(const Latches& latches);
  void stall(Stall cause) { record_.stall = cause; }
  void flush(Stage oldest_kept, Stall cause);
  void end();

 private:
  void note_write(Reg r);

  const CoreState& state_;
  CycleListener& listener_;
  uint64_t cycle_;
  CycleRecord record_;
  CacheStatistics icache_;
  CacheStatistics dcache_;
  RegisterFile before_syscall_;
};

struct NoRecorder {
  static constexpr bool watching = false;

  void begin(const Latches&) {}
  void cache_accessed() {}
  void frozen(Stall, uint32_t) {}
  void memory(const Slot&, uint32_t, const uint8_t*) {}
  void retire(const Slot&) {}
  void before_syscall() {}
  void after_syscall() {}
  void exception(Exception) {}
  void forward_to_id(const Latches&) {}
  void stall(Stall) {}
  void flush(Stage, Stall) {}
  void end() {}
};

}  // namespace mipsoc
