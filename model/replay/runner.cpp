#include "model/replay/runner.h"

#include "model/replay/handlers.h"

namespace mipsoc::replay {
namespace {

size_t op_index(const Stop& stop) {
  const Block& owner = *stop.block->owner;
  return stop.block == &owner ? static_cast<size_t>(stop.micro_op - owner.ops.data())
                              : owner.ops.size() - 1;
}

}  // namespace

size_t step_of(const Stop& stop) {
  const std::span<const Step> steps = stop.block->owner->steps;
  const auto later = std::ranges::upper_bound(steps, op_index(stop), {}, &Step::first_op);
  return static_cast<size_t>(later - steps.begin()) - 1;
}

std::span<const MicroOp> done_in_cycle(const Stop& stop) {
  const Block& owner = *stop.block->owner;
  return owner.ops.first(op_index(stop)).subspan(owner.steps[step_of(stop)].first_op);
}

bool memory_done(const Stop& stop) {
  const Step& step = stop.block->owner->steps[step_of(stop)];
  return done_in_cycle(stop).size() > step.call_level_ops;
}

Runner::Runner(CoreState& core, Connections& outside, Answers& answers, const BlockStore& blocks)
    : state(core), connections(outside), platform(answers), devices(answers.real()), store(blocks) {
  reset_filters(nullptr);
}

Stop Runner::run(Block& first, uint64_t budget) {
  // Where calls at the end of a function are not made into jumps, this bounds the stack.
  constexpr uint64_t slice = 4096;

  uint64_t& cycles = state.counters.cycles;
  const uint64_t end = cycles + budget;
  stop = {&first};
  while (stop.micro_op == nullptr && !stop.yielded && stop.block->learned()) {
    const auto worst = static_cast<uint64_t>(stop.block->worst_cycles);
    if (end - cycles < worst) break;
    last_cycle_ = std::min(end, cycles + worst + slice);
    const auto left = static_cast<int64_t>(last_cycle_ - cycles);
    for (Block* block : unreported_) block->left_after += left;  // which keeps them the older
    start(*this, *stop.block, left);
    cycles = last_cycle_ - static_cast<uint64_t>(cycles_left);
  }
  const bool in_quiet_block = stop.micro_op != nullptr && stop.block->owner->epoch == epoch;
  if (!unreported_.empty()) report_quiet_blocks();
  if (counter != nullptr && in_quiet_block) report_hits(stop.block->owner->fetches, op_index(stop));
  if (stop.micro_op == nullptr) platform.forget();
  if (stop.micro_op != nullptr) state.counters.cycles += give_back(stop);
  return stop;
}

// A block is counted whole as it is entered. Returns what that must be corrected by, modulo 2^64.
uint64_t Runner::give_back(const Stop& early) {
  Block& owner = *early.block->owner;
  const std::span<const Step> steps = owner.steps;
  const size_t done = step_of(early);
  const int64_t frozen = pay_fetches(op_index(early));
  owed_ = {};

  --owner.runs;
  count_steps(steps.first(done), 1);
  count_accesses(steps[done], memory_done(early), 1);
  for (const Step& step : steps.subspan(done)) next_id -= step.takes_id ? 1 : 0;
  return static_cast<uint64_t>(frozen) - (steps.size() - done);
}

void Runner::count_runs() {
  for (Block* block : listed_) {
    count_steps(block->steps, std::exchange(block->runs, 0));
    block->listed = false;
  }
  listed_.clear();
  ++epoch;
  state.caches.icache.add_hits(std::exchange(quiet_fetches_, 0), 0);
  state.caches.dcache.add_hits(std::exchange(quiet_reads_, 0), std::exchange(quiet_writes_, 0));
}

void Runner::count_steps(std::span<const Step> steps, uint64_t times) {
  if (times == 0) return;
  for (const Step& step : steps) {
    step.tally.add_to(state.counters, times);
    count_accesses(step, true, times);
    if (counter != nullptr) counter->count_cycles(step.tally, times);
  }
}

void Runner::count_accesses(const Step& step, bool memory_too, uint64_t times) {
  if (step.reads_icache) quiet_fetches_ += times;
  if (!memory_too || !state.caches.dcache.present()) return;
  if (step.loads) quiet_reads_ += times;
  if (step.stores) quiet_writes_ += times;
}

}  // namespace mipsoc::replay
