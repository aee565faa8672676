// EX: forwards operands to the ALU, the multiplier, the divider, the FPU and the branch unit, and
// counts the cycles of a long operation.
module ex_stage
  import mipsoc_pkg::*;
(
  input  logic            clk_i,
  input  logic            rst_ni,
  input  logic            step_i,
  input  logic            forwarding_i,
  input  logic            delay_slot_i,
  input  latency_config_t latency_i,

  input  id_ex_t          in_i,
  input  logic            stays_i,  // it is still here in the next cycle
  input  word_t           cp0_i,

  // The instructions ahead.
  input  ex_mem_t         mem_i,
  input  pair_t           memory_output_i,
  input  mem_wb_t         wb_i,

  output logic            busy_o,      // a long operation needs another cycle
  output pair_t           a_o,         // the operands after forwarding
  output pair_t           b_o,
  output pair_t           c_o,
  output logic [2:0]      from_mem_o,  // for C, B and A
  output logic [2:0]      from_wb_o,
  output ex_mem_t         out_o
);

  control_t control;
  assign control = in_i.slot.control;

  logic unused_fields;
  assign unused_fields = ^{mem_i, wb_i, control};

  /////////////////////
  // Long operations //
  /////////////////////

  logic [15:0] cycles_q;  // that the instruction has had here

  function automatic logic [15:0] latency();
    unique case (control.kind)
      KindMul:  latency = latency_i.mul;
      KindDiv:  latency = latency_i.div;
      KindFadd: latency = latency_i.fadd;
      KindFmul: latency = latency_i.fmul;
      default:  latency = latency_i.fdiv;
    endcase
  endfunction

  kinds_t finishing;  // the long operation that is in its last cycle
  always_comb begin
    busy_o    = 1'b0;
    finishing = '0;
    if (is(control.kind, LongKinds)) begin
      busy_o = cycles_q + 16'd1 != latency();
      if (!busy_o) finishing = control.kind;
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) cycles_q <= '0;
    else if (step_i) cycles_q <= stays_i ? cycles_q + 16'd1 : '0;
  end

  ////////////////
  // Forwarding //
  ////////////////

  // After the first cycle, ID/EX holds what was forwarded.
  logic forwards;
  assign forwards = forwarding_i && cycles_q == '0;

  // A loaded value is not in EX/MEM. Only a store's data can wait for it to come out of memory.
  logic in_ex_mem;
  assign in_ex_mem = !mem_i.slot.control.loads;

  logic a_from_mem, b_from_mem, c_from_mem, a_from_wb, b_from_wb, c_from_wb;
  assign from_mem_o = {c_from_mem, b_from_mem, a_from_mem};
  assign from_wb_o  = {c_from_wb, b_from_wb, a_from_wb};

  forwarding_unit u_forward_a (
    .enable_i     (forwards),
    .operand_i    (control.a),
    .regfile_i    (in_i.a),
    .near_ready_i (in_ex_mem),
    .near_dest_i  (mem_i.slot.status.writes),
    .near_result_i(mem_i.result),
    .far_ready_i  (1'b1),
    .far_dest_i   (wb_i.slot.status.writes),
    .far_result_i (wb_i.result),
    .value_o      (a_o),
    .from_near_o  (a_from_mem),
    .from_far_o   (a_from_wb)
  );

  forwarding_unit u_forward_b (
    .enable_i     (forwards),
    .operand_i    (control.b),
    .regfile_i    (in_i.b),
    .near_ready_i (in_ex_mem || control.late_store_data),
    .near_dest_i  (mem_i.slot.status.writes),
    .near_result_i(in_ex_mem ? mem_i.result : memory_output_i),
    .far_ready_i  (1'b1),
    .far_dest_i   (wb_i.slot.status.writes),
    .far_result_i (wb_i.result),
    .value_o      (b_o),
    .from_near_o  (b_from_mem),
    .from_far_o   (b_from_wb)
  );

  forwarding_unit u_forward_c (
    .enable_i     (forwards),
    .operand_i    (control.c),
    .regfile_i    (in_i.c),
    .near_ready_i (in_ex_mem),
    .near_dest_i  (mem_i.slot.status.writes),
    .near_result_i(mem_i.result),
    .far_ready_i  (1'b1),
    .far_dest_i   (wb_i.slot.status.writes),
    .far_result_i (wb_i.result),
    .value_o      (c_o),
    .from_near_o  (c_from_mem),
    .from_far_o   (c_from_wb)
  );

  ///////////////
  // The units //
  ///////////////

  word_t alu_b;
  always_comb begin
    unique case (control.imm)
      ImmSigned:   alu_b = 32'($signed(in_i.slot.word[15:0]));
      ImmUnsigned: alu_b = 32'(in_i.slot.word[15:0]);
      ImmShamt:    alu_b = 32'(in_i.slot.word[10:6]);
      default:     alu_b = b_o[31:0];
    endcase
  end

  pair_t      alu_result, product, quotient, float_result;
  exception_e alu_exception;
  logic       by_zero, decides, taken, wrong;
  word_t      successor;

  alu u_alu (
    .op_i       (control.op),
    .double_i   (control.a.pair),
    .a_i        (a_o),
    .b_i        (alu_b),
    .c_i        (c_o),
    .cp0_i,
    .result_o   (alu_result),
    .exception_o(alu_exception)
  );

  multiplier u_multiplier (
    .enable_i     (is(KindMul, finishing)),
    .op_i         (control.op),
    .a_i          (a_o[31:0]),
    .b_i          (b_o[31:0]),
    .accumulator_i(c_o),
    .result_o     (product)
  );

  divider u_divider (
    .enable_i  (is(KindDiv, finishing)),
    .signed_i  (control.op == OpDiv),
    .dividend_i(a_o[31:0]),
    .divisor_i (b_o[31:0]),
    .result_o  (quotient),
    .by_zero_o (by_zero)
  );

  fpu u_fpu (
    .enable_i         ((finishing & FloatKinds) != '0),
    .op_i             (control.op),
    .double_operands_i(control.a.pair),
    .double_result_i  (control.dest.pair != RegNone),
    .a_i              (a_o),
    .b_i              (b_o),
    .result_o         (float_result)
  );

  assign decides = control.resolved_in inside {BranchInEx, BranchInMem};

  branch_unit u_branch_unit (
    .enable_i   (decides),
    .delay_slot_i,
    .pc_i       (in_i.slot.pc),
    .word_i     (in_i.slot.word),
    .a_i        (a_o[31:0]),
    .b_i        (b_o[31:0]),
    .guess_i    (in_i.slot.status.guess),
    .taken_o    (taken),
    .wrong_o    (wrong),
    .successor_o(successor)
  );

  always_comb begin
    out_o.slot       = in_i.slot;
    out_o.store_data = b_o;
    out_o.result     = alu_result;
    if (is(control.kind, LongKinds)) begin
      out_o.result = product | quotient | float_result;  // a unit that is not enabled gives zero
      if (by_zero) out_o.slot.status.writes = NoDest;
    end else if (is(control.kind, TransferKinds)) begin
      if (decides) {out_o.slot.status.taken, out_o.slot.status.wrong} = {taken, wrong};
      out_o.result[63:32] = decides ? successor : in_i.successor;
      out_o.result[31:0]  = link_address(in_i.slot.pc, delay_slot_i);
      if (!out_o.slot.status.taken) out_o.slot.status.writes = NoDest;  // bgezal, bltzal
    end else if (alu_exception != ExcNone) begin
      out_o.slot.status.exception = alu_exception;
      out_o.slot.status.writes    = NoDest;
    end
  end

endmodule
