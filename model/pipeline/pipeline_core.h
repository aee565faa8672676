// The pipeline as a Core, clocked by a plain loop.
#pragma once

#include "model/pipeline/pipeline.h"

namespace mipsoc {

class PipelineCore : public Core {
 public:
  PipelineCore(const CoreSetup& setup, Platform& platform);

  void run(uint64_t cycles) override;

  void forget_ram() override { connections_.ram.forget(); }
  std::any save() const override { return state_; }
  void restore(const std::any& saved) override { state_ = std::any_cast<const CoreState&>(saved); }
  void listen(CycleListener& listener) override { listener_ = &listener; }
  void set_interrupt_lines(uint32_t lines) override { state_.interrupt_lines = lines; }

  // The model's caches hold tags alone, so RAM is always current.
  void snoop(uint32_t, std::span<uint8_t>, bool) override {}

  uint64_t cycles() const override { return state_.counters.cycles; }
  Halt halt() const override { return state_.latches.units.empty() ? state_.ending : Halt{}; }
  RegisterFile registers() const override { return state_.registers; }
  Cp0 cp0() const override { return state_.cp0; }
  Statistics statistics() const override;
  uint32_t next_pc() const override;
  std::optional<CoreTables> tables() const override;

 protected:
  // One call of run().
  struct Run {
    uint64_t first_cycle = 0;  // these two are counts of finished cycles
    uint64_t last_cycle = 0;
    CycleListener* listener = nullptr;  // if it wants records
    CycleCounter* counter = nullptr;    // if it only counts
  };

  Run begin_run(uint64_t cycles) const;
  bool goes_on(const Run& run) const;
  void note_registers();  // before a cycle that is recorded

  // The two halves of a cycle. Another way of clocking the stages replaces the first.
  virtual void settle() { evaluate(state_, connections_, wires_); }
  void finish_cycle(Run& run);
  void sit_out_miss(const Run& run);

  CoreState state_;
  Connections connections_;
  Wires wires_;
  Breakpoints breakpoints_;
  CycleRecord record_;

 private:
  void tell_counter(CycleCounter& counter) const;

  CycleListener* listener_ = nullptr;
  RegisterFile before_syscall_;
};

}  // namespace mipsoc
