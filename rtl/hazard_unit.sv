// Decides whether the instruction in ID must wait for a register. It sees register numbers, never
// values. The table in docs/timing.md, "Data hazards", is its specification.
module hazard_unit
  import mipsoc_pkg::*;
(
  input  hazard_config_t config_i,

  // The instruction in ID.
  input  operand_t       a_i,
  input  operand_t       b_i,
  input  operand_t       c_i,
  input  logic           late_store_data_i,  // B can come by the load-store bypass
  input  logic           reads_in_id_i,      // a branch, jr or jalr that is resolved there

  // The three instructions ahead of it. A load's result comes a stage later than the ALU's.
  input  dest_t          ex_dest_i,
  input  dest_t          mem_dest_i,
  input  dest_t          wb_dest_i,
  input  logic           ex_loads_i,
  input  logic           mem_loads_i,

  output logic           stall_o,

  // Whose result would come too late for it, if it were to read it.
  output logic           ex_late_o,
  output logic           mem_late_o,
  output logic           wb_late_o
);

  always_comb begin
    if (!config_i.forwarding) begin
      ex_late_o  = 1'b1;
      mem_late_o = 1'b1;
      wb_late_o  = config_i.plain_regfile;
    end else if (reads_in_id_i && !config_i.alu_branch_bypass) begin
      ex_late_o  = 1'b1;
      mem_late_o = mem_loads_i;
      wb_late_o  = 1'b0;
    end else begin
      ex_late_o  = ex_loads_i;
      mem_late_o = 1'b0;
      wb_late_o  = 1'b0;
    end
  end

  function automatic logic reads(dest_t dest);
    reads = supplies(dest, a_i);
    if (!late_store_data_i) reads |= supplies(dest, b_i);
    if (c_i != '0) reads |= supplies(dest, c_i);
  endfunction

  always_comb begin
    stall_o = 1'b0;
    if (config_i.interlocks) begin
      if (ex_late_o) stall_o |= reads(ex_dest_i);
      if (mem_late_o) stall_o |= reads(mem_dest_i);
      if (wb_late_o) stall_o |= reads(wb_dest_i);
    end
  end

endmodule
