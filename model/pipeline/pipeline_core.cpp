#include "model/pipeline/pipeline_core.h"

#include <algorithm>

#include "model/pipeline/recorder.h"

namespace mipsoc {

PipelineCore::PipelineCore(const CoreSetup& setup, Platform& platform)
    : state_(setup), connections_(setup, platform), breakpoints_(setup.breakpoints) {
  if (connections_.text.at(setup.entry) == nullptr) {
    state_.ending = {Halt::Reason::no_instruction, Exception::none, setup.entry, setup.entry};
  }
}

void PipelineCore::run(uint64_t cycles) {
  Run run = begin_run(cycles);
  while (goes_on(run)) {
    note_registers();
    settle();
    finish_cycle(run);
  }
}

void PipelineCore::note_registers() {
  if (state_.latches.mem_wb.instruction.op == op("syscall")) before_syscall_ = state_.registers;
}

PipelineCore::Run PipelineCore::begin_run(uint64_t cycles) const {
  const uint64_t now = state_.counters.cycles;
  Run run{now, now + std::min(cycles, UINT64_MAX - now)};
  if (listener_ == nullptr) return run;
  if (listener_->wants_until(run.last_cycle)) {
    run.listener = listener_;
  } else {
    run.counter = listener_->counter();
  }
  return run;
}

bool PipelineCore::goes_on(const Run& run) const {
  const uint64_t now = state_.counters.cycles;
  if (now == run.last_cycle || (state_.is_ending() && state_.latches.units.empty())) return false;
  const InFlight& in_wb = state_.latches.mem_wb.instruction;
  return now == run.first_cycle || !in_wb.valid || !breakpoints_.contains(in_wb.pc);
}

void PipelineCore::finish_cycle(Run& run) {
  if (!wires_.frozen() && wires_.trap.waits) {
    run.last_cycle = state_.counters.cycles;
    return;
  }
  const MachineConfig& config = connections_.config;
  if (run.listener != nullptr) record_cycle(state_, wires_, before_syscall_, config, record_);
  if (run.counter != nullptr) tell_counter(*run.counter);

  if (wires_.frozen()) {
    sit_out_miss(run);
  } else {
    clock_edge(state_, config, wires_);
    // The platform gets its turn to react.
    const bool used_platform = wires_.trap.taken ? wires_.trap.syscall : wires_.memory.used_device;
    if (used_platform) run.last_cycle = state_.counters.cycles;
  }
  if (run.listener != nullptr) run.listener->on_cycle(record_);
}

// Frozen cycles are all alike, so unless each is recorded they pass together.
void PipelineCore::sit_out_miss(const Run& run) {
  Freeze& freeze = state_.freeze;
  const uint64_t most = run.listener != nullptr ? 1 : UINT32_MAX;
  const uint64_t cycles = std::min({freeze.cycles, run.last_cycle - state_.counters.cycles, most});
  freeze.cycles -= cycles;
  state_.counters.cycles += cycles;
  state_.counters.stalls_by_cause[static_cast<size_t>(freeze.cause)] += cycles;
  if (run.counter == nullptr) return;
  const InFlight& waiter =
      freeze.cause == Stall::icache ? wires_.fetched.instruction : state_.latches.in(stage_mem);
  run.counter->count_freeze(freeze.cause, waiter.pc, static_cast<uint32_t>(cycles));
}

void PipelineCore::tell_counter(CycleCounter& counter) const {
  const auto& [icache, dcache, frozen] = wires_.caches;
  if (icache.event != CacheEvent::none) counter.count_fetch(icache);
  if (dcache.event != CacheEvent::none)
    counter.count_access(state_.latches.in(stage_mem).pc, dcache, 0);
  if (!wires_.frozen()) counter.count_cycles(tally_of(state_.latches.in(stage_wb), wires_.trap), 1);
}

Statistics PipelineCore::statistics() const {
  Statistics statistics = state_.counters;
  statistics.icache = state_.caches.icache.statistics();
  statistics.dcache = state_.caches.dcache.statistics();
  statistics.l2 = state_.caches.l2.statistics();
  return statistics;
}

uint32_t PipelineCore::next_pc() const {
  for (const Stage stage : {stage_wb, stage_mem, stage_ex, stage_id}) {
    if (state_.latches.in(stage).valid) return state_.latches.in(stage).pc;
  }
  return state_.latches.pc.address;
}

std::optional<CoreTables> PipelineCore::tables() const {
  return CoreTables{state_.caches.icache, state_.caches.dcache, state_.caches.l2, state_.predictor};
}

std::unique_ptr<Core> make_pipeline_core(const CoreSetup& setup, Platform& platform) {
  return std::make_unique<PipelineCore>(setup, platform);
}

}  // namespace mipsoc
