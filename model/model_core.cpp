#include <algorithm>

#include "model/core.h"
#include "model/pipeline.h"
#include "model/recorder.h"

namespace mipsoc {
namespace {

// Flattened into one function, the pipeline keeps its latches in the host's registers.
template <class Probe>
[[gnu::flatten, gnu::noinline]] void run_pipeline(CoreState& state, Probe& probe, uint64_t cycles) {
  Pipeline<Probe>(state, probe, cycles).run();
}

class ModelCore final : public Core {
 public:
  ModelCore(const CoreSetup& setup, Platform& platform) : state_(setup, platform) {
    if (!state_.latches.pc->is_instruction()) {
      state_.halt = {Halt::Reason::no_instruction, Exception::none, setup.entry, setup.entry};
    }
  }

  void add_ram(const RamRegion& region) override { state_.ram.at(ram_regions_++) = region; }
  void listen(CycleListener& listener) override { recorder_.emplace(state_, listener); }
  void set_interrupt_lines(uint32_t lines) override { state_.interrupt_lines = lines; }

  void run(uint64_t cycles) override {
    if (halted()) return;
    if (recorder_) return run_pipeline(state_, *recorder_, cycles);
    NoRecorder nobody;
    run_pipeline(state_, nobody, cycles);
  }

  // The model's caches hold tags alone, so RAM is always current.
  void snoop(uint32_t, std::span<uint8_t>, bool) override {}

  uint64_t cycles() const override { return state_.cycles; }
  Halt halt() const override { return state_.halt; }
  RegisterFile registers() const override { return state_.registers; }
  Cp0 cp0() const override { return state_.cp0; }

  Statistics statistics() const override {
    Statistics stats;
    stats.cycles = state_.cycles;
    std::copy_n(state_.tallies.begin(), stats.stalls_by_cause.size(),
                stats.stalls_by_cause.begin());
    stats.branches.taken = tally(Tally::taken) + tally(Tally::taken_mispredicted);
    stats.branches.mispredicted =
        tally(Tally::not_taken_mispredicted) + tally(Tally::taken_mispredicted);
    stats.branches.total =
        stats.branches.taken + tally(Tally::not_taken) + tally(Tally::not_taken_mispredicted);
    stats.instructions = tally(Tally::instruction) + stats.branches.total;
    stats.icache = state_.icache.statistics();
    stats.dcache = state_.dcache.statistics();
    return stats;
  }

  uint32_t next_pc() const override {
    const Latches& l = state_.latches;
    for (const Slot* slot : {l.mem_wb.slot, l.ex_mem.slot, l.id_ex.slot, l.if_id.slot}) {
      if (slot->is_instruction()) return slot->pc;
    }
    return l.pc->pc;
  }

 private:
  uint64_t tally(Tally counter) const { return state_.tallies[static_cast<size_t>(counter)]; }

  CoreState state_;
  size_t ram_regions_ = 0;
  std::optional<Recorder> recorder_;
};

}  // namespace

std::unique_ptr<Core> make_model_core(const CoreSetup& setup, Platform& platform) {
  return std::make_unique<ModelCore>(setup, platform);
}

}  // namespace mipsoc
