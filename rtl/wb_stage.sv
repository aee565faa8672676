// WB: retires an instruction or takes its exception, and has a syscall served.
module wb_stage
  import mipsoc_pkg::*;
(
  input  logic             clk_i,
  input  logic             rst_ni,
  input  logic             hold_i,
  input  predictor_e       predictor_i,

  input  status_t          status_i,
  input  kind_e            kind_i,
  input  op_e              op_i,

  // The trap unit answers at the next clock edge.
  output logic             syscall_request_o,
  input  syscall_outcome_e syscall_outcome_i,

  output exception_e       exception_o,
  output logic             exits_o,
  output retirement_t      retirement_o
);

  logic             answered_q;
  syscall_outcome_e outcome_q;
  assign syscall_request_o = op_i == OpSyscall && !answered_q;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      answered_q <= 1'b0;
    end else if (!hold_i) begin
      answered_q <= syscall_request_o;
      outcome_q  <= syscall_outcome_i;
    end
  end

  assign exception_o = answered_q && outcome_q == SyscallException ? ExcSyscall : status_i.exception;
  assign exits_o     = answered_q && outcome_q == SyscallHalt;

  always_comb begin
    retirement_o = '{lost_to: status_i.bubble, default: '0};
    if (exception_o != ExcNone) begin
      retirement_o.lost_to = StallTrap;
    end else if (status_i.valid) begin
      retirement_o.retired = 1'b1;
      // A branch in the slot of a taken one was never resolved, and does not count.
      if (kind_i == KindBranch && !status_i.in_taken_slot) begin
        retirement_o.branch       = 1'b1;
        retirement_o.taken        = status_i.taken;
        retirement_o.mispredicted = predictor_i != PredictStall && guessed_wrong(status_i);
      end
    end
  end

endmodule
