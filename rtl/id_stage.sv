// ID: decodes, reads registers, looks for hazards, takes on interrupts, and decides jumps and (if
// the machine says so) branches.
module id_stage
  import mipsoc_pkg::*;
(
  input  hazard_config_t config_i,
  input  branch_stage_e  branch_stage_i,
  input  logic           delay_slot_i,

  input  slot_t          slot_i,
  input  logic           odd_slot_i,   // IF holds a branch, a jump, or no instruction
  input  logic [7:0]     interrupt_i,

  // The register file.
  output operand_t       a_o,
  output operand_t       b_o,
  output operand_t       c_o,
  input  pair_t          a_i,
  input  pair_t          b_i,
  input  pair_t          c_i,

  // The instructions ahead, as they leave their stages.
  input  writer_t        ex_i,
  input  pair_t          ex_result_i,
  input  writer_t        mem_i,
  input  pair_t          mem_result_i,
  input  writer_t        wb_i,

  output logic           hazard_o,
  output bypass_e        forward_a_o,
  output bypass_e        forward_b_o,
  output id_ex_t         out_o
);

  control_t control;
  logic     reserved;

  decoder u_decoder (
    .word_i    (slot_i.word),
    .control_o (control),
    .reserved_o(reserved)
  );
  assign a_o = control.a;
  assign b_o = control.b;
  assign c_o = control.c;

  logic       reads_in_id, interrupted, decides;
  logic [2:0] stale;
  assign reads_in_id = decided_in(control.kind, branch_stage_i) == BranchInId;
  assign interrupted = interrupt_i != '0 && slot_i.status.valid && !slot_i.status.in_delay_slot;
  assign decides   = reads_in_id && !interrupted;

  hazard_unit u_hazard_unit (
    .config_i,
    .a_i          (control.a),
    .b_i          (control.b),
    .c_i          (control.c),
    .is_store_i   (control.kind == KindStore),
    .reads_in_id_i(reads_in_id),
    .ex_i,
    .mem_i,
    .wb_i,
    .stall_o      (hazard_o),
    .stale_o      (stale)
  );

  // The branch bypass. From a latch it carries an ALU result out of EX/MEM. Otherwise it carries
  // what the ALU and the memory put out in this very cycle.
  dest_t from_ex, from_mem;
  always_comb begin
    from_ex  = NoDest;
    from_mem = NoDest;
    if (config_i.forwarding) begin
      if (config_i.alu_branch_bypass && !ex_i.loads) from_ex = written(ex_i);
      if (config_i.alu_branch_bypass || !mem_i.loads) from_mem = written(mem_i);
    end
  end

  pair_t   branch_operand[2];
  bypass_e path[2];
  for (genvar n = 0; n < 2; n++) begin : gen_forwarding
    forwarding_unit u_forwarding_unit (
      .enable_i     (decides),
      .operand_i    (n == 0 ? control.a : control.b),
      .regfile_i    (n == 0 ? a_i : b_i),
      .near_dest_i  (from_ex),
      .near_result_i(ex_result_i),
      .near_path_i  (FromAluOutput),
      .far_dest_i   (from_mem),
      .far_result_i (mem_result_i),
      .far_path_i   (mem_i.loads ? FromMemoryOutput : FromExMem),
      .value_o      (branch_operand[n]),
      .path_o       (path[n])
    );
  end
  assign forward_a_o = path[0];
  assign forward_b_o = path[1];

  logic  taken;
  word_t successor;

  branch_unit u_branch_unit (
    .enable_i   (decides),
    .delay_slot_i,
    .pc_i       (slot_i.pc),
    .word_i     (slot_i.word),
    .a_i        (branch_operand[0][31:0]),
    .b_i        (branch_operand[1][31:0]),
    .taken_o    (taken),
    .successor_o(successor)
  );

  always_comb begin
    out_o.slot              = slot_i;
    out_o.slot.control      = control;
    out_o.slot.status.stale = stale;
    out_o.slot.status.taken = taken;
    out_o.successor         = successor;
    out_o.a                 = a_i;
    out_o.b                 = b_i;
    out_o.c                 = c_i;

    // Fetch follows one guess at a time, so it goes straight on through a branch in a slot.
    if (delay_slot_i && odd_slot_i) out_o.slot.status.guess = GuessNotTaken;
    if (reserved) out_o.slot.status.exception = ExcReserved;

    // An interrupted instruction does nothing, though its readers wait for it as usual.
    if (interrupted) begin
      out_o.slot.control          = Nop;
      out_o.slot.control.dest     = control.dest;
      out_o.slot.control.loads    = control.loads;
      out_o.slot.status.stale     = '0;
      out_o.slot.status.exception = ExcInterrupt;
      out_o.a                     = 64'({interrupt_i, 8'b0});  // moves on to Cause
    end
  end

endmodule
