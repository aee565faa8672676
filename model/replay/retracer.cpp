#include "model/replay/retracer.h"

#include "model/pipeline/alu.h"
#include "model/replay/handover.h"
#include "model/replay/learner.h"

namespace mipsoc::replay {
namespace {

// Together about 60 MB. Beyond them, the rest of a program stays with the pipeline.
constexpr size_t most_starts = 100'000, most_cycles = 25'000;
constexpr size_t most_outcomes = 32;

}  // namespace

// Stale values, and what a branch has read of the history, are not in a shape.
Retracer::Retracer(CoreState& state, Connections& connections, const Breakpoints& breakpoints)
    : state_(state),
      connections_(connections),
      config_(connections.config),
      breakpoints_(breakpoints),
      possible_(config_.interlocks && state.predictor.global().empty() &&
                !connections.text.can_change()) {}

Retracer::Start* Retracer::start_of(const Latches& latches) {
  if (!possible_ || !latches.units.empty()) return nullptr;
  const Shape shape(latches);
  const auto found =
      starts_.size() < most_starts ? starts_.try_emplace(shape).first : starts_.find(shape);
  if (found == starts_.end()) return nullptr;
  found->second.shape = &found->first;
  return &found->second;
}

[[gnu::flatten, gnu::noinline]] void Retracer::run(uint64_t last_cycle, CycleListener& listener) {
  if (here_ == nullptr) here_ = start_of(state_.latches);
  next_id_ = next_id_of(state_.latches);
  latest_fetch_.reset();
  while (here_ != nullptr && here_->work && state_.counters.cycles != last_cycle &&
         state_.pending_interrupts() == 0) {
    const CycleRecord* record = run_cycle(*here_->work);
    if (record == nullptr) break;
    filled_ = false;
    try {
      listener.on_cycle(*record);
    } catch (...) {
      fill_latches();  // a listener may stop a run in this way, and the core is used again
      throw;
    }
  }
  fill_latches();
}

void Retracer::fill_latches() {
  if (!std::exchange(filled_, true))
    here_->shape->fill(state_.latches, next_id_, connections_.text);
}

bool Retracer::would_miss(const Work& work, uint32_t address) const {
  const Freeze& freeze = state_.freeze;
  Hierarchy& caches = state_.caches;
  if (freeze.cycles > 0 || (work.fetch && !freeze.icache_done && !in_latest_line(*work.fetch) &&
                            !caches.icache.is_free(*work.fetch, false, nullptr)))
    return true;
  return work.in_mem.accesses_memory() && caches.dcache.present() && !freeze.dcache_done &&
         !caches.dcache.is_free(address, work.in_mem.type == Type::store,
                                caches.behind_first_level());
}

Retracer::Outcome Retracer::outcome_of(const Work& work, const Operands& compared) const {
  Outcome outcome;
  if (work.compares) {
    const InFlight& branch = work.compares == stage_id ? work.in_id : work.in_ex;
    outcome.compared =
        branch.type == Type::jump_register ? compared.a() : branch_taken(branch.op, compared);
  }
  if (work.guesses) {
    PredictorReading unused;
    const Prediction prediction = state_.predictor.predict(*work.guesses, unused);
    outcome.guess = prediction.guess;
    outcome.guessed_target = prediction.target;
  }
  return outcome;
}

// Null if the pipeline must run it. Until that is known, it does only what can be done twice.
CycleRecord* Retracer::run_cycle(Work& work) {
  Latches& latches = state_.latches;
  for (size_t n = 0; n < 3; ++n) values_.set(Datapath::id_ex + n, latches.id_ex.read[n]);
  values_.set(Datapath::ex_mem, latches.ex_mem.alu_result);
  values_.set(Datapath::mem_wb, work.in_wb.result = latches.mem_wb.result);

  const auto address = static_cast<uint32_t>(latches.ex_mem.alu_result);
  uint64_t loaded = latches.ex_mem.alu_result;
  MemoryAccess access;
  if (would_miss(work, address)) return nullptr;
  const bool accesses = work.in_mem.accesses_memory();
  if (accesses) {
    uint8_t* const at = in_ram(work.in_mem.op, address, connections_.ram);
    if (at == nullptr) return nullptr;
    loaded = transfer_in_ram(work.in_mem.op, at, address, latches.ex_mem.store_data, access);
  }
  values_.set(Datapath::memory, loaded);
  if (writes_before_reading(config_)) write_back(work.in_wb, latches.units, state_.registers);

  Operands in{{}, work.in_ex.immediate, link_address(work.in_ex, config_)};
  for (size_t n = 0; n < 3; ++n)
    values_.set(Datapath::operands + n, in.values[n] = values_[work.routes.to_ex[n]]);
  const AluOutput output = alu(work.in_ex.op, in, state_.cp0);
  if (output.exception != Exception::none || output.write_cancelled) return nullptr;
  values_.set(Datapath::alu, output.result);

  const Values read = read_operands(work.in_id, state_.registers);
  for (size_t n = 0; n < 3; ++n) values_.set(Datapath::read + n, read[n]);

  const Outcome outcome = outcome_of(
      work, work.compares == stage_id
                ? Operands{{values_[work.routes.to_id[0]], values_[work.routes.to_id[1]]}}
                : in);
  const auto cycle = std::ranges::find(work.cycles, outcome, &Cycle::outcome);
  if (cycle == work.cycles.end()) return nullptr;

  CycleRecord& record = cycle->record.with(values_, next_id_);
  record.icache = {};
  record.dcache = {};
  Hierarchy& caches = state_.caches;
  if (work.fetch && !state_.freeze.icache_done) {
    in_latest_line(*work.fetch) ? caches.icache.add_hits(1, 0)
                                : void(caches.icache.access(*work.fetch, false));
    latest_fetch_ = work.fetch;
    record.icache = {.event = CacheEvent::hit, .address = *work.fetch};
  }
  if (accesses) {
    record.memory = access;
    if (caches.dcache.present() && !state_.freeze.dcache_done) {
      caches.dcache.access(address, work.in_mem.type == Type::store);
      record.dcache = {.event = CacheEvent::hit, .address = address};
    }
  }

  // The edge.
  leave_wb(work.in_wb, work.tally, config_, state_);
  for (const auto& [branch, taken] : cycle->lessons) state_.predictor.train(branch, {}, taken);
  if (cycle->executes && uses_fpu(work.in_ex.type))
    update_fcsr(state_.cp0, work.in_ex.dest, output.result, output.fpu_flags);
  record.cycle = state_.counters.cycles;
  latches.mem_wb.result = loaded;
  latches.ex_mem.alu_result = output.result;
  latches.ex_mem.store_data = in.values[1];
  latches.id_ex.read = cycle->holds_ex ? in.values : read;
  next_id_ += cycle->ids;
  here_ = cycle->next;
  return &record;
}

bool Retracer::can_learn(const Wires& wires) const {
  const Latches& now = state_.latches;
  const auto plain = [](const InFlight& held) {
    return held.exception == Exception::none && !held.write_cancelled;
  };
  for (const Stage stage : {stage_id, stage_ex, stage_mem, stage_wb}) {
    if (!plain(now.in(stage)) || !plain(wires.next.in(stage))) return false;
  }
  const InFlight& in_wb = now.in(stage_wb);
  return !wires.trap.taken && !state_.is_ending() && state_.pending_interrupts() == 0 &&
         !(in_wb.valid && breakpoints_.contains(in_wb.pc));
}

RecordPattern Retracer::pattern_of(const Wires& wires) {
  if (!wires.frozen() || here_ == nullptr || !here_->work) return {};
  RecordPattern& pattern = here_->work->frozen[wires.caches.frozen == Stall::dcache ? 1 : 0];
  if (pattern.number == 0) pattern.number = ++patterns_;
  return pattern;
}

[[gnu::noinline]] void Retracer::learn(const Wires& wires) {
  if (wires.frozen() || wires.trap.waits) return;
  Start* const start = std::exchange(here_, nullptr);
  if (start == nullptr || !std::exchange(start->met, true) || learned_ == most_cycles ||
      !can_learn(wires))
    return;

  const Latches& now = state_.latches;
  const BranchPredictor& predictor = state_.predictor;
  const InFlight &fetched = wires.fetched.instruction, *branch = compared(now, wires, config_);
  if (!start->work) {
    Work& work = *(start->work = std::make_unique<Work>(now, wires, config_));
    work.tally = tally_of(now.in(stage_wb), wires.trap);
    if (reads_icache(now, fetched, config_)) work.fetch = fetched.pc;
    if (branch != nullptr) work.compares = comparing_stage(config_);
    if (fetched.transfers() && predictor.learns_about(predictor.entry_of(fetched)))
      work.guesses = predictor.entry_of(fetched);
  }

  Work& work = *start->work;
  Outcome outcome = outcome_of(work, {});
  if (branch != nullptr)
    outcome.compared = branch->type == Type::jump_register ? branch->target : branch->taken;
  if (const auto known = std::ranges::find(work.cycles, outcome, &Cycle::outcome);
      known != work.cycles.end()) {
    here_ = known->next;
    return;
  }
  here_ = start_of(wires.next);
  if (here_ == nullptr || work.cycles.size() == most_outcomes) return;

  ++learned_;
  Cycle& cycle = work.cycles.emplace_back(state_, wires, config_, ++patterns_);
  cycle.outcome = outcome;
  cycle.next = here_;
  cycle.ids = static_cast<uint32_t>(next_id_of(wires.next) - next_id_of(now));
  cycle.executes = wires.next.in(stage_mem).valid;
  cycle.holds_ex = wires.next.id_ex.cycles_done > 0;
  for (const InFlight* trained : trained_by(wires, predictor))
    cycle.lessons.emplace_back(predictor.entry_of(*trained), trained->taken);
}

}  // namespace mipsoc::replay
