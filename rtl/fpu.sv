// IEEE 754 arithmetic in single and double precision, with subnormals, rounding to nearest even.
//
// Both formats are unpacked into one wider form. Each operation gives a result in that form that is
// exact but for a sticky last bit, and pack() rounds it once. The unit is a multicycle path.
module fpu
  import mipsoc_pkg::*;
(
  input  logic  enable_i,
  input  op_e   op_i,
  input  logic  double_operands_i,
  input  logic  double_result_i,
  input  pair_t a_i,
  input  pair_t b_i,
  output pair_t result_o
);

  typedef logic signed [12:0] exponent_t;

  // The value is significand * 2^(exponent - 63). A finite number with no significand is zero.
  typedef struct packed {
    logic        nan;
    logic        infinite;
    logic        sign;
    exponent_t   exponent;
    logic [63:0] significand;
  } number_t;

  localparam number_t NaN = '{nan: 1'b1, default: '0};

  function automatic number_t infinity(logic sign);
    return '{infinite: 1'b1, sign: sign, default: '0};
  endfunction

  function automatic number_t finite(logic sign, exponent_t exponent, logic [63:0] significand);
    return '{sign: sign, exponent: exponent, significand: significand, default: '0};
  endfunction

  function automatic logic is_zero(number_t x);
    return x == finite(x.sign, x.exponent, '0);
  endfunction

  // Moves the leading one to the top.
  function automatic number_t normalized(number_t x);
    logic [6:0] shift = leading_zeros(x.significand);
    x.significand <<= shift;
    x.exponent -= 13'(shift);
    return x;
  endfunction

  // Whatever falls off the end sticks to the last bit.
  function automatic logic [63:0] shifted_right(logic [63:0] value, logic [12:0] shift);
    logic [63:0] kept = value >> shift;
    return kept | 64'(kept << shift != value);
  endfunction

  function automatic number_t unpack(pair_t bits, logic double);
    logic        sign = double ? bits[63] : bits[31];
    logic [10:0] biased = double ? bits[62:52] : 11'(bits[30:23]);
    logic [62:0] fraction = double ? {bits[51:0], 11'b0} : {bits[22:0], 40'b0};
    exponent_t   bias = double ? 13'd1023 : 13'd127;
    if (biased == (double ? 11'h7ff : 11'hff)) return fraction != '0 ? NaN : infinity(sign);
    if (biased == '0) return normalized(finite(sign, 13'd1 - bias, {1'b0, fraction}));
    return finite(sign, 13'(biased) - bias, {1'b1, fraction});
  endfunction

  function automatic pair_t pack(number_t unrounded, logic double);
    number_t     x = normalized(unrounded);
    logic [5:0]  fraction_bits = double ? 6'd52 : 6'd23;
    pair_t       infinite = double ? 64'h7ff0_0000_0000_0000 : 64'h7f80_0000;
    pair_t       sign = 64'(x.sign) << (double ? 63 : 31);
    exponent_t   biased = x.exponent + (double ? 13'd1023 : 13'd127);
    logic [63:0] kept, dropped;
    pair_t       magnitude;

    if (x.nan) return infinite | 64'h1 << (fraction_bits - 6'd1);
    if (x.infinite) return sign | infinite;
    if (x.significand == '0) return sign;
    if (biased >= (double ? 13'sd2047 : 13'sd255)) return sign | infinite;
    if (biased < 13'sd1) begin  // subnormal
      x.significand = shifted_right(x.significand, 13'd1 - biased);
      biased = 13'd1;
    end
    kept    = x.significand >> (6'd63 - fraction_bits);
    dropped = x.significand << (fraction_bits + 6'd1);
    // The leading one adds itself to the exponent, and so does a carry out of the rounding.
    magnitude = (64'(biased) - 64'd1 << fraction_bits) + kept;
    if (dropped[63] && (dropped[62:0] != '0 || kept[0])) magnitude += 64'd1;
    return sign | magnitude;
  endfunction

  function automatic logic smaller_magnitude(number_t x, number_t y);
    if (x.infinite || is_zero(y)) return 1'b0;
    if (y.infinite || is_zero(x)) return 1'b1;
    return x.exponent != y.exponent ? x.exponent < y.exponent : x.significand < y.significand;
  endfunction

  function automatic number_t add(number_t x, number_t y);
    logic        swap = smaller_magnitude(x, y);
    number_t     major = swap ? y : x, minor = swap ? x : y;
    logic [63:0] augend = major.significand >> 1;  // with room for a carry
    logic [63:0] addend = shifted_right(minor.significand >> 1, major.exponent - minor.exponent);
    if (major.nan || minor.nan || (minor.infinite && major.sign != minor.sign)) return NaN;
    if (major.infinite) return major;
    if (x.sign == y.sign) return finite(x.sign, major.exponent + 13'd1, augend + addend);
    return finite(major.sign && augend != addend, major.exponent + 13'd1, augend - addend);
  endfunction

  function automatic number_t multiply(number_t x, number_t y);
    logic [127:0] product = 128'(x.significand) * 128'(y.significand);
    logic         sign = x.sign != y.sign;
    if (x.nan || y.nan) return NaN;
    if (x.infinite || y.infinite) return is_zero(x) || is_zero(y) ? NaN : infinity(sign);
    return finite(sign, x.exponent + y.exponent + 13'd1, product[127:64] | 64'(product[63:0] != 0));
  endfunction

  // Division and square root find one bit a step, as on paper: enough for a double, the bit that
  // rounds it, and some to spare.
  localparam int Steps = 58;

  function automatic number_t divide(number_t x, number_t y);
    logic [63:0] remainder = x.significand >> 1, divisor = y.significand >> 1, quotient = '0;
    logic        sign = x.sign != y.sign;
    if (x.nan || y.nan || (x.infinite && y.infinite) || (is_zero(x) && is_zero(y))) return NaN;
    if (x.infinite || is_zero(y)) return infinity(sign);
    if (y.infinite) return finite(sign, '0, '0);
    for (int step = 0; step < Steps; step++) begin
      quotient  = {quotient[62:0], remainder >= divisor};
      remainder = (quotient[0] ? remainder - divisor : remainder) << 1;
    end
    return finite(sign, x.exponent - y.exponent, quotient << (64 - Steps) | 64'(remainder != '0));
  endfunction

  function automatic number_t square_root(number_t x);
    // Halving needs an even exponent, so the radicand is in [1, 4).
    logic [63:0] radicand = x.exponent[0] ? x.significand : x.significand >> 1;
    logic [63:0] remainder = '0, root = '0, trial;
    if (is_zero(x)) return x;
    if (x.nan || x.sign) return NaN;
    if (x.infinite) return x;
    for (int step = 0; step < Steps; step++) begin
      remainder = {remainder[61:0], radicand[63:62]};
      radicand <<= 2;
      trial     = {root[61:0], 2'b01};
      root      = {root[62:0], remainder >= trial};
      remainder = root[0] ? remainder - trial : remainder;
    end
    return finite(1'b0, x.exponent >>> 1, root << (64 - Steps) | 64'(remainder != '0));
  endfunction

  function automatic logic compare(number_t x, number_t y);
    logic below = smaller_magnitude(x, y), above = smaller_magnitude(y, x);
    logic equal = !below && !above && (x.sign == y.sign || is_zero(x));
    logic less = !equal && (x.sign != y.sign ? x.sign : below != x.sign);
    if (x.nan || y.nan) return 1'b0;
    return (equal && op_i != OpFlt) || (less && op_i != OpFeq);
  endfunction

  // As in MARS, cvt.w truncates, saturates and makes NaN zero. The other four give the largest
  // word for whatever is not in range.
  function automatic word_t to_word(number_t x);
    localparam word_t Largest = 32'h7fff_ffff, Smallest = 32'h8000_0000;
    word_t whole, fraction;
    logic  up;
    {whole, fraction} = shifted_right(x.significand, 13'd31 - x.exponent);
    if (x.nan) return op_i == OpToWord ? '0 : Largest;
    if (x.infinite || x.exponent > 13'sd31 ||
        {whole, fraction} > {x.sign ? Smallest : Largest, 32'b0}) begin
      return op_i == OpToWord && x.sign ? Smallest : Largest;
    end
    unique case (op_i)
      OpRound: up = fraction[31] && (fraction[30:0] != '0 || whole[0]);
      OpCeil:  up = fraction != '0 && !x.sign;
      OpFloor: up = fraction != '0 && x.sign;
      default: up = 1'b0;
    endcase
    whole += 32'(up);
    return x.sign ? -whole : whole;
  endfunction

  function automatic number_t from_word(word_t value);
    return finite(value[31], 13'd31, {value[31] ? -value : value, 32'b0});
  endfunction

  function automatic pair_t compute();
    number_t x = unpack(a_i, double_operands_i), y = unpack(b_i, double_operands_i);
    number_t exact;
    if (op_i == OpFsub) y.sign = !y.sign;
    unique case (op_i)
      OpFadd, OpFsub:      exact = add(x, y);
      OpFmul:              exact = multiply(x, y);
      OpFdiv:              exact = divide(x, y);
      OpFsqrt:             exact = square_root(x);
      OpResize:            exact = x;
      OpFromWord:          exact = from_word(a_i[31:0]);
      OpFeq, OpFlt, OpFle: return 64'(compare(x, y));
      default:             return 64'(to_word(x));
    endcase
    return pack(exact, double_result_i);
  endfunction

  always_comb begin
    result_o = '0;
    if (enable_i) result_o = compute();
  end

endmodule
