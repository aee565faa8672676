#include "model/core.h"

#include <algorithm>

#include "model/pipeline.h"
#include "model/recorder.h"

namespace mipsoc {
namespace {

// Flattened into one function, the pipeline keeps its latches in the host's registers.
template <class Probe>
[[gnu::flatten, gnu::noinline]] void run_pipeline(CoreState& state, Probe& probe, uint64_t cycles) {
  Pipeline<Probe>(state, probe, cycles).run();
}

}  // namespace

Core::Core(const CoreSetup& setup, Platform& platform) : state_(setup, platform) {
  if (!state_.latches.pc->is_instruction()) {
    state_.halt = {Halt::Reason::no_instruction, Exception::none, setup.entry, setup.entry};
  }
}

Core::~Core() = default;

void Core::listen(CycleListener& listener) {
  recorder_ = std::make_unique<Recorder>(state_, listener);
}

void Core::run(uint64_t cycles) {
  if (halted()) return;
  if (recorder_) {
    run_pipeline(state_, *recorder_, cycles);
  } else {
    NoRecorder nobody;
    run_pipeline(state_, nobody, cycles);
  }
}

Statistics Core::statistics() const {
  const auto tally = [this](Tally counter) { return state_.tallies[static_cast<size_t>(counter)]; };
  Statistics stats;
  stats.cycles = state_.cycles;
  std::copy_n(state_.tallies.begin(), stats.stalls_by_cause.size(), stats.stalls_by_cause.begin());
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

uint32_t Core::next_pc() const {
  const Latches& l = state_.latches;
  for (const Slot* slot : {l.mem_wb.slot, l.ex_mem.slot, l.id_ex.slot, l.if_id.slot}) {
    if (slot->is_instruction()) return slot->pc;
  }
  return l.pc->pc;
}

}  // namespace mipsoc
