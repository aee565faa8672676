// ID: decodes, reads registers, looks for hazards, takes on interrupts, and decides jumps and (if
// the machine says so) branches.
module id_stage
  import mipsoc_pkg::*, pipeline_pkg::*, config_pkg::*, units_pkg::*;
(
  input  pipeline_config_t config_i,
  input  hazard_config_t   hazards_i,
  input  latency_config_t  latency_i,

  input  if_id_t           in_i,
  input  logic             odd_slot_i,  // IF holds a branch, a jump, or no instruction
  input  logic [7:0]       interrupt_i,

  // The register file.
  output control_t         control_o,
  input  pair_t            a_i,
  input  pair_t            b_i,
  input  pair_t            c_i,

  // The instructions ahead, as they leave their stages.
  input  ex_mem_t          ex_i,
  input  mem_wb_t          mem_i,
  input  mem_wb_t          wb_i,
  input  window_t          window_i,
  input  operations_t      operations_i,
  input  outcomes_t        outcomes_i,
  input  dest_t            starting_i,  // what the operation in its first cycle writes

  output logic [7:0]       latency_o,  // if units overlap
  output wait_t            wait_o,
  output wait_t            data_hazard_o,
  output logic [7:0]       hazards_o,  // a bit for each hazard_e that it has
  output word_t            branch_a_o,
  output word_t            branch_b_o,
  output route_t           route_a_o,
  output route_t           route_b_o,
  output id_ex_t           out_o
);

  logic unused_fields;
  assign unused_fields = ^{config_i, ex_i, mem_i, wb_i, in_i.slot.control};

  logic reserved, decides;

  decoder u_decoder (
    .word_i             (in_i.slot.word),
    .branch_stage_i     (config_i.branch_stage),
    .load_store_bypass_i(config_i.load_store_bypass),
    .control_o,
    .reserved_o         (reserved)
  );
  assign decides = control_o.resolved_in == BranchInId;

  always_comb begin
    latency_o = 8'd1;
    if (config_i.overlapped) latency_o = 8'(latency_of(control_o.kind, latency_i));
  end

  distance_t  reach;
  wait_t      structural_hazard;
  logic [2:0] stale;

  hazard_unit u_hazard_unit (
    .window_i, .operations_i,
    .config_i    (hazards_i),
    .valid_i     (in_i.slot.status.valid),
    .control_i   (control_o),
    .latency_i   (latency_o),
    .ex_i        (ex_i.slot),
    .mem_i       (mem_i.slot),
    .wb_i        (wb_i.slot),
    .reach_o     (reach),
    .data_o      (data_hazard_o),
    .structural_o(structural_hazard),
    .kinds_o     (hazards_o)
  );
  assign wait_o = data_hazard_o != '0 && hazards_i.interlocks ? data_hazard_o : structural_hazard;

  stale_detector u_stale_detector (
    .window_i, .operations_i, .outcomes_i, .starting_i,
    .enable_i    (!hazards_i.interlocks),
    .forwarding_i(hazards_i.forwarding),
    .control_i   (control_o),
    .reach_i     (reach),
    .ex_i        (ex_i.slot),
    .mem_i       (mem_i.slot),
    .wb_i        (wb_i.slot),
    .stale_o     (stale)
  );

  // The branch bypass carries whatever is not too late.
  logic  bypasses, ex_ready, mem_ready;
  word_t unused_a, unused_b;
  assign bypasses  = decides && hazards_i.forwarding;
  assign ex_ready  = hazards_i.alu_branch_bypass && !ex_i.slot.control.loads;
  assign mem_ready = hazards_i.alu_branch_bypass || !mem_i.slot.control.loads;

  operand_mux u_a (
    .window_i, .operations_i, .outcomes_i,
    .enable_i     (bypasses),
    .operand_i    (control_o.a),
    .regfile_i    (a_i),
    .earliest_i   (reach),
    .latest_i     (InMem),
    .near_ready_i (ex_ready),
    .near_dest_i  (ex_i.slot.status.writes),
    .near_result_i(ex_i.result),
    .far_ready_i  (mem_ready),
    .far_dest_i   (mem_i.slot.status.writes),
    .far_result_i (mem_i.result),
    .value_o      ({unused_a, branch_a_o}),
    .route_o      (route_a_o)
  );

  operand_mux u_b (
    .window_i, .operations_i, .outcomes_i,
    .enable_i     (bypasses),
    .operand_i    (control_o.b),
    .regfile_i    (b_i),
    .earliest_i   (reach),
    .latest_i     (InMem),
    .near_ready_i (ex_ready),
    .near_dest_i  (ex_i.slot.status.writes),
    .near_result_i(ex_i.result),
    .far_ready_i  (mem_ready),
    .far_dest_i   (mem_i.slot.status.writes),
    .far_result_i (mem_i.result),
    .value_o      ({unused_b, branch_b_o}),
    .route_o      (route_b_o)
  );

  // Fetch follows one guess at a time, so it goes straight on through a branch in a slot.
  guess_e guess;
  assign guess = config_i.delay_slot && odd_slot_i ? GuessNotTaken : in_i.slot.status.guess;

  logic  taken, wrong;
  word_t successor;

  branch_unit u_branch_unit (
    .enable_i        (decides),
    .delay_slot_i    (config_i.delay_slot),
    .pc_i            (in_i.slot.pc),
    .word_i          (in_i.slot.word),
    .a_i             (branch_a_o),
    .b_i             (branch_b_o),
    .guess_i         (guess),
    .guessed_target_i(in_i.guessed_target),
    .taken_o         (taken),
    .wrong_o         (wrong),
    .successor_o     (successor)
  );

  always_comb begin
    status_t status;
    status        = in_i.slot.status;
    status.writes = control_o.dest;
    if (is(control_o.kind, TransferKinds)) begin
      status.guess = guess;
      status.taken = taken;
      status.wrong = wrong;
    end
    if (reserved) status.exception = ExcReserved;

    out_o.slot.pc      = in_i.slot.pc;
    out_o.slot.word    = in_i.slot.word;
    out_o.slot.control = control_o;
    out_o.slot.status  = status;
    out_o.slot.label   = in_i.slot.label;
    out_o.successor    = decides ? successor : in_i.guessed_target;
    out_o.a            = a_i;
    out_o.b            = b_i;
    out_o.c            = c_i;
    if (latency_o != 8'd1) out_o.slot.label.stand_in = 1'b1;
    if (stale != '0) begin
      out_o.slot.status.stale = stale;
      if (decides && stale[0]) out_o.a = 64'(branch_a_o);
      if (decides && stale[1]) out_o.b = 64'(branch_b_o);
      if (stale[1]) out_o.slot.control.late_store_data = 1'b0;  // even that would not be in time
    end

    // An interrupted instruction does nothing, though its readers wait for it as usual.
    if (interrupt_i != '0 && status.valid && !status.in_delay_slot) begin
      out_o.slot.control          = Nop;
      out_o.slot.control.dest     = control_o.dest;
      out_o.slot.control.loads    = control_o.loads;
      out_o.slot.status           = in_i.slot.status;
      out_o.slot.status.exception = ExcInterrupt;
      out_o.slot.label            = in_i.slot.label;
      out_o.a                     = 64'({interrupt_i, 8'b0});  // moves on to Cause
    end
  end

  `ASSERTIONS begin
    `ASSERT(a_bubble_waits_for_nothing, in_i.slot.status.valid || wait_o.kind == HazardNone)
    `ASSERT(a_stall_has_somebody_to_wait_for, wait_o.kind == HazardNone || window_i.count != '0 ||
            ex_i.slot.status.valid || mem_i.slot.status.valid || wb_i.slot.status.valid)
  end

endmodule
