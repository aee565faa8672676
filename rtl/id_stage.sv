// ID: decodes, reads registers, looks for hazards, takes on interrupts, and decides jumps and (if
// the machine says so) branches.
module id_stage
  import mipsoc_pkg::*;
(
  input  hazard_config_t config_i,
  input  logic           load_store_bypass_i,
  input  branch_stage_e  branch_stage_i,
  input  logic           delay_slot_i,

  input  slot_t          slot_i,
  input  logic           odd_slot_i,  // IF holds a branch, a jump, or no instruction
  input  logic [7:0]     interrupt_i,

  // The register file.
  output operand_t       a_o,
  output operand_t       b_o,
  output operand_t       c_o,
  input  pair_t          a_i,
  input  pair_t          b_i,
  input  pair_t          c_i,

  // The instructions ahead, as they leave their stages.
  input  ex_mem_t        ex_i,
  input  mem_wb_t        mem_i,
  input  mem_wb_t        wb_i,

  output logic           hazard_o,
  output logic           a_from_ex_o,
  output logic           a_from_mem_o,
  output logic           b_from_ex_o,
  output logic           b_from_mem_o,
  output id_ex_t         out_o
);

  logic unused_fields;
  assign unused_fields = ^{ex_i, mem_i, wb_i, slot_i.control};

  control_t control;
  logic     reserved;

  decoder u_decoder (
    .word_i    (slot_i.word),
    .branch_stage_i,
    .load_store_bypass_i,
    .control_o (control),
    .reserved_o(reserved)
  );
  assign a_o = control.a;
  assign b_o = control.b;
  assign c_o = control.c;

  logic decides, ex_late, mem_late, wb_late;
  assign decides = control.resolved_in == BranchInId;

  hazard_unit u_hazard_unit (
    .config_i,
    .a_i              (control.a),
    .b_i              (control.b),
    .c_i              (control.c),
    .late_store_data_i(control.late_store_data),
    .reads_in_id_i    (decides),
    .ex_dest_i        (ex_i.slot.control.dest),
    .mem_dest_i       (mem_i.slot.control.dest),
    .wb_dest_i        (wb_i.slot.control.dest),
    .ex_loads_i       (ex_i.slot.control.loads),
    .mem_loads_i      (mem_i.slot.control.loads),
    .stall_o          (hazard_o),
    .ex_late_o        (ex_late),
    .mem_late_o       (mem_late),
    .wb_late_o        (wb_late)
  );

  // With interlocks off: whether the newest value of a register comes too late.
  function automatic logic too_new(reg_t r);
    if (writes(ex_i.slot.status.writes, r)) too_new = ex_late;
    else if (writes(mem_i.slot.status.writes, r)) too_new = mem_late;
    else too_new = writes(wb_i.slot.status.writes, r) && wb_late;
  endfunction

  function automatic logic stale(operand_t operand);
    return too_new(operand.num) || too_new(operand.num | 7'(operand.pair));
  endfunction

  // The branch bypass carries whatever is not too late.
  pair_t branch_a, branch_b;

  forwarding_unit u_forward_a (
    .enable_i     (decides),
    .operand_i    (control.a),
    .regfile_i    (a_i),
    .near_ready_i (!ex_late),
    .near_dest_i  (ex_i.slot.status.writes),
    .near_result_i(ex_i.result),
    .far_ready_i  (!mem_late),
    .far_dest_i   (mem_i.slot.status.writes),
    .far_result_i (mem_i.result),
    .value_o      (branch_a),
    .from_near_o  (a_from_ex_o),
    .from_far_o   (a_from_mem_o)
  );

  forwarding_unit u_forward_b (
    .enable_i     (decides),
    .operand_i    (control.b),
    .regfile_i    (b_i),
    .near_ready_i (!ex_late),
    .near_dest_i  (ex_i.slot.status.writes),
    .near_result_i(ex_i.result),
    .far_ready_i  (!mem_late),
    .far_dest_i   (mem_i.slot.status.writes),
    .far_result_i (mem_i.result),
    .value_o      (branch_b),
    .from_near_o  (b_from_ex_o),
    .from_far_o   (b_from_mem_o)
  );

  logic unused_halves;
  assign unused_halves = ^{branch_a[63:32], branch_b[63:32]};

  // Fetch follows one guess at a time, so it goes straight on through a branch in a slot.
  guess_e guess;
  assign guess = delay_slot_i && odd_slot_i ? GuessNotTaken : slot_i.status.guess;

  logic  taken, wrong;
  word_t successor;

  branch_unit u_branch_unit (
    .enable_i   (decides),
    .delay_slot_i,
    .pc_i       (slot_i.pc),
    .word_i     (slot_i.word),
    .a_i        (branch_a[31:0]),
    .b_i        (branch_b[31:0]),
    .guess_i    (guess),
    .taken_o    (taken),
    .wrong_o    (wrong),
    .successor_o(successor)
  );

  always_comb begin
    status_t status;
    status        = slot_i.status;
    status.writes = control.dest;
    if (is(control.kind, TransferKinds)) begin
      status.guess = guess;
      status.taken = taken;
      status.wrong = wrong;
    end
    if (reserved) status.exception = ExcReserved;
    if (!config_i.interlocks) begin
      status.stale[0] = stale(control.a);
      status.stale[1] = stale(control.b) && !control.late_store_data;
      status.stale[2] = stale(control.c);
    end

    out_o.slot.pc      = slot_i.pc;
    out_o.slot.word    = slot_i.word;
    out_o.slot.control = control;
    out_o.slot.status  = status;
    out_o.successor    = successor;
    out_o.a            = a_i;
    out_o.b            = b_i;
    out_o.c            = c_i;

    // An interrupted instruction does nothing, though its readers wait for it as usual.
    if (interrupt_i != '0 && status.valid && !status.in_delay_slot) begin
      out_o.slot.control          = Nop;
      out_o.slot.control.dest     = control.dest;
      out_o.slot.control.loads    = control.loads;
      out_o.slot.status           = slot_i.status;
      out_o.slot.status.exception = ExcInterrupt;
      out_o.a                     = 64'({interrupt_i, 8'b0});  // moves on to Cause
    end
  end

endmodule
