// Watches the pipeline's wires as it runs, and writes down what it does as a block.
#pragma once

#include "model/pipeline/pipeline.h"
#include "model/replay/block_store.h"
#include "model/replay/handlers.h"

namespace mipsoc::replay {

class Learner {
 public:
  Learner(BlockStore& store, const CoreState& state, const MachineConfig& config,
          const Breakpoints& breakpoints);

  // The pipeline is about to run the first cycle of `block`, which is not learned yet.
  void begin(Block& block);

  // It is about to run the last cycle of `block`, which will end in a new way.
  void extend(Block& block);

  void abandon() { block_ = nullptr; }
  bool busy() const { return block_ != nullptr; }

  // Before the edge of each cycle that is not frozen, while it is busy. If that ends the block, it
  // returns the one that follows.
  // A cycle that is `wanted` stays with the pipeline.
  Block* watch(const Wires& wires, bool wanted);

 private:
  bool always_unusual(const Wires& wires) const;
  void add_step(const Wires& wires);
  void add_execute_ops(const Wires& wires);
  bool ends_block(const Wires& wires) const;
  void teach(const std::vector<MicroOp>& last_ops);
  Block& link_outcome(const Wires& wires);
  Block& reach(Block*& link, const std::function<std::vector<MicroOp>()>& make_ops);
  Block*& link_of(Block& block, const InFlight& branch, bool taken, uint32_t target);

  bool can_share(const InFlight& jump, const Wires& wires) const;
  bool trains(Stage stage, const Wires& wires) const;
  const InFlight* guessed(const Wires& wires) const;
  bool trains_alone(const InFlight& branch, const Wires& wires) const;
  PredictorUse use_by(const InFlight& branch, const Latches& latches);
  std::vector<MicroOp> training_ops(const Wires& wires, bool end);

  BlockStore& store_;
  const CoreState& state_;
  const MachineConfig& config_;
  const Breakpoints& breakpoints_;
  uint64_t worst_fetch_;
  uint64_t worst_access_;

  Block* block_ = nullptr;
  std::vector<MicroOp> ops_;
  std::vector<Step> steps_;
  std::vector<Fetch> fetches_;
};

inline Stage comparing_stage(const MachineConfig& config) {
  return config.branch_stage == BranchStage::id ? stage_id : stage_ex;
}

// The branches and jumps that the predictor learns from at this edge, the oldest first.
std::vector<const InFlight*> trained_by(const Wires& wires, const BranchPredictor& predictor);

// Whether a branch or a jump through a register was compared in this cycle, and will go on.
const InFlight* compared(const Latches& now, const Wires& wires, const MachineConfig& config);

// Blocks that would go on for long end where fetch comes to such an address, so that they join up
// wherever they began.
inline bool at_milestone(const Latches& latches) {
  return latches.pc.address % 256 == 0 && !latches.pc.keeps();
}

}  // namespace mipsoc::replay
