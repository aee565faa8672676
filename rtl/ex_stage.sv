// EX: forwards operands to the ALU, the multiplier, the divider, the FPU and the branch unit, and
// counts the cycles of a long operation.
module ex_stage
  import mipsoc_pkg::*, pipeline_pkg::*, config_pkg::*, units_pkg::*;
(
  input  logic             clk_i,
  input  logic             rst_ni,
  input  logic             step_i,
  input  logic             mars_i,
  input  logic             forwarding_i,
  input  pipeline_config_t config_i,
  input  latency_config_t  latency_i,

  input  id_ex_t           in_i,
  input  logic             stays_i,  // it is still here in the next cycle
  input  word_t            cp0_i,
  input  word_t            fcsr_i,

  // The instructions ahead.
  input  ex_mem_t          mem_i,
  input  pair_t            memory_output_i,
  input  mem_wb_t          wb_i,
  input  window_t          window_i,
  input  operations_t      operations_i,
  input  outcomes_t        outcomes_i,

  output logic [15:0]      cycles_o,       // that the instruction has had here
  output logic             busy_o,         // a long operation needs another cycle
  output pair_t            a_o,            // the operands after forwarding
  output pair_t            b_o,
  output pair_t            c_o,
  output route_t           route_a_o,
  output route_t           route_b_o,
  output route_t           route_c_o,
  output dest_t            unit_writes_o,  // what the operation of a stand-in writes
  output fpu_flags_t       fpu_flags_o,
  output ex_mem_t          out_o
);

  control_t control;
  assign control = in_i.slot.control;

  logic unused_fields;
  assign unused_fields = ^{config_i, mem_i, wb_i, control};

  /////////////////////
  // Long operations //
  /////////////////////

  // One that blocks EX is computed in its last cycle, and an overlapped one in its first.
  kinds_t computing;
  always_comb begin
    busy_o    = 1'b0;
    computing = '0;
    if (is(control.kind, LongKinds)) begin
      busy_o = !in_i.slot.label.stand_in && cycles_o + 16'd1 != latency_of(control.kind, latency_i);
      if (!busy_o) computing = control.kind;
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) cycles_o <= '0;
    else if (step_i) cycles_o <= stays_i ? cycles_o + 16'd1 : '0;
  end

  ////////////////
  // Forwarding //
  ////////////////

  // After the first cycle, ID/EX holds what was forwarded.
  logic forwards;
  assign forwards = forwarding_i && cycles_o == '0;

  // A loaded value is not in EX/MEM. Only a store's data can wait for it to come out of memory.
  logic in_ex_mem, late_store_data;
  assign in_ex_mem       = !mem_i.slot.control.loads;
  assign late_store_data = config_i.load_store_bypass && control.late_store_data;

  // Long results that can be forwarded are older than those of MEM and WB, but for one: store data
  // from a two-cycle operation. That takes the place of its stand-in.
  dest_t near_dest_b;
  always_comb begin
    near_dest_b = mem_i.slot.status.writes;
    if (late_store_data && mem_i.slot.label.stand_in) begin
      if (latency_of(mem_i.slot.control.kind, latency_i) == 16'd2) begin
        near_dest_b = outcomes_i[place_of(window_i, 32'(window_i.count) - 1)].writes;
      end
    end
  end

  operand_mux u_a (
    .window_i, .operations_i, .outcomes_i,
    .enable_i     (forwards),
    .operand_i    (control.a),
    .regfile_i    (in_i.a),
    .earliest_i   (InMem),
    .latest_i     (InWb),
    .near_ready_i (in_ex_mem),
    .near_dest_i  (mem_i.slot.status.writes),
    .near_result_i(mem_i.result),
    .far_ready_i  (1'b1),
    .far_dest_i   (wb_i.slot.status.writes),
    .far_result_i (wb_i.result),
    .value_o      (a_o),
    .route_o      (route_a_o)
  );

  operand_mux u_b (
    .window_i, .operations_i, .outcomes_i,
    .enable_i     (forwards),
    .operand_i    (control.b),
    .regfile_i    (in_i.b),
    .earliest_i   (late_store_data ? InLastCycle : InMem),
    .latest_i     (InWb),
    .near_ready_i (in_ex_mem || late_store_data),
    .near_dest_i  (near_dest_b),
    .near_result_i(late_store_data && !in_ex_mem ? memory_output_i : mem_i.result),
    .far_ready_i  (1'b1),
    .far_dest_i   (wb_i.slot.status.writes),
    .far_result_i (wb_i.result),
    .value_o      (b_o),
    .route_o      (route_b_o)
  );

  operand_mux u_c (
    .window_i, .operations_i, .outcomes_i,
    .enable_i     (forwards),
    .operand_i    (control.c),
    .regfile_i    (in_i.c),
    .earliest_i   (InMem),
    .latest_i     (InWb),
    .near_ready_i (in_ex_mem),
    .near_dest_i  (mem_i.slot.status.writes),
    .near_result_i(mem_i.result),
    .far_ready_i  (1'b1),
    .far_dest_i   (wb_i.slot.status.writes),
    .far_result_i (wb_i.result),
    .value_o      (c_o),
    .route_o      (route_c_o)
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
    if (in_i.slot.word[31:26] == 6'h13) alu_b = c_o[31:0];  // an index, in place of an offset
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
    .msb_i      (in_i.slot.word[15:11]),
    .lsb_i      (in_i.slot.word[10:6]),
    .cp0_i, .fcsr_i,
    .result_o   (alu_result),
    .exception_o(alu_exception)
  );

  multiplier u_multiplier (
    .enable_i     (is(KindMul, computing)),
    .op_i         (control.op),
    .a_i          (a_o[31:0]),
    .b_i          (b_o[31:0]),
    .accumulator_i(c_o),
    .result_o     (product)
  );

  divider u_divider (
    .enable_i  (is(KindDiv, computing)),
    .signed_i  (control.op == OpDiv),
    .dividend_i(a_o[31:0]),
    .divisor_i (b_o[31:0]),
    .result_o  (quotient),
    .by_zero_o (by_zero)
  );

  fpu u_fpu (
    .enable_i         ((computing & FloatKinds) != '0),
    .op_i             (control.op),
    .function_i       (in_i.slot.word[4:0]),
    .mars_i,
    .rounding_i       (rounding_e'(fcsr_i[1:0])),
    .double_operands_i(control.a.pair),
    .double_result_i  (control.dest.pair != RegNone),
    .a_i              (a_o),
    .b_i              (b_o),
    .c_i              (c_o),
    .result_o         (float_result),
    .flags_o          (fpu_flags_o)
  );

  assign decides =
      config_i.branch_stage != BranchInId && control.resolved_in == config_i.branch_stage;

  branch_unit u_branch_unit (
    .enable_i        (decides),
    .delay_slot_i    (config_i.delay_slot),
    .pc_i            (in_i.slot.pc),
    .word_i          (in_i.slot.word),
    .a_i             (a_o[31:0]),
    .b_i             (b_o[31:0]),
    .guess_i         (in_i.slot.status.guess),
    .guessed_target_i(in_i.successor),
    .taken_o         (taken),
    .wrong_o         (wrong),
    .successor_o     (successor)
  );

  always_comb begin
    out_o.slot       = in_i.slot;
    out_o.store_data = b_o;
    out_o.result     = alu_result;
    unit_writes_o    = NoDest;
    if (is(control.kind, LongKinds)) begin
      out_o.result = product | quotient | float_result;  // a unit that is not enabled gives zero
      if (by_zero) out_o.slot.status.writes = NoDest;
      if (in_i.slot.label.stand_in) begin
        unit_writes_o            = out_o.slot.status.writes;
        out_o.slot.status.writes = NoDest;
        out_o.slot.control.dest  = NoDest;
      end
    end else if (is(control.kind, TransferKinds)) begin
      if (decides) {out_o.slot.status.taken, out_o.slot.status.wrong} = {taken, wrong};
      out_o.result[63:32] = decides ? successor : in_i.successor;
      out_o.result[31:0]  = link_address(in_i.slot.pc, config_i.delay_slot);
      // MARS's bgezal and bltzal link only if they are taken.
      if (mars_i && !out_o.slot.status.taken && !is_likely(in_i.slot.word)) begin
        out_o.slot.status.writes = NoDest;
      end
    end else if (alu_exception != ExcNone) begin
      out_o.slot.status.exception = alu_exception;
      out_o.slot.status.writes    = NoDest;
    end
  end

  `ASSERTIONS begin
    `ASSERT(only_arithmetic_faults_in_ex,
            alu_exception == ExcNone || (in_i.slot.status.valid && control.kind == KindAlu))
    `ASSERT(ex_is_held_only_for_the_latency, cycles_o < latency_of(control.kind, latency_i))
  end

endmodule
