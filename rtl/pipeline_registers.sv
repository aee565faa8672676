// IF/ID, ID/EX, EX/MEM and MEM/WB. Each takes its stage's output, keeps what it has, or takes a
// bubble that carries its cause.
module pipeline_registers
  import mipsoc_pkg::*;
(
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        step_i,

  input  stall_e      stall_i,
  input  flush_t      flush_i,
  input  delay_slot_t slots_i,

  input  if_id_t      if_i,
  input  id_ex_t      id_i,
  input  ex_mem_t     ex_i,
  input  mem_wb_t     mem_i,
  input  pair_t       ex_a_i,
  input  pair_t       ex_b_i,
  input  pair_t       ex_c_i,

  output if_id_t      if_id_o,
  output id_ex_t      id_ex_o,
  output ex_mem_t     ex_mem_o,
  output mem_wb_t     mem_wb_o
);

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      mem_wb_o.slot <= bubble(StallNone);
    end else if (step_i) begin
      if (flush_i.mem_stage != StallNone) mem_wb_o.slot <= bubble(flush_i.mem_stage);
      else mem_wb_o <= mem_i;
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      ex_mem_o.slot <= bubble(StallNone);
    end else if (step_i) begin
      if (flush_i.ex_stage != StallNone) begin
        ex_mem_o.slot <= bubble(flush_i.ex_stage);
      end else if (stall_i == StallStructural) begin
        ex_mem_o.slot <= bubble(StallStructural);
      end else begin
        ex_mem_o <= ex_i;
        if (slots_i.taken_ex) ex_mem_o.slot.status.in_taken_slot <= 1'b1;
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      id_ex_o.slot <= bubble(StallNone);
    end else if (step_i) begin
      if (stall_i == StallStructural) begin
        // The writers move on, so the long operation keeps what they forwarded.
        id_ex_o.a <= ex_a_i;
        id_ex_o.b <= ex_b_i;
        id_ex_o.c <= ex_c_i;
        if (slots_i.taken_ex) id_ex_o.slot.status.in_taken_slot <= 1'b1;
      end else if (flush_i.id_stage != StallNone) begin
        id_ex_o.slot <= bubble(flush_i.id_stage);
      end else if (stall_i == StallData) begin
        id_ex_o.slot <= bubble(StallData);
      end else begin
        id_ex_o <= id_i;
        if (slots_i.taken_id) id_ex_o.slot.status.in_taken_slot <= 1'b1;
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      if_id_o.slot <= bubble(StallNone);
    end else if (step_i) begin
      if (stall_i != StallNone) begin
        if (flush_i.id_stage != StallNone) if_id_o.slot <= bubble(flush_i.id_stage);
        if (slots_i.taken_id) if_id_o.slot.status.in_taken_slot <= 1'b1;
      end else if (flush_i.if_stage != StallNone) begin
        if_id_o.slot <= bubble(flush_i.if_stage);
      end else begin
        if_id_o <= if_i;
        if (slots_i.any_if) if_id_o.slot.status.in_delay_slot <= 1'b1;
        if (slots_i.taken_if) if_id_o.slot.status.in_taken_slot <= 1'b1;
      end
    end
  end

endmodule
