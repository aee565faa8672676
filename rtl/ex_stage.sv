// EX: forwards operands to the ALU, the multiplier, the divider, the FPU and the branch unit, and
// counts the cycles of a long operation.
module ex_stage
  import mipsoc_pkg::*;
(
  input  logic            clk_i,
  input  logic            rst_ni,
  input  logic            step_i,
  input  logic            forwarding_i,
  input  logic            load_store_bypass_i,
  input  branch_stage_e   branch_stage_i,
  input  logic            delay_slot_i,
  input  latency_config_t latency_i,

  input  id_ex_t          in_i,
  input  logic            stays_i,       // it is still here in the next cycle
  input  word_t           cp0_i,

  // The instructions ahead.
  input  writer_t         mem_i,
  input  pair_t           ex_mem_result_i,
  input  pair_t           memory_output_i,
  input  writer_t         wb_i,
  input  pair_t           mem_wb_result_i,

  output logic            busy_o,        // a long operation needs another cycle
  output pair_t           operand_o[3],  // A, B and C after forwarding
  output bypass_e         forward_o[3],
  output ex_mem_t         out_o
);

  control_t control;
  assign control = in_i.slot.control;

  /////////////////////
  // Long operations //
  /////////////////////

  logic [15:0] cycles_q;  // that the instruction has had here
  logic [15:0] latency;

  always_comb begin
    unique case (control.kind)
      KindMul:  latency = latency_i.mul;
      KindDiv:  latency = latency_i.div;
      KindFadd: latency = latency_i.fadd;
      KindFmul: latency = latency_i.fmul;
      KindFdiv: latency = latency_i.fdiv;
      default:  latency = 16'd1;
    endcase
  end
  assign busy_o = cycles_q + 16'd1 != latency;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) cycles_q <= '0;
    else if (step_i) cycles_q <= stays_i ? cycles_q + 16'd1 : '0;
  end

  ////////////////
  // Forwarding //
  ////////////////

  // A loaded value is not in EX/MEM. Only a store's data can wait for it to come out of memory.
  logic late_store_data;
  assign late_store_data = load_store_bypass_i && control.kind == KindStore;

  for (genvar n = 0; n < 3; n++) begin : gen_forwarding
    operand_t operand;
    logic     from_memory;
    assign operand     = n == 0 ? control.a : n == 1 ? control.b : control.c;
    assign from_memory = n == 1 && late_store_data && mem_i.loads;

    // After the first cycle, ID/EX holds what was forwarded.
    forwarding_unit u_forwarding_unit (
      .enable_i     (forwarding_i && cycles_q == '0),
      .operand_i    (operand),
      .regfile_i    (n == 0 ? in_i.a : n == 1 ? in_i.b : in_i.c),
      .near_dest_i  (mem_i.loads && !from_memory ? NoDest : written(mem_i)),
      .near_result_i(from_memory ? memory_output_i : ex_mem_result_i),
      .near_path_i  (from_memory ? FromMemoryOutput : FromExMem),
      .far_dest_i   (written(wb_i)),
      .far_result_i (mem_wb_result_i),
      .far_path_i   (FromMemWb),
      .value_o      (operand_o[n]),
      .path_o       (forward_o[n])
    );
  end

  pair_t a, b, c;
  assign a = operand_o[0];
  assign b = operand_o[1];
  assign c = operand_o[2];

  ///////////////
  // The units //
  ///////////////

  word_t alu_b;
  always_comb begin
    unique case (control.imm)
      ImmSigned:   alu_b = 32'($signed(in_i.slot.word[15:0]));
      ImmUnsigned: alu_b = 32'(in_i.slot.word[15:0]);
      ImmShamt:    alu_b = 32'(in_i.slot.word[10:6]);
      default:     alu_b = b[31:0];
    endcase
  end

  pair_t      alu_result, product, quotient, float_result;
  exception_e alu_exception;
  logic       by_zero, decides, taken;
  word_t      successor;

  alu u_alu (
    .op_i       (control.op),
    .double_i   (control.a.pair),
    .a_i        (a),
    .b_i        (alu_b),
    .c_i        (c),
    .cp0_i,
    .result_o   (alu_result),
    .exception_o(alu_exception)
  );

  multiplier u_multiplier (
    .enable_i     (control.kind == KindMul && !busy_o),
    .op_i         (control.op),
    .a_i          (a[31:0]),
    .b_i          (b[31:0]),
    .accumulator_i(c),
    .result_o     (product)
  );

  divider u_divider (
    .enable_i  (control.kind == KindDiv && !busy_o),
    .signed_i  (control.op == OpDiv),
    .dividend_i(a[31:0]),
    .divisor_i (b[31:0]),
    .result_o  (quotient),
    .by_zero_o (by_zero)
  );

  fpu u_fpu (
    .enable_i         (control.kind inside {KindFadd, KindFmul, KindFdiv} && !busy_o),
    .op_i             (control.op),
    .double_operands_i(control.a.pair),
    .double_result_i  (control.dest.pair != RegNone),
    .a_i              (a),
    .b_i              (b),
    .result_o         (float_result)
  );

  assign decides = decided_in(control.kind, branch_stage_i) inside {BranchInEx, BranchInMem};

  branch_unit u_branch_unit (
    .enable_i   (decides),
    .delay_slot_i,
    .pc_i       (in_i.slot.pc),
    .word_i     (in_i.slot.word),
    .a_i        (a[31:0]),
    .b_i        (b[31:0]),
    .taken_o    (taken),
    .successor_o(successor)
  );

  always_comb begin
    out_o.slot       = in_i.slot;
    out_o.store_data = b;
    unique case (control.kind)
      KindMul: out_o.result = product;
      KindDiv: begin
        out_o.result                = quotient;
        out_o.slot.status.cancelled = by_zero;
      end
      KindFadd, KindFmul, KindFdiv: out_o.result = float_result;
      KindBranch, KindJump, KindJumpReg: begin
        if (decides) out_o.slot.status.taken = taken;
        out_o.result = {
          decides ? successor : in_i.successor, link_address(in_i.slot.pc, delay_slot_i)
        };
        out_o.slot.status.cancelled = !out_o.slot.status.taken;  // bgezal links only if taken
      end
      default: begin
        out_o.result = alu_result;
        if (alu_exception != ExcNone) out_o.slot.status.exception = alu_exception;
        out_o.slot.status.cancelled = out_o.slot.status.exception != ExcNone;
      end
    endcase
  end

endmodule
