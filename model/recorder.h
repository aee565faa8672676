// Completes the control unit's record of a cycle with the values that the datapath saw.
#pragma once

#include "model/probes.h"

namespace mipsoc {

class Recorder : public NoProbe {
 public:
  static constexpr bool records = true;

  Recorder(const CoreState& state, CycleListener& listener)
      : state_(state),
        listener_(listener),
        cycle_(state.cycles),
        icache_(state.icache_statistics()),
        dcache_(state.dcache_statistics()) {}

  void accessed(const Decision&, uint32_t address) { dcache_address_ = address; }
  void frozen(const Decision& decision, Stall cache, uint32_t cycles);
  void memory(Op code, bool write, uint32_t address, const uint8_t* at);
  void executed(const Operands& in, uint64_t result, uint64_t mem_result) {
    wires_ = {in.a(), in.b(), static_cast<uint32_t>(result), static_cast<uint32_t>(mem_result)};
  }
  void before_syscall() { before_syscall_ = state_.registers; }
  void after_syscall();
  void end(const Decision& decision);

 private:
  void note_write(Reg r);
  void publish(CycleRecord& record);

  const CoreState& state_;
  CycleListener& listener_;
  uint64_t cycle_;
  CacheStatistics icache_;  // as of the last record
  CacheStatistics dcache_;
  uint32_t dcache_address_ = 0;
  MemoryAccess memory_;
  WireValues wires_;
  std::array<RegisterWrite, 3> writes_;
  size_t write_count_ = 0;
  RegisterFile before_syscall_;
};

}  // namespace mipsoc
