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
    unpack = finite(sign, 13'(biased) - bias, {1'b1, fraction});
    if (biased == '0) unpack = normalized(finite(sign, 13'd1 - bias, {1'b0, fraction}));
    if (biased == (double ? 11'h7ff : 11'hff)) unpack = fraction != '0 ? NaN : infinity(sign);
  endfunction

  // The bits of a finite number that is neither zero nor too large, but for its sign.
  function automatic pair_t rounded(exponent_t biased, logic [63:0] significand, logic double);
    logic [5:0]  fraction_bits = double ? 6'd52 : 6'd23;
    logic [63:0] kept, dropped;
    if (biased < 13'sd1) begin  // subnormal
      significand = shifted_right(significand, 13'd1 - biased);
      biased      = 13'd1;
    end
    kept    = significand >> (6'd63 - fraction_bits);
    dropped = significand << (fraction_bits + 6'd1);
    // The leading one adds itself to the exponent, and so does a carry out of the rounding.
    rounded = (64'(biased) - 64'd1 << fraction_bits) + kept;
    if (dropped[63] && (dropped[62:0] != '0 || kept[0])) rounded += 64'd1;
  endfunction

  function automatic pair_t pack(number_t unrounded, logic double);
    number_t   x = normalized(unrounded);
    pair_t     sign = 64'(x.sign) << (double ? 63 : 31);
    exponent_t biased = x.exponent + (double ? 13'd1023 : 13'd127);
    logic      overflows = x.significand != '0 && biased >= (double ? 13'sd2047 : 13'sd255);
    if (x.nan) pack = double ? 64'h7ff8_0000_0000_0000 : 64'h7fc0_0000;
    else if (x.infinite || overflows) pack = sign | (double ? 64'h7ff << 52 : 64'hff << 23);
    else if (x.significand == '0) pack = sign;
    else pack = sign | rounded(biased, x.significand, double);
  endfunction

  function automatic logic smaller_magnitude(number_t x, number_t y);
    if (x.infinite || is_zero(y)) smaller_magnitude = 1'b0;
    else if (y.infinite || is_zero(x)) smaller_magnitude = 1'b1;
    else if (x.exponent != y.exponent) smaller_magnitude = x.exponent < y.exponent;
    else smaller_magnitude = x.significand < y.significand;
  endfunction

  function automatic number_t add(number_t x, number_t y);
    logic        swap = smaller_magnitude(x, y);
    number_t     major = swap ? y : x, minor = swap ? x : y;
    logic [63:0] augend = major.significand >> 1;  // with room for a carry
    logic [63:0] addend = shifted_right(minor.significand >> 1, major.exponent - minor.exponent);
    if (major.nan || minor.nan || (minor.infinite && major.sign != minor.sign)) add = NaN;
    else if (major.infinite) add = major;
    else if (x.sign == y.sign) add = finite(x.sign, major.exponent + 13'd1, augend + addend);
    else add = finite(major.sign && augend != addend, major.exponent + 13'd1, augend - addend);
  endfunction

  function automatic number_t multiply(number_t x, number_t y);
    logic [127:0] product = 128'(x.significand) * 128'(y.significand);
    logic [63:0]  significand = product[127:64] | 64'(product[63:0] != '0);
    logic         sign = x.sign != y.sign;
    if (x.nan || y.nan) multiply = NaN;
    else if (x.infinite || y.infinite) multiply = is_zero(x) || is_zero(y) ? NaN : infinity(sign);
    else multiply = finite(sign, x.exponent + y.exponent + 13'd1, significand);
  endfunction

  // Division and square root find one bit a step, as on paper: enough for a double, the bit that
  // rounds it, and some to spare.
  localparam int Steps = 58;

  function automatic logic [63:0] quotient(logic [63:0] dividend, logic [63:0] divisor);
    logic [63:0] remainder = dividend, bits = '0;
    for (int step = 0; step < Steps; step++) begin
      bits      = {bits[62:0], remainder >= divisor};
      remainder = (bits[0] ? remainder - divisor : remainder) << 1;
    end
    return bits << (64 - Steps) | 64'(remainder != '0);
  endfunction

  function automatic logic [63:0] root(logic [63:0] radicand);
    logic [63:0] remainder = '0, bits = '0, trial;
    for (int step = 0; step < Steps; step++) begin
      remainder = {remainder[61:0], radicand[63:62]};
      radicand  = radicand << 2;
      trial     = {bits[61:0], 2'b01};
      bits      = {bits[62:0], remainder >= trial};
      remainder = bits[0] ? remainder - trial : remainder;
    end
    return bits << (64 - Steps) | 64'(remainder != '0);
  endfunction

  function automatic number_t divide(number_t x, number_t y);
    logic        sign = x.sign != y.sign;
    logic [63:0] significand = quotient(x.significand >> 1, y.significand >> 1);
    if (x.nan || y.nan || (x.infinite && y.infinite) || (is_zero(x) && is_zero(y))) divide = NaN;
    else if (x.infinite || is_zero(y)) divide = infinity(sign);
    else if (y.infinite) divide = finite(sign, '0, '0);
    else divide = finite(sign, x.exponent - y.exponent, significand);
  endfunction

  function automatic number_t square_root(number_t x);
    // Halving needs an even exponent, so the radicand is in [1, 4).
    logic [63:0] significand = root(x.exponent[0] ? x.significand : x.significand >> 1);
    if (x.nan || (x.sign && !is_zero(x))) square_root = NaN;
    else if (x.infinite || is_zero(x)) square_root = x;
    else square_root = finite(1'b0, x.exponent >>> 1, significand);
  endfunction

  function automatic logic compare(number_t x, number_t y);
    logic below = smaller_magnitude(x, y), above = smaller_magnitude(y, x);
    logic equal = !below && !above && (x.sign == y.sign || is_zero(x));
    logic less = !equal && (x.sign != y.sign ? x.sign : below != x.sign);
    if (x.nan || y.nan) compare = 1'b0;
    else compare = (equal && op_i != OpFlt) || (less && op_i != OpFeq);
  endfunction

  // As in MARS, cvt.w truncates, saturates and makes NaN zero. The other four give the largest
  // word for whatever is not in range.
  function automatic word_t to_word(number_t x);
    localparam word_t Largest = 32'h7fff_ffff, Smallest = 32'h8000_0000;
    logic [63:0] fixed_point = shifted_right(x.significand, 13'd31 - x.exponent);
    word_t       whole = fixed_point[63:32], fraction = fixed_point[31:0];
    logic        fits, up;
    fits = !x.infinite && x.exponent <= 13'sd31 &&
        fixed_point <= {x.sign ? Smallest : Largest, 32'b0};
    unique case (op_i)
      OpRound: up = fraction[31] && (fraction[30:0] != '0 || whole[0]);
      OpCeil:  up = fraction != '0 && !x.sign;
      OpFloor: up = fraction != '0 && x.sign;
      default: up = 1'b0;
    endcase
    whole += 32'(up);
    if (x.nan) to_word = op_i == OpToWord ? '0 : Largest;
    else if (!fits) to_word = op_i == OpToWord && x.sign ? Smallest : Largest;
    else to_word = x.sign ? -whole : whole;
  endfunction

  function automatic number_t from_word(word_t value);
    return finite(value[31], 13'd31, {value[31] ? -value : value, 32'b0});
  endfunction

  function automatic pair_t compute();
    number_t x = unpack(a_i, double_operands_i), y = unpack(b_i, double_operands_i);
    number_t exact = x;
    if (op_i == OpFsub) y.sign = !y.sign;
    if (op_i inside {OpFadd, OpFsub}) exact = add(x, y);
    if (op_i == OpFmul) exact = multiply(x, y);
    if (op_i == OpFdiv) exact = divide(x, y);
    if (op_i == OpFsqrt) exact = square_root(x);
    if (op_i == OpFromWord) exact = from_word(a_i[31:0]);

    compute = pack(exact, double_result_i);
    if (op_i inside {OpFeq, OpFlt, OpFle}) compute = 64'(compare(x, y));
    if (op_i inside {OpRound, OpTrunc, OpCeil, OpFloor, OpToWord}) compute = 64'(to_word(x));
  endfunction

  always_comb begin
    result_o = '0;
    if (enable_i) result_o = compute();
  end

endmodule
