// WB: has a syscall served, and says whether the instruction retires or takes an exception.
module wb_stage
  import mipsoc_pkg::*;
(
  input  logic             clk_i,
  input  logic             rst_ni,
  input  logic             hold_i,

  input  op_e              op_i,
  input  exception_e       exception_i,  // that the instruction brings along

  // The trap unit answers at the next clock edge.
  output logic             syscall_request_o,
  input  syscall_outcome_e syscall_outcome_i,

  output exception_e       exception_o,
  output logic             exits_o
);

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
    exception_o       = exception_i;
    exits_o           = 1'b0;
    if (op_i == OpSyscall) begin
      syscall_request_o = !answered_q;
      exits_o           = answered_q && outcome_q == SyscallHalt;
      if (answered_q && outcome_q == SyscallException) exception_o = ExcSyscall;
    end
  end

endmodule
