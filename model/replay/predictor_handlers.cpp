// What branches and jumps do to the predictor, and to the call level.
#include "model/pipeline/branch_unit.h"
#include "model/replay/dispatch.h"
#include "model/replay/handlers.h"

namespace mipsoc::replay {
namespace {

// Which tables it uses. Only a conditional branch that uses the history has a reading to keep.
enum class Kind : uint8_t { local, global, several, jump };

constexpr bool uses_history(Kind kind) { return kind == Kind::global || kind == Kind::several; }

Kind kind_of(const BranchPredictor& predictor, const BranchPredictor::Entry& branch) {
  if (branch.type != Type::branch) return Kind::jump;
  if (predictor.global().empty()) return Kind::local;
  return predictor.chooser().empty() && predictor.local().empty() ? Kind::global : Kind::several;
}

// The constant has the branch's number, and above that a count of other readings: for a guess those
// that wait ahead of its own, and for training those behind.
constexpr int number_bits = 28;

uint32_t constant_of(const PredictorUse& use) {
  return use.number | static_cast<uint32_t>(use.others) << number_bits;
}

// It tells the compiler what the learner knew, so that the predictor's other paths are left out.
template <Kind kind>
const BranchPredictor::Entry& entry_of(const Runner& runner, const MicroOp& micro_op) {
  const BranchPredictor::Entry& branch =
      runner.store.branch(micro_op.constant % (1 << number_bits));
  const BranchPredictor& predictor = runner.state.predictor;
  if (kind_of(predictor, branch) != kind) __builtin_unreachable();

  return branch;
}

template <Kind kind>
[[gnu::flatten]] void guess(REPLAY_PARAMETERS) {
  PredictorReading& reading = runner.readings[micro_op->constant >> number_bits];
  const Prediction prediction =
      runner.state.predictor.predict(entry_of<kind>(runner, *micro_op), reading);
  if (prediction.guess == Guess::taken) REPLAY_JUMP(follow_taken);
  REPLAY_FOLLOW(block->next[0]);
}

[[gnu::flatten]] void guess_return(REPLAY_PARAMETERS) {
  PredictorReading none;
  const Prediction prediction =
      runner.state.predictor.predict(entry_of<Kind::jump>(runner, *micro_op), none);
  REPLAY_FOLLOW(block->by_address.find(prediction.target));
}

template <Kind kind>
void learn_outcome(Runner& runner, const MicroOp& micro_op, bool taken) {
  auto& readings = runner.readings;
  runner.state.predictor.train(entry_of<kind>(runner, micro_op), readings[0], taken);
  if (!uses_history(kind)) return;
  for (uint32_t n = 0; n < micro_op.constant >> number_bits; ++n) readings[n] = readings[n + 1];
}

// Both in one, where nothing reads the predictor between them.
template <Op code, Kind kind>
[[gnu::flatten]] void compare_and_train(REPLAY_PARAMETERS) {
  const Operands in{
      {operand<code, 0>(runner.cells, micro_op->a), operand<code, 1>(runner.cells, micro_op->b)}};
  if (branch_taken(code, in)) {
    if (block->next[1] != nullptr) learn_outcome<kind>(runner, *micro_op, true);
    REPLAY_FOLLOW(block->next[1]);
  }
  if (block->next[0] != nullptr) learn_outcome<kind>(runner, *micro_op, false);
  REPLAY_FOLLOW(block->next[0]);
}

template <Kind kind>
constexpr auto training_comparators = handler_table([]<Op code>() -> Handler {
  if constexpr (instruction_table[code].type == Type::branch) return compare_and_train<code, kind>;
  return nullptr;
});

template <Kind kind, bool taken, bool ends_block>
[[gnu::flatten]] void train(REPLAY_PARAMETERS) {
  learn_outcome<kind>(runner, *micro_op, taken);
  if (!ends_block) REPLAY_JUMP(next);
  REPLAY_GO_OVER_TO(block->next[0]);
}

template <Kind kind>
Handler trainer(bool taken, bool ends_block) {
  if (taken) return ends_block ? train<kind, true, true> : train<kind, true, false>;
  return ends_block ? train<kind, false, true> : train<kind, false, false>;
}

// A step with both a link and a target is two of these, and `a` marks the first.
template <bool calls>
void follow_call_level(REPLAY_PARAMETERS) {
  if (micro_op->a != 0) runner.call_level_before = runner.state.call_level;
  runner.state.call_level.follow({calls ? micro_op->constant : 0, calls ? 0 : micro_op->constant});
  REPLAY_JUMP(next);
}

}  // namespace

MicroOp guess_op(const BranchPredictor& predictor, const PredictorUse& use) {
  constexpr std::array guesses = {guess<Kind::local>, guess<Kind::global>, guess<Kind::several>,
                                  guess<Kind::jump>};
  const Handler handler = guesses.at(static_cast<size_t>(kind_of(predictor, use.branch)));
  return {
      use.branch.type == Type::jump_register ? guess_return : handler, constant_of(use), 0, 0, {}};
}

MicroOp train_op(const BranchPredictor& predictor, const PredictorUse& use, bool taken,
                 bool ends_block) {
  constexpr std::array trainers = {trainer<Kind::local>, trainer<Kind::global>,
                                   trainer<Kind::several>, trainer<Kind::jump>};
  return {trainers.at(static_cast<size_t>(kind_of(predictor, use.branch)))(taken, ends_block),
          constant_of(use),
          0,
          0,
          {}};
}

MicroOp compare_and_train_op(const BranchPredictor& predictor, const PredictorUse& use,
                             const InFlight& branch) {
  constexpr std::array tables = {&training_comparators<Kind::local>,
                                 &training_comparators<Kind::global>,
                                 &training_comparators<Kind::several>};
  const auto& handlers = *tables.at(static_cast<size_t>(kind_of(predictor, use.branch)));
  return {handlers[branch.op], constant_of(use), branch.sources[0].low, branch.sources[1].low, {}};
}

void add_call_level_ops(const CallLevel::Step& step, std::vector<MicroOp>& ops) {
  const Reg first = step.link == 0 ? 1 : 0;
  if (step.link != 0) ops.push_back({follow_call_level<true>, step.link, 1, 0, {}});
  if (step.target != 0) ops.push_back({follow_call_level<false>, step.target, first, 0, {}});
}

}  // namespace mipsoc::replay
