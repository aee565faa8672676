// WB: has a syscall served, and says whether the instruction retires or takes an exception.
module wb_stage
  import mipsoc_pkg::*;
(
  input  logic             clk_i,
  input  logic             rst_ni,
  input  logic             hold_i,
  input  predictor_e       predictor_i,

  input  slot_t            slot_i,

  // The trap unit answers at the next clock edge.
  output logic             syscall_request_o,
  input  syscall_outcome_e syscall_outcome_i,

  output exception_e       exception_o,
  output logic             exits_o,

  // For the counters and the trace.
  output logic             retires_o,
  output stall_e           lost_to_o,  // if it does not
  output logic             branch_o,   // a conditional one
  output logic             mispredicted_o
);

  logic unused_fields;
  assign unused_fields = ^slot_i;

  logic             answered_q;
  syscall_outcome_e outcome_q;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      answered_q <= 1'b0;
    end else if (!hold_i) begin
      answered_q <= syscall_request_o;
      outcome_q  <= syscall_outcome_i;
    end
  end

  always_comb begin
    syscall_request_o = 1'b0;
    exception_o       = slot_i.status.exception;
    exits_o           = 1'b0;
    if (slot_i.control.op == OpSyscall) begin
      syscall_request_o = !answered_q;
      exits_o           = answered_q && outcome_q == SyscallHalt;
      if (answered_q && outcome_q == SyscallException) exception_o = ExcSyscall;
    end
  end

  assign retires_o = slot_i.status.valid && exception_o == ExcNone;
  assign lost_to_o = slot_i.status.valid ? StallTrap : slot_i.status.bubble;

  // A branch in the slot of a taken one was never resolved, and does not count.
  always_comb begin
    branch_o       = 1'b0;
    mispredicted_o = 1'b0;
    if (slot_i.control.kind == KindBranch) begin
      branch_o       = !slot_i.status.in_taken_slot;
      mispredicted_o = branch_o && slot_i.status.wrong && predictor_i != PredictStall;
    end
  end

endmodule
