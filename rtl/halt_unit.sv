// Notices the end of the program and says why it ended: by an exit syscall, or because the pipeline
// is empty and no instruction stands at the PC.
module halt_unit
  import mipsoc_pkg::*, pipeline_pkg::*;
(
  input  logic       clk_i,
  input  logic       rst_ni,
  input  logic       step_i,

  input  logic       empty_i,
  input  word_t      pc_i,

  // The instruction in WB.
  input  mem_wb_t    wb_i,
  input  word_t      detail_i,  // the bad address, or the interrupt's bits
  input  exception_e exception_i,
  input  logic       exits_i,

  output halt_e      reason_o,
  output exception_e exception_o,
  output word_t      last_pc_o,
  output word_t      detail_o  // the bad address, or the PC at which no instruction stands
);

  status_t  status;
  control_t control;
  assign status  = wb_i.slot.status;
  assign control = wb_i.slot.control;

  logic unused_fields;
  assign unused_fields = ^{status, control};

  logic  exited_q;
  logic  returned_q;  // the last instruction, or the jump before that slot, was `jr $ra`
  word_t detail_q;
  word_t way_back_q;  // where the outermost open call returns to; 0 in main

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      exited_q    <= 1'b0;
      returned_q  <= 1'b0;
      way_back_q  <= '0;
      exception_o <= ExcNone;
      last_pc_o   <= pc_i;
    end else if (step_i && status.valid) begin
      exited_q    <= exits_i;
      exception_o <= exception_i;
      if (exception_i != ExcNone) begin
        detail_q <= exception_i inside {ExcInterrupt, ExcLoadAddress, ExcStoreAddress} ?
            detail_i : '0;
      end
      if (!status.in_taken_slot || exception_i != ExcNone || control.kind == KindSystem) begin
        last_pc_o  <= wb_i.slot.pc;
        returned_q <= is_return(wb_i.slot.word);
      end
      if (is(control.kind, TransferKinds)) begin
        word_t way_back;
        logic  calls;
        calls = status.writes != NoDest && !status.in_taken_slot;
        way_back = calls && way_back_q == '0 ? wb_i.result[31:0] : way_back_q;
        way_back_q <= control.kind == KindJumpReg && wb_i.result[63:32] == way_back ? '0 : way_back;
      end
    end
  end

  always_comb begin
    reason_o = HaltRunning;
    detail_o = '0;
    if (exited_q) begin
      reason_o = HaltSyscall;
    end else if (empty_i && exception_o != ExcNone) begin
      reason_o = HaltException;
      detail_o = detail_q;
    end else if (empty_i) begin
      reason_o = HaltNoInstruction;
      if (pc_i == '0 && returned_q && way_back_q == '0) reason_o = HaltMainReturned;
      detail_o = pc_i;
    end
  end

endmodule
