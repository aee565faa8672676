// Multiplies, and adds the product to HI:LO or subtracts it. The latency may be as low as one
// cycle, so this is an array multiplier; a longer latency makes it a multicycle path.
module multiplier
  import mipsoc_pkg::*;
(
  input  logic  enable_i,
  input  op_e   op_i,
  input  word_t a_i,
  input  word_t b_i,
  input  pair_t accumulator_i,  // zero for a plain multiplication
  output pair_t result_o
);

  function automatic pair_t extended(word_t value);
    return {{32{value[31] && op_i inside {OpMult, OpMsub}}}, value};
  endfunction

  always_comb begin
    result_o = '0;
    if (enable_i) begin
      result_o = extended(a_i) * extended(b_i);
      result_o = accumulator_i + (op_i inside {OpMsub, OpMsubu} ? -result_o : result_o);
    end
  end

endmodule
