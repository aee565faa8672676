// The control unit. From what the stages hold, and what the datapath reports, it decides a cycle:
// the control signals, the stalls and flushes, and what the stages hold next. It never sees a
// value.
//
// control_unit.cpp follows a cycle from WB back to ID. control_branches.cpp has control hazards.
#pragma once

#include "model/breakpoints.h"
#include "model/control_signals.h"
#include "model/instruction_memory.h"

namespace mipsoc {

// What does not change during a run.
struct ControlContext {
  const MachineConfig& config;
  const InstructionMemory& text;
  const BranchPredictor& predictor;
  uint32_t exception_handler;
  Breakpoints breakpoints;
};

class ControlUnit {
 public:
  static Decision decide(const ControlContext& context, const PipelineState& state,
                         const Status& status) {
    ControlUnit unit(context, state, status);
    unit.cycle();
    return unit.decision_;
  }

 private:
  ControlUnit(const ControlContext& context, const PipelineState& state, const Status& status)
      : context_(context), status_(status), decision_{{}, state, {}} {}

  void cycle();
  void record_stages();
  void fetch();
  void trap();
  void access_memory();
  void write_back();
  bool execute();
  bool decode();
  void latch_early_operands();
  Operation operation_in(Stage stage) const;
  void clock_edge();
  void clock_edge_holding(Stage oldest_held, Stall cause);
  void advance_pc();

  bool resolves_in(Stage stage) const;
  BranchPredictor::Entry predictor_entry(const Slot& branch) const;
  void predict();
  void follow_guess(const Slot& branch, Slot& last_before_target) const;
  void resolve(Stage stage);
  void settle_delay_slot(Stage branch_stage, uint32_t successor, bool taken, bool wrong);
  void redirect(Stage oldest_kept, uint32_t target);
  void flush(Stage oldest_kept, Stall cause);

  const ControlContext& context_;
  const MachineConfig& config_ = context_.config;
  const Status& status_;
  Decision decision_;
  std::optional<uint32_t> redirect_;

  // The stages work on the next state in place, and then the clock edge shifts it.
  PipelineState& state_ = decision_.next;
  std::array<Slot, stage_count>& stages_ = state_.stages;
  Slot &if_ = stages_[stage_if], &id_ = stages_[stage_id], &ex_ = stages_[stage_ex];
  Slot &mem_ = stages_[stage_mem], &wb_ = stages_[stage_wb];
  ControlSignals& signals_ = decision_.signals;
  CycleRecord& record_ = decision_.record;
};

}  // namespace mipsoc
