// The micro-operations. What an instruction computes comes from the pipeline's own ALU, comparator
// and load-store unit, compiled once for each row of the instruction table.
#pragma once

#include "model/pipeline/branch_predictor.h"
#include "model/pipeline/call_level.h"
#include "model/replay/block.h"

namespace mipsoc::replay {

// Enters `block`, and comes back when the runner has stopped.
void start(Runner& runner, Block& block, int64_t cycles_left);

// A stand-in's are the cells where its result waits.
Destinations destinations_of(const InFlight& instruction);

// The work of a stage. EX has none for a branch without a link, or for a nop.
std::optional<MicroOp> execute_op(const InFlight& instruction, uint32_t link);
MicroOp memory_op(const InFlight& instruction, size_t step);
MicroOp syscall_op();

// A long operation's last cycle: its result moves to its registers. There is one for each of them.
MicroOp finish_op(Reg r, bool pair);

// In WB, of a call, and of a jump through a register.
void add_call_level_ops(const CallLevel::Step& step, std::vector<MicroOp>& ops);

struct PredictorUse {
  BranchPredictor::Entry branch;
  uint32_t number = 0;  // from BlockStore::add_branch()
  size_t others = 0;    // unresolved branches: ahead of it for a guess, and behind it for training
};

MicroOp train_op(const BranchPredictor& predictor, const PredictorUse& use, bool taken,
                 bool ends_block);

// Gives common pairs one handler, which does both.
void join_pairs(std::vector<MicroOp>& ops);

// Each of these ends a block.
MicroOp compare_op(const InFlight& branch, bool shares_links);
MicroOp compare_and_train_op(const BranchPredictor& predictor, const PredictorUse& use,
                             const InFlight& branch);
MicroOp guess_op(const BranchPredictor& predictor, const PredictorUse& use);
MicroOp go_on_op();

}  // namespace mipsoc::replay
