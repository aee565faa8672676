// WB: has a syscall served, and says whether the instruction retires or takes an exception.
module wb_stage
  import mipsoc_pkg::*, pipeline_pkg::*, config_pkg::*;
(
  input  logic       clk_i,
  input  logic       rst_ni,
  input  logic       hold_i,
  input  predictor_e predictor_i,

  input  slot_t      slot_i,
  input  word_t      result_i,

  // The trap unit answers at the next clock edge.
  output logic       syscall_request_o,
  input  logic       syscall_exits_i,
  input  exception_e syscall_exception_i,
  input  word_t      syscall_bad_address_i,

  output exception_e exception_o,
  output word_t      result_o,  // or the bad address
  output logic       exits_o,

  input  logic       draining_i,  // the program has ended, but for its long operations
  output verdict_t   verdict_o
);

  logic unused_fields;
  assign unused_fields = ^slot_i;

  logic       answered_q, exits_q;
  exception_e exception_q;
  word_t      bad_address_q;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      answered_q <= 1'b0;
    end else if (!hold_i) begin
      answered_q <= syscall_request_o;
      if (syscall_request_o) begin
        exits_q       <= syscall_exits_i;
        exception_q   <= syscall_exception_i;
        bad_address_q <= syscall_bad_address_i;
      end
    end
  end

  always_comb begin
    syscall_request_o = 1'b0;
    exception_o       = slot_i.status.exception;
    result_o          = result_i;
    exits_o           = 1'b0;
    if (slot_i.control.op == OpSyscall) begin
      syscall_request_o = !answered_q;
      if (answered_q) begin
        exits_o     = exits_q;
        exception_o = exception_q;
        result_o    = bad_address_q;
      end
    end
  end

  always_comb begin
    verdict_o = '0;
    if (!slot_i.status.valid) begin
      verdict_o.lost_to = draining_i ? StallStructural : slot_i.status.bubble;
      verdict_o.hazard  = draining_i ? HazardDrain : slot_i.label.hazard;
    end else if (exception_o != ExcNone) begin
      verdict_o.lost_to = StallTrap;
    end else begin
      verdict_o.retires = 1'b1;
      // A branch in the slot of a taken one was never resolved, and does not count.
      if (slot_i.control.kind == KindBranch && !slot_i.status.in_taken_slot) begin
        verdict_o.branch       = 1'b1;
        verdict_o.taken        = slot_i.status.taken;
        verdict_o.mispredicted = slot_i.status.wrong && predictor_i != PredictStall;
      end
    end
  end

  `ASSERTIONS begin
    `ASSERT(only_a_retiring_instruction_writes, slot_i.status.writes == NoDest || verdict_o.retires)
    `ASSERT(the_trap_unit_answers_a_syscall, !answered_q || slot_i.control.op == OpSyscall)
  end

endmodule
