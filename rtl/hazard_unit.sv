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
  input  logic           is_store_i,
  input  logic           reads_in_id_i,  // a branch, jr or jalr that is resolved there

  // The three ahead of it. A load's result comes a stage later than the ALU's.
  input  writer_t        ex_i,
  input  writer_t        mem_i,
  input  writer_t        wb_i,

  output logic           stall_o,
  output logic [2:0]     stale_o         // with interlocks off: C, B, A are read too early
);

  // The stall cycles of a reader that directly follows the writer.
  function automatic logic [1:0] stalls_behind(logic load);
    if (!config_i.forwarding) return config_i.plain_regfile ? 2'd3 : 2'd2;
    if (reads_in_id_i && !config_i.alu_branch_bypass) return load ? 2'd2 : 2'd1;
    return load ? 2'd1 : 2'd0;
  endfunction

  // Whose result would come too late.
  logic ex_late, mem_late, wb_late;
  always_comb begin
    ex_late  = stalls_behind(ex_i.loads) >= 2'd1;
    mem_late = stalls_behind(mem_i.loads) >= 2'd2;
    wb_late  = stalls_behind(wb_i.loads) >= 2'd3;
  end

  // The load-store bypass delivers store data in time from anywhere.
  operand_t b;
  assign b = is_store_i && config_i.forwarding && config_i.load_store_bypass ? '0 : b_i;

  function automatic logic reads(dest_t dest);
    return supplies(dest, a_i) || supplies(dest, b) || supplies(dest, c_i);
  endfunction

  // Whether the newest value of `r` comes too late.
  function automatic logic too_new(reg_t r);
    if (writes(written(ex_i), r)) return ex_late;
    if (writes(written(mem_i), r)) return mem_late;
    return writes(written(wb_i), r) && wb_late;
  endfunction

  function automatic logic stale(operand_t operand);
    return too_new(operand.num) || too_new(operand.num | 7'(operand.pair));
  endfunction

  always_comb begin
    stall_o = 1'b0;
    stale_o = '0;
    if (config_i.interlocks) begin
      if (ex_late) stall_o |= reads(ex_i.dest);
      if (mem_late) stall_o |= reads(mem_i.dest);
      if (wb_late) stall_o |= reads(wb_i.dest);
    end else begin
      stale_o = {stale(c_i), stale(b), stale(a_i)};
    end
  end

endmodule
