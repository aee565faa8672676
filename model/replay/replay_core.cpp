#include "model/replay/replay_core.h"

#include "model/cycle_sieve.h"
#include "model/pipeline/pipeline_core.h"
#include "model/pipeline/recorder.h"
#include "model/replay/handover.h"
#include "model/replay/learner.h"
#include "model/replay/rationing.h"
#include "model/replay/retracer.h"

namespace mipsoc::replay {
namespace {

// A base, so that it is there before the pipeline that is connected to it.
struct HasAnswers {
  Answers answers_;
};

class ReplayCore final : HasAnswers, public PipelineCore {
 public:
  ReplayCore(const CoreSetup& setup, Platform& platform, const Limits& limits)
      : HasAnswers{Answers(platform)}, PipelineCore(setup, answers_), limits_(limits) {}

  void run(uint64_t cycles) override {
    Run run = begin_run(cycles);
    use_sieve(run.listener != nullptr ? run.listener->sieve() : nullptr);
    if (run.listener != nullptr && sieve_ == nullptr) {
      unpark();
      lose_track();
      return record(run);
    }
    if (run.counter != nullptr) {
      may_share_ = false;
      if (store_.shared_jumps) forget(false);
    }
    if (std::exchange(lost_track_, false) || run.counter != runner_.counter) {
      runner_.count_runs();
      runner_.reset_filters(run.counter);
    }
    if (parked_ != nullptr) resume(run);
    while (goes_on(run)) {
      if (std::exchange(at_boundary_, false)) {
        replay(run);
      } else {
        clock(run);
      }
    }
    if (run.counter != nullptr) runner_.count_runs();
  }

  void forget_ram() override {
    PipelineCore::forget_ram();
    lost_track_ = true;
  }

  std::any save() const override {
    unpark();
    runner_.count_runs();
    return PipelineCore::save();
  }

  void restore(const std::any& saved) override {
    runner_.count_runs();
    parked_ = nullptr;
    PipelineCore::restore(saved);
    use_sieve(nullptr);
    lose_track();
  }

  Statistics statistics() const override {
    runner_.count_runs();
    return PipelineCore::statistics();
  }

  RegisterFile registers() const override {
    if (parked_ != nullptr) unpark();
    return PipelineCore::registers();
  }

  uint32_t next_pc() const override {
    unpark();
    return PipelineCore::next_pc();
  }

 private:
  [[gnu::flatten, gnu::noinline]] void settle() override { PipelineCore::settle(); }

  [[gnu::flatten, gnu::noinline]] void record(Run& run) {
    retracer_.lose_track();
    while (goes_on(run)) {
      retracer_.run(run.last_cycle, *run.listener);
      if (!goes_on(run)) break;
      note_registers();
      PipelineCore::settle();
      record_.pattern = retracer_.pattern_of(wires_);
      retracer_.learn(wires_);
      finish_cycle(run);
      while (state_.freeze.cycles > 0 && goes_on(run)) repeat_frozen_cycle(run);
    }
    record_.pattern = {};
  }

  // Nothing moves, so its record is the last one's, less the accesses.
  void repeat_frozen_cycle(const Run& run) {
    ++record_.cycle;
    record_.stall.cycles =
        static_cast<uint32_t>(std::min<uint64_t>(state_.freeze.cycles, UINT32_MAX));
    record_.icache = record_.dcache = {};
    sit_out_miss(run);
    run.listener->on_cycle(record_);
  }

  void lose_track() {
    learner_.abandon();
    lost_track_ = true;
    at_boundary_ = false;
    coming_ = nullptr;
  }

  // The sieve has seen nothing of what has been learned so far.
  void use_sieve(const CycleSieve* sieve) {
    if (std::exchange(sieve_, sieve) == sieve) return;
    unpark();
    lose_track();
    connections_.ram.guard(sieve != nullptr ? sieve->addresses() : std::vector<uint32_t>(),
                           sieve != nullptr && sieve->catches_loads());
    if (sieve != nullptr) forget(false);
  }

  [[gnu::noinline]] bool is_caught() {
    record_cycle(state_, wires_, state_.registers, connections_.config, sifted_);
    return sieve_->catches(sifted_);
  }

  // One cycle of the pipeline.
  [[gnu::flatten, gnu::noinline]] void clock(Run& run) {
    if (sieve_ != nullptr) note_registers();
    settle();
    runner_.note(wires_.caches);
    if (!wires_.frozen() && !wires_.trap.waits) {
      const bool was_learning = learner_.busy();
      coming_ = was_learning ? learner_.watch(wires_, sieve_ != nullptr && is_caught()) : nullptr;
      at_boundary_ = !learner_.busy() && (was_learning || worth_looking_up());
    }
    finish_cycle(run);
  }

