#include "model/replay/learner.h"

#include "model/pipeline/branch_unit.h"
#include "model/replay/handlers.h"
#include "model/replay/handover.h"

namespace mipsoc::replay {
namespace {

constexpr size_t fewest_steps_to_a_milestone = 24;
constexpr size_t most_steps = 250;

// The instruction that leaves `stage` at this edge, if one does and it acts.
const InFlight* leaving(Stage stage, const InFlight& held, const Wires& wires) {
  const InFlight& moved = wires.next.in(stage_after(stage));
  return held.valid && moved.id == held.id && moved.acts() ? &moved : nullptr;
}

// A value has caused an exception or cancelled a write. The next trip may be a usual one.
bool unusual_this_time(const Wires& wires, const CoreState& state) {
  if (wires.trap.syscall) return wires.trap.exception != Exception::none || state.is_ending();
  return !is_usual(wires.next.in(stage_ex)) || !is_usual(wires.next.in(stage_mem)) ||
         !is_usual(wires.next.in(stage_wb));
}

}  // namespace

std::vector<const InFlight*> trained_by(const Wires& wires, const BranchPredictor& predictor) {
  std::vector<const InFlight*> trained;
  for_each_resolved(wires, [&](const InFlight& branch) {
    if (predictor.learns_about(predictor.entry_of(branch))) trained.push_back(&branch);
  });
  return trained;
}

const InFlight* compared(const Latches& now, const Wires& wires, const MachineConfig& config) {
  const Stage stage = comparing_stage(config);
  const InFlight& held = now.in(stage);
  if (held.type != Type::branch && held.type != Type::jump_register) return nullptr;
  return leaving(stage, held, wires);
}

Learner::Learner(BlockStore& store, const CoreState& state, const MachineConfig& config,
                 const Breakpoints& breakpoints)
    : store_(store), state_(state), config_(config), breakpoints_(breakpoints) {
  const Hierarchy& caches = state.caches;
  const Cache* const l2 = caches.behind_first_level();
  worst_fetch_ = caches.icache.worst_cycles(l2, false);
  worst_access_ = caches.dcache.worst_cycles(l2, true);
}

void Learner::begin(Block& block) {
  block_ = &block;
  ops_.clear();
  steps_.clear();
  fetches_.clear();
}

void Learner::extend(Block& block) { block_ = &block; }

[[gnu::noinline]] Block* Learner::watch(const Wires& wires, bool wanted) {
  if (!block_->learned() && (wanted || always_unusual(wires))) {
    Block& refused = store_.at(Shape(state_.latches));
    refused.refused = true;
    if (!steps_.empty()) {
      teach({go_on_op()});
      block_->next[0] = &refused;
    }
    abandon();
    return nullptr;
  }
  if (wanted || unusual_this_time(wires, state_)) {
    abandon();
    return nullptr;
  }
  if (!block_->learned()) {
    add_step(wires);
    if (!ends_block(wires)) {
      std::ranges::copy(training_ops(wires, false), std::back_inserter(ops_));
      return nullptr;
    }
  }
  Block& successor = link_outcome(wires);
  abandon();
  return &successor;
}

bool Learner::always_unusual(const Wires& wires) const {
  const Latches& now = state_.latches;
  const InFlight& in_wb = now.in(stage_wb);
  if (in_wb.valid && breakpoints_.contains(in_wb.pc)) return true;
  if (wires.trap.syscall) return false;
  if (wires.trap.taken || state_.is_ending()) return true;

  // Behind an exception, FCSR must not change.
  if (now.in(stage_mem).reserved) return true;

  // Replay has only the newest value of each register.
  if (wires.hazards.ignored.hazard != Hazard::none) return true;
  const auto links_over_operand = [](const InFlight& call) {
    return call.transfers() && call.is_destination(call.sources[0]);
  };
  return links_over_operand(now.in(stage_id)) || links_over_operand(now.in(stage_ex));
}

void Learner::add_step(const Wires& wires) {
  const Latches& now = state_.latches;
  const InFlight &fetched = wires.fetched.instruction, &in_mem = now.in(stage_mem),
                 &in_wb = now.in(stage_wb);
  Step& step = steps_.emplace_back();
  step.tally = tally_of(in_wb, wires.trap);
  step.first_op = static_cast<uint16_t>(ops_.size());
  step.takes_id = fetched.valid && !now.pc.kept.valid;
  step.reads_icache = reads_icache(now, fetched, config_);
  if (step.reads_icache &&
      (fetches_.empty() || (fetches_.back().address ^ fetched.pc) >= config_.icache.block)) {
    fetches_.push_back({fetched.pc, step.first_op});
  }

  if (in_wb.transfers()) add_call_level_ops(CallLevel::Step::of(in_wb, now.mem_wb.result), ops_);
  step.call_level_ops = static_cast<uint8_t>(ops_.size() - step.first_op);
  if (in_mem.accesses_memory()) {
    step.memory_pc = in_mem.pc;
    step.loads = in_mem.type == Type::load;
    step.stores = in_mem.type == Type::store;
    ops_.push_back(memory_op(in_mem, steps_.size() - 1));
  }
  if (wires.trap.syscall) ops_.push_back(syscall_op());
  add_execute_ops(wires);
}

void Learner::add_execute_ops(const Wires& wires) {
  const Latches& now = state_.latches;
  for (const LongOperation& operation : now.units) {
    if (operation.distance() != 1) continue;
    const Destinations to = destinations_of(operation.instruction);
    if (to.pair != 0) ops_.push_back(finish_op(to.pair, true));
    if (to.word != 0) ops_.push_back(finish_op(to.word, false));
  }
  const InFlight* executed = leaving(stage_ex, now.in(stage_ex), wires);
  if (executed == nullptr || executed->accesses_memory()) return;
  if (const auto micro_op = execute_op(*executed, link_address(*executed, config_)))
    ops_.push_back(*micro_op);
}

// A call to the platform ends the run, and so must end the block.
bool Learner::ends_block(const Wires& wires) const {
  return compared(state_.latches, wires, config_) != nullptr || guessed(wires) != nullptr ||
         wires.trap.syscall || wires.memory.used_device || steps_.size() == most_steps ||
         (steps_.size() >= fewest_steps_to_a_milestone && at_milestone(wires.next));
}

void Learner::teach(const std::vector<MicroOp>& last_ops) {
  Block& block = *block_;
  ops_.insert(ops_.end(), last_ops.begin(), last_ops.end());

  block.cycles = static_cast<uint32_t>(steps_.size());
  uint64_t worst = steps_.size() + fetches_.size() * worst_fetch_;
  for (const Step& step : steps_) {
    block.ids += step.takes_id ? 1 : 0;
    if (step.loads || step.stores) worst += worst_access_;
  }
  block.worst_cycles = static_cast<int64_t>(worst);
  join_pairs(ops_);
  store_.teach(block, ops_, steps_, fetches_);
}

// The last cycle is a small tree: a comparison, then a guess, then training. Each that depends on a
// value has a link for each outcome. This follows the cycle through it, and adds what is missing.
Block& Learner::link_outcome(const Wires& wires) {
  const BranchPredictor& predictor = state_.predictor;
  Block** link = &block_;

  const InFlight* const branch = compared(state_.latches, wires, config_);
  const bool fused = branch != nullptr && trains_alone(*branch, wires);
  if (branch != nullptr) {
    const bool shares = can_share(*branch, wires);
    Block& block = reach(*link, [&] {
      return std::vector{fused
                             ? compare_and_train_op(predictor, use_by(*branch, wires.next), *branch)
                             : compare_op(*branch, shares)};
    });
    if (shares && block.shared == nullptr)
      block.shared = &store_.shared_jumps->add(wires.next, *branch, breakpoints_);
    link = &link_of(block, *branch, branch->taken, branch->target);
  }

  if (const InFlight* fetched = guessed(wires)) {
    // Fetch does not follow every guess, but the runner goes by what the predictor says.
    const Prediction said = predictor.predict(*fetched);
    Block& block = reach(
        *link, [&] { return std::vector{guess_op(predictor, use_by(*fetched, state_.latches))}; });
    link = &link_of(block, *fetched, said.guess == Guess::taken, said.target);
  }

  std::vector<MicroOp> rest = fused ? std::vector<MicroOp>() : training_ops(wires, true);
  if (rest.empty() && link == &block_) rest = {go_on_op()};
  if (!rest.empty()) link = &reach(*link, [&] { return rest; }).next[0];

  Block& successor = store_.at(Shape(wires.next));
  if (*link == nullptr) *link = &successor;
  return successor;
}

// The block at `link`, or a new tail there. If it is not learned yet, it ends with `make_ops()`.
Block& Learner::reach(Block*& link, const std::function<std::vector<MicroOp>()>& make_ops) {
  if (link == nullptr) link = &store_.add_tail(*block_);
  if (link->learned()) return *link;
  if (link == block_) {
    teach(make_ops());
  } else {
    store_.teach(*link, make_ops());
  }
  return *link;
}

Block*& Learner::link_of(Block& block, const InFlight& branch, bool taken, uint32_t target) {
  if (branch.type != Type::jump_register) return block.next[taken ? 1 : 0];
  store_.count_link();
  return (block.shared != nullptr ? *block.shared->links : block.by_address)[target];
}

// It must be all that the cycle's outcome depends on, and must have sent fetch to its target.
bool Learner::can_share(const InFlight& jump, const Wires& wires) const {
  return store_.shared_jumps && jump.type == Type::jump_register &&
         config_.branch_stage != BranchStage::mem &&
         wires.decisions.resolved[resolving_stage(jump, config_)] && !trains(stage_id, wires) &&
         !trains(stage_ex, wires) && guessed(wires) == nullptr && wires.next.units.empty() &&
         !wires.next.pc.keeps() && wires.next.pc.address == jump.target;
}

// The branch or jump that leaves IF, if its guess is not always the same.
const InFlight* Learner::guessed(const Wires& wires) const {
  const InFlight& fetched = wires.fetched.instruction;
  if (!fetched.transfers() || !state_.predictor.learns_about(state_.predictor.entry_of(fetched)))
    return nullptr;
  return leaving(stage_if, fetched, wires);
}

// The other readings are those of the unresolved branches in `latches`.
PredictorUse Learner::use_by(const InFlight& branch, const Latches& latches) {
  PredictorUse use{state_.predictor.entry_of(branch)};
  use.number = store_.add_branch(use.branch);
  for_each_unresolved(latches, config_, [&](const InFlight&) { ++use.others; });
  return use;
}

// Whichever way it goes, its training is this cycle's only use of the predictor.
bool Learner::trains_alone(const InFlight& branch, const Wires& wires) const {
  const Stage stage = resolving_stage(branch, config_);
  return branch.type == Type::branch && stage != stage_mem && trains(stage, wires) &&
         !wires.fetched.instruction.transfers() &&
         (stage == stage_id || !state_.latches.in(stage_id).transfers());
}

bool Learner::trains(Stage stage, const Wires& wires) const {
  return std::ranges::count(trained_by(wires, state_.predictor),
                            &wires.next.in(stage_after(stage))) != 0;
}

// If they `end` a block, the last goes on to the next one.
std::vector<MicroOp> Learner::training_ops(const Wires& wires, bool end) {
  const std::vector<const InFlight*> trained = trained_by(wires, state_.predictor);
  std::vector<MicroOp> ops;
  ops.reserve(trained.size());
  for (const InFlight* branch : trained) {
    ops.push_back(train_op(state_.predictor, use_by(*branch, wires.next), branch->taken,
                           end && branch == trained.back()));
  }
  return ops;
}

}  // namespace mipsoc::replay
