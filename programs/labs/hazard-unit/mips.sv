// A five-stage core with delay slots, which settles branches in ID. It has add, sub, and, or, slt,
// addi, ori, lui, lw, sw, beq, bne, j, jal and jr. Every hazard is left to hazard_unit.
module mips (
    input  logic        clk,
    input  logic        reset,
    output logic [31:0] i_inst_addr,
    input  logic [31:0] i_inst_rdata,
    output logic [31:0] m_data_addr,
    input  logic [31:0] m_data_rdata,
    output logic [31:0] m_data_wdata,
    output logic [ 3:0] m_data_byteen,
    output logic [31:0] m_inst_addr,
    output logic        w_grf_we,
    output logic [ 4:0] w_grf_addr,
    output logic [31:0] w_grf_wdata,
    output logic [31:0] w_inst_addr
);
  localparam logic [2:0] Add = 0, Sub = 1, And = 2, Or = 3, Slt = 4, Link = 5;

  // A latch is named for the stage that it feeds. An unused register number is 0.
  logic [31:0] pc, id_pc, id_word;
  logic [31:0] ex_pc, ex_a, ex_b, ex_constant, mem_pc, mem_result, mem_b, wb_pc, wb_result;
  logic [4:0] ex_rs, ex_rt, ex_dest, mem_rt, mem_dest, wb_dest;
  logic [2:0] ex_op;
  logic ex_uses_constant, ex_load, ex_store, mem_load, mem_store;
  logic stall, forward_id_a, forward_id_b, forward_store;
  logic [1:0] forward_a, forward_b;
  logic [31:0] registers[32];

  // ID
  wire [5:0] opcode = id_word[31:26], funct = id_word[5:0];
  wire jr = opcode == 'h00 && funct == 'h08, r_type = opcode == 'h00 && funct[5];
  wire addi = opcode == 'h08, ori = opcode == 'h0d, lui = opcode == 'h0f;
  wire lw = opcode == 'h23, id_store = opcode == 'h2b;
  wire beq = opcode == 'h04, bne = opcode == 'h05, j = opcode == 'h02, jal = opcode == 'h03;
  wire id_branch = beq || bne || jr;

  wire [4:0] id_rs = j || jal ? 0 : id_word[25:21];
  wire [4:0] id_rt = r_type || id_store || beq || bne ? id_word[20:16] : 0;
  wire [4:0] dest = r_type ? id_word[15:11] : addi || ori || lui || lw ? id_word[20:16] : jal ? 31 : 0;
  wire [31:0] offset = {{16{id_word[15]}}, id_word[15:0]};
  wire [31:0] constant = lui ? offset << 16 : ori ? {16'b0, id_word[15:0]} : offset;
  wire [2:0] r_op = funct == 'h22 ? Sub : funct == 'h24 ? And : funct == 'h25 ? Or : funct == 'h2a ? Slt : Add;
  wire [2:0] op = r_type ? r_op : ori ? Or : jal ? Link : Add;

  // The register file gives what WB writes in the same cycle.
  wire [31:0] read_a = id_rs == 0 ? 0 : id_rs == wb_dest ? wb_result : registers[id_rs];
  wire [31:0] read_b = id_rt == 0 ? 0 : id_rt == wb_dest ? wb_result : registers[id_rt];
  wire [31:0] id_a = forward_id_a ? mem_result : read_a;
  wire [31:0] id_b = forward_id_b ? mem_result : read_b;
  wire taken = beq && id_a == id_b || bne && id_a != id_b;
  wire [31:0] next_pc = taken ? pc + (offset << 2)
      : j || jal ? {pc[31:28], id_word[25:0], 2'b0} : jr ? id_a : pc + 4;

  // EX
  wire [31:0] a = forward_a == 2 ? mem_result : forward_a == 1 ? wb_result : ex_a;
  wire [31:0] rt_value = forward_b == 2 ? mem_result : forward_b == 1 ? wb_result : ex_b;
  wire [31:0] b = ex_uses_constant ? ex_constant : rt_value;
  wire less = $signed(a) < $signed(b);
  wire [31:0] result = ex_op == Sub ? a - b : ex_op == And ? a & b : ex_op == Or ? a | b
      : ex_op == Slt ? {31'b0, less} : ex_op == Link ? ex_pc + 8 : a + b;

  // IF, MEM and WB
  assign i_inst_addr = pc;
  assign {m_inst_addr, m_data_addr, m_data_byteen} = {mem_pc, mem_result, {4{mem_store}}};
  assign m_data_wdata = forward_store ? wb_result : mem_b;
  assign {w_inst_addr, w_grf_we, w_grf_addr, w_grf_wdata} = {wb_pc, wb_dest != 0, wb_dest, wb_result};

  hazard_unit hazards (.*);

  always @(posedge clk) begin
    if (!stall) {pc, id_pc, id_word} <= {next_pc, pc, i_inst_rdata};
    {ex_pc, ex_a, ex_b, ex_constant, ex_rs, ex_rt} <= {id_pc, read_a, read_b, constant, id_rs, id_rt};
    {ex_op, ex_uses_constant} <= {op, !r_type};
    {ex_dest, ex_load, ex_store} <= stall ? 0 : {dest, lw, id_store};
    {mem_pc, mem_result, mem_b, mem_rt} <= {ex_pc, result, rt_value, ex_rt};
    {mem_dest, mem_load, mem_store} <= {ex_dest, ex_load, ex_store};
    {wb_pc, wb_result, wb_dest} <= {mem_pc, mem_load ? m_data_rdata : mem_result, mem_dest};
    registers[wb_dest] <= wb_result;

    if (reset) begin
      pc <= 'h3000;
      {id_word, ex_dest, ex_load, ex_store, mem_dest, mem_load, mem_store, wb_dest} <= 0;
      for (int n = 0; n < 32; n++) registers[n] <= 0;
    end
  end
endmodule
