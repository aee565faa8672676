// Divides the magnitudes and restores the signs. Like the multiplier it is a multicycle path.
module divider
  import mipsoc_pkg::*;
(
  input  logic  enable_i,
  input  logic  signed_i,
  input  word_t dividend_i,
  input  word_t divisor_i,
  output pair_t result_o,  // {remainder, quotient}, which is HI:LO
  output logic  by_zero_o
);

  function automatic word_t negated_if(logic negate, word_t value);
    return negate ? -value : value;
  endfunction

  function automatic pair_t divide();
    logic  dividend_sign = signed_i && dividend_i[31];
    logic  divisor_sign = signed_i && divisor_i[31];
    word_t dividend = negated_if(dividend_sign, dividend_i);
    word_t divisor = negated_if(divisor_sign, divisor_i);
    word_t quotient = negated_if(dividend_sign != divisor_sign, dividend / divisor);
    word_t remainder = negated_if(dividend_sign, dividend % divisor);
    return {remainder, quotient};
  endfunction

  always_comb begin
    result_o  = '0;
    by_zero_o = 1'b0;
    if (enable_i) begin
      by_zero_o = divisor_i == '0;
      if (!by_zero_o) result_o = divide();
    end
  end

endmodule
