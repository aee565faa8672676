// The branch history table and the branch target buffer.
#pragma once

#include <vector>

#include "model/machine_config.h"
#include "model/slot.h"

namespace mipsoc {

class BranchPredictor {
 public:
  explicit BranchPredictor(const MachineConfig& config)
      : kind_(config.predictor),
        strongly_taken_(config.predictor == Predictor::two_bit ? 3 : 1),
        btb_(config.btb_entries, no_branch) {
    if (kind_ == Predictor::one_bit || kind_ == Predictor::two_bit) {
      counters_.assign(config.predictor_entries, static_cast<uint8_t>(config.predictor_init));
    }
    learns_ = !counters_.empty() || !btb_.empty();
  }

  // Returns control::guessed_taken, control::not_guessed, or 0 for a guess of not taken.
  uint32_t guess(const Slot& slot) const {
    if (slot.type == Type::branch && kind_ == Predictor::stall) return control::not_guessed;
    const bool knows_target = btb_.empty() || btb_[index(slot, btb_)] == slot.pc;
    const bool taken = slot.type == Type::jump || direction(slot);
    return knows_target && taken ? uint32_t{control::guessed_taken} : 0;
  }

  void train(const Slot& slot, bool taken) {
    if (!learns_ || slot.type == Type::jump_register) return;
    if (taken && !btb_.empty()) btb_[index(slot, btb_)] = slot.pc;
    if (slot.type != Type::branch || counters_.empty()) return;
    uint8_t& counter = counters_[index(slot, counters_)];
    if (taken && counter < strongly_taken_) ++counter;
    if (!taken && counter > 0) --counter;
  }

 private:
  static constexpr uint32_t no_branch = 1;

  static uint32_t index(const Slot& slot, const auto& table) {
    return slot.pc / 4 % static_cast<uint32_t>(table.size());
  }

  bool direction(const Slot& slot) const {
    switch (kind_) {
      case Predictor::taken: return true;
      case Predictor::btfn: return slot.immediate <= slot.pc;
      case Predictor::one_bit:
      case Predictor::two_bit: return counters_[index(slot, counters_)] > strongly_taken_ / 2;
      default: return false;
    }
  }

  Predictor kind_;
  uint8_t strongly_taken_;
  bool learns_ = false;
  std::vector<uint8_t> counters_;
  std::vector<uint32_t> btb_;  // tags alone: the target of a given branch never changes
};

}  // namespace mipsoc
