// The general registers, the floating-point registers, HI, LO, the condition flags and UserLocal.
module register_file
  import mipsoc_pkg::*, units_pkg::*;
(
  input  logic        clk_i,

  input  operand_t    a_i,
  input  operand_t    b_i,
  input  operand_t    c_i,
  output pair_t       a_o,
  output pair_t       b_o,
  output pair_t       c_o,

  // The long results that are in their WB are written in program order, and then the pipeline's.
  input  logic        write_i,
  input  window_t     window_i,
  input  operations_t operations_i,
  input  outcomes_t   outcomes_i,
  input  dest_t       dest_i,
  input  pair_t       result_i,
  input  logic        write_first_i,  // a split register file: reads see this cycle's write

  input  logic        write_flags_i,  // ctc1 writes all eight
  input  logic [7:0]  flags_i,

  // For whoever serves syscalls.
  input  logic        host_write_i,
  input  reg_t        host_reg_i,
  input  word_t       host_data_i,
  output registers_t  registers_o
);

  function automatic pair_t read(operand_t operand);
    pair_t  value = '0;
    place_t at = '0;
    if (operand != '0) begin
      value = 64'(registers_o[operand.num]);
      if (operand.pair) value[63:32] = registers_o[operand.num | 7'd1];
      for (int n = 0; n < MaxOperations; n++) begin
        if (n == 32'(window_i.count) || !write_first_i) break;
        at = place_of(window_i, n);
        if (operations_i[at].due == window_i.now) begin
          if (supplies(outcomes_i[at].writes, operand)) begin
            value = overlay(operand, value, outcomes_i[at].writes, outcomes_i[at].result);
          end
        end
      end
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

  task automatic write(dest_t dest, pair_t result);
    if (dest.word != RegNone) registers_o[dest.word] <= result[31:0];
    if (dest.pair != RegNone) begin
      registers_o[dest.pair]        <= result[31:0];
      registers_o[dest.pair | 7'd1] <= result[63:32];
    end
  endtask

  always_ff @(posedge clk_i) begin
    if (write_i) begin
      for (int n = 0; n < MaxOperations; n++) begin
        place_t at;
        if (n == 32'(window_i.count)) break;
        at = place_of(window_i, n);
        if (operations_i[at].due == window_i.now) begin
          write(outcomes_i[at].writes, outcomes_i[at].result);
        end
      end
      write(dest_i, result_i);
      if (write_flags_i) begin
        for (int n = 0; n < 8; n++) registers_o[RegFlag0+7'(n)] <= 32'(flags_i[n]);
      end
    end else if (host_write_i) begin
      write('{pair: RegNone, word: host_reg_i}, 64'(host_data_i));
    end
  end

  `ASSERTIONS begin
    `ASSERT(zero_is_never_written, !writes(dest_i, RegZero))
  end

endmodule
