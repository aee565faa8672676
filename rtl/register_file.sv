// The general registers, the floating-point registers, HI, LO and the condition flags.
module register_file
  import mipsoc_pkg::*;
(
  input  logic     clk_i,

  input  operand_t a_i,
  input  operand_t b_i,
  input  operand_t c_i,
  output pair_t    a_o,
  output pair_t    b_o,
  output pair_t    c_o,

  input  logic     write_i,
  input  dest_t    dest_i,
  input  pair_t    result_i,
  input  logic     write_first_i,  // a split register file: reads see this cycle's write

  // For whoever serves syscalls.
  input  logic     host_write_i,
  input  reg_t     host_reg_i,
  input  word_t    host_data_i,
  output word_t    registers_o[NumRegs]
);

  function automatic pair_t read(operand_t operand);
    pair_t value = '0;
    if (operand != '0) begin
      value = 64'(registers_o[operand.num]);
      if (operand.pair) value[63:32] = registers_o[operand.num | 7'd1];
      if (supplies(dest_i, operand) && write_first_i) begin
        value = overlay(operand, value, dest_i, result_i);
      end
    end
    return value;
  endfunction

  always_comb begin
    a_o = read(a_i);
    b_o = read(b_i);
    c_o = read(c_i);
  end

  always_ff @(posedge clk_i) begin
    reg_t word;
    word = write_i ? dest_i.word : host_write_i ? host_reg_i : RegNone;
    if (word != RegNone) registers_o[word] <= write_i ? result_i[31:0] : host_data_i;
    if (dest_i.pair != RegNone && write_i) begin
      registers_o[dest_i.pair]        <= result_i[31:0];
      registers_o[dest_i.pair | 7'd1] <= result_i[63:32];
    end
  end

endmodule