  // Where a block is likely to start.
  bool worth_looking_up() const {
    const InFlight& in_wb = state_.latches.in(stage_wb);
    return wires_.trap.taken || wires_.memory.used_device || wires_.decisions.resolved[stage_id] ||
           compared(state_.latches, wires_, connections_.config) != nullptr ||
           at_milestone(wires_.next) || (in_wb.valid && breakpoints_.contains(in_wb.pc));
  }

  void replay(Run& run) {
    if (connections_.text.take_change()) return forget(false);
    if (may_share_ && sieve_ == nullptr && !store_.shared_jumps &&
        store_.links() >= limits_.unshared_links)
      forget(true);
    const auto advice = full() ? rationing_.advise() : Rationing::Advice::look_up;
    if (advice == Rationing::Advice::leave_to_pipeline) return;
    if (advice == Rationing::Advice::start_afresh) forget(store_.shared_jumps != nullptr);
    if (!handover_.is_possible()) return;

    if (coming_ == nullptr) {
      const Shape shape(state_.latches);
      coming_ = full() ? store_.find(shape) : &store_.at(shape);
      if (coming_ == nullptr) return;
    }
    Block& block = *coming_;
    if (!block.learned()) return learn(block);
    if (run.last_cycle - cycles() < static_cast<uint64_t>(block.worst_cycles)) return;
    handover_.to_runner();
    run_from(block, run);
  }

  void run_from(Block& block, Run& run) {
    const InstructionId first_id = runner_.next_id;
    const Stop stop = runner_.run(block, run.last_cycle - cycles());
    if (full()) rationing_.note_replayed(runner_.next_id - first_id);
    if (stop.yielded && stop.micro_op == nullptr) {
      parked_ = stop.block;
      run.last_cycle = cycles();
      return;
    }
    handover_.to_pipeline(stop);
    if (stop.unlinked && !full()) learner_.extend(*stop.block->owner);
    if (stop.micro_op == nullptr && !stop.block->learned()) learn(*stop.block);
  }

  // A run that a syscall or a device has ended stays with the runner, as the next one usually goes
  // straight on.
  void resume(Run& run) {
    if (state_.pending_interrupts() != 0 || connections_.text.can_change()) return unpark();
    run_from(*std::exchange(parked_, nullptr), run);
  }

  void unpark() const {
    retracer_.fill_latches();
    if (parked_ == nullptr) return;
    handover_.to_pipeline({parked_});
    coming_ = std::exchange(parked_, nullptr);
    at_boundary_ = true;
  }

  void learn(Block& block) {
    if (!block.refused && !full()) learner_.begin(block);
  }

  bool full() const { return store_.bytes() > limits_.bytes; }

  void forget(bool share) {
    if (store_.bytes() == 0 && !share && !store_.shared_jumps) return;
    unpark();
    runner_.count_runs();
    learner_.abandon();
    handover_.forget();
    store_ = {};
    if (share) store_.shared_jumps = std::make_unique<SharedJumps>();
    coming_ = nullptr;
  }

  Limits limits_;
  bool may_share_ = true;
  Rationing rationing_{limits_.bytes};
  BlockStore store_;
  Learner learner_{store_, state_, connections_.config, breakpoints_};
  const CycleSieve* sieve_ = nullptr;
  CycleRecord sifted_;
  bool lost_track_ = false;  // of the caches or of RAM

  // The counters and the latches are brought up to date only when somebody asks for them.
  mutable Runner runner_{state_, connections_, answers_, store_};
  mutable Handover handover_{state_, connections_, runner_};
  mutable Retracer retracer_{state_, connections_, breakpoints_};
  mutable Block* parked_ = nullptr;
  mutable bool at_boundary_ = true;  // the cycle that comes next may start a block
  mutable Block* coming_ = nullptr;  // that block, if it is known without looking
};

}  // namespace

std::unique_ptr<Core> make_core(const CoreSetup& setup, Platform& platform, const Limits& limits) {
  return std::make_unique<ReplayCore>(setup, platform, limits);
}

}  // namespace mipsoc::replay

namespace mipsoc {

std::unique_ptr<Core> make_model_core(const CoreSetup& setup, Platform& platform) {
  return replay::make_core(setup, platform, {});
}

}  // namespace mipsoc
