// IEEE 754 arithmetic in single and double precision, with subnormals, four ways to round, and flags.
//
// Both formats are unpacked into one wider form. Each operation gives a result in that form that is
// exact but for a sticky last bit, and pack() rounds it once. The unit is a multicycle path.
module fpu
  import mipsoc_pkg::*;
(
  input  logic       enable_i,
  input  op_e        op_i,
  input  logic [4:0] function_i,  // the word's last bits: a comparison's condition, madd's signs
  input  logic       mars_i,      // its NaN and its conversions, in place of the architecture's
  input  rounding_e  rounding_i,
  input  logic       double_operands_i,
  input  logic       double_result_i,
  input  pair_t      a_i,
  input  pair_t      b_i,
  input  pair_t      c_i,
  output pair_t      result_o,
  output fpu_flags_t flags_o
);

  typedef logic signed [12:0] exponent_t;

  // The value is significand * 2^(exponent - 63). A finite number with no significand is zero.
  typedef struct packed {
    logic        nan;
    logic        signals;  // a NaN that raises `invalid` if it is used, or that just has
    logic        infinite;
    logic        sign;
    exponent_t   exponent;
    logic [63:0] significand;
  } number_t;

  typedef struct packed {
    fpu_flags_t flags;
    pair_t      bits;
  } result_t;

  localparam number_t Invalid = '{nan: 1'b1, signals: 1'b1, default: '0};
  localparam number_t One = '{significand: 64'h1 << 63, default: '0};

  function automatic number_t nan(logic signals);
    return '{nan: 1'b1, signals: signals, default: '0};
  endfunction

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
    if (biased == (double ? 11'h7ff : 11'hff)) begin
      unpack = fraction != '0 ? nan(fraction[62]) : infinity(sign);
    end
  endfunction

  // Whether a magnitude goes up when the bits `dropped` are cut from its end.
  function automatic logic rounds_up(rounding_e rounding, logic sign, logic odd,
                                     logic [63:0] dropped);
    if (rounding == ToNearest) rounds_up = dropped[63] && (dropped[62:0] != '0 || odd);
    else rounds_up = dropped != '0 && rounding == (sign ? Downward : Upward);
  endfunction

  // The bits of a finite number that is not zero, but for its sign.
  function automatic result_t rounded(logic sign, exponent_t biased, logic [63:0] significand,
                                      logic double, pair_t infinite);
    logic [5:0]  fraction_bits = double ? 6'd52 : 6'd23;
    logic [63:0] kept, dropped = significand << (fraction_bits + 6'd1);
    logic        tiny = 1'b0;
    if (biased < 13'sd1) begin  // subnormal
      // It is not tiny if, with all its bits, it would round up to the smallest normal number.
      tiny = biased != '0 || ~significand >> (6'd63 - fraction_bits) != '0 ||
          !rounds_up(rounding_i, sign, 1'b1, dropped);
      significand = shifted_right(significand, 13'd1 - biased);
      dropped     = significand << (fraction_bits + 6'd1);
      biased      = 13'd1;
    end
    kept = significand >> (6'd63 - fraction_bits);
    // The leading one adds itself to the exponent, and so does a carry out of the rounding.
    rounded.bits = (64'(biased) - 64'd1 << fraction_bits) + kept +
        64'(rounds_up(rounding_i, sign, kept[0], dropped));
    rounded.flags = '{inexact: dropped != '0, underflow: dropped != '0 && tiny, default: '0};
    if (rounded.bits >= infinite) begin
      rounded.bits  = infinite - 64'(!rounds_up(rounding_i, sign, 1'b1, '1));
      rounded.flags = '{overflow: 1'b1, inexact: 1'b1, default: '0};
    end
  endfunction

  function automatic result_t pack(number_t unrounded, logic double);
    number_t   x = normalized(unrounded);
    pair_t     infinite = double ? 64'h7ff << 52 : 64'hff << 23;
    pair_t     half = double ? 64'h1 << 51 : 64'h1 << 22;
    exponent_t biased = x.exponent + (double ? 13'd1023 : 13'd127);
    pack = '0;
    if (x.nan) pack.bits = infinite | (mars_i ? half : half - 64'd1);
    else if (x.infinite) pack.bits = infinite;
    else if (x.significand != '0) pack = rounded(x.sign, biased, x.significand, double, infinite);
    pack.bits |= 64'(x.sign) << (double ? 63 : 31);
    pack.flags.invalid = x.signals;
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
    logic        sign = augend == addend ? rounding_i == Downward : major.sign;
    if (major.nan || minor.nan) add = nan(major.signals || minor.signals);
    else if (minor.infinite && major.sign != minor.sign) add = Invalid;
    else if (major.infinite) add = major;
    else if (x.sign == y.sign) add = finite(x.sign, major.exponent + 13'd1, augend + addend);
    else add = finite(sign, major.exponent + 13'd1, augend - addend);
  endfunction

  function automatic number_t multiply(number_t x, number_t y);
    logic [127:0] product = 128'(x.significand) * 128'(y.significand);
    logic [63:0]  significand = product[127:64] | 64'(product[63:0] != '0);
    logic         sign = x.sign != y.sign;
    if (x.nan || y.nan) multiply = nan(x.signals || y.signals);
    else if ((x.infinite && is_zero(y)) || (y.infinite && is_zero(x))) multiply = Invalid;
    else if (x.infinite || y.infinite) multiply = infinity(sign);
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
    if (x.nan || y.nan) divide = nan(x.signals || y.signals);
    else if ((x.infinite && y.infinite) || (is_zero(x) && is_zero(y))) divide = Invalid;
    else if (x.infinite || is_zero(y)) divide = infinity(sign);
    else if (y.infinite) divide = finite(sign, '0, '0);
    else divide = finite(sign, x.exponent - y.exponent, significand);
  endfunction

  function automatic number_t square_root(number_t x);
    // Halving needs an even exponent, so the radicand is in [1, 4).
    logic [63:0] significand = root(x.exponent[0] ? x.significand : x.significand >> 1);
    if (x.nan || is_zero(x)) square_root = x;
    else if (x.sign) square_root = Invalid;
    else if (x.infinite) square_root = x;
    else square_root = finite(1'b0, x.exponent >>> 1, significand);
  endfunction

  function automatic result_t compare(number_t x, number_t y);
    logic below = smaller_magnitude(x, y), above = smaller_magnitude(y, x);
    logic equal = !below && !above && (x.sign == y.sign || is_zero(x));
    logic less = !equal && (x.sign != y.sign ? x.sign : below != x.sign);
    logic unordered = x.nan || y.nan;
    compare = '0;
    compare.flags.invalid = x.signals || y.signals || (unordered && function_i[3]);
    if (unordered) compare.bits[0] = function_i[0];
    else compare.bits[0] = (equal && function_i[1]) || (less && function_i[2]);
  endfunction

  // Whatever is not in range gives the largest word. MARS judges that before it rounds, and its
  // cvt.w truncates, saturates and makes NaN zero.
  function automatic result_t to_word(number_t x);
    localparam word_t Largest = 32'h7fff_ffff, Smallest = 32'h8000_0000;
    logic [63:0] fixed_point = shifted_right(x.significand, 13'd31 - x.exponent);
    logic [32:0] whole = 33'(fixed_point[63:32]);
    word_t       fraction = fixed_point[31:0], limit = x.sign ? Smallest : Largest;
    logic        fits, saturates = mars_i && op_i == OpToWord;
    rounding_e   rounding;
    unique case (op_i)
      OpRound: rounding = ToNearest;
      OpTrunc: rounding = ToZero;
      OpCeil:  rounding = Upward;
      OpFloor: rounding = Downward;
      default: rounding = mars_i ? ToZero : rounding_i;
    endcase
    whole += 33'(rounds_up(rounding, x.sign, whole[0], {fraction, 32'b0}));
    fits = !x.nan && !x.infinite && x.exponent <= 13'sd31 &&
        (mars_i ? fixed_point <= {limit, 32'b0} : whole <= 33'(limit));
    to_word = '0;
    to_word.flags.invalid = !fits || x.signals;
    to_word.flags.inexact = fits && fraction != '0;
    if (fits) to_word.bits[31:0] = x.sign ? -whole[31:0] : whole[31:0];
    else if (saturates) to_word.bits[31:0] = x.nan ? '0 : limit;
    else to_word.bits[31:0] = Largest;
  endfunction

  function automatic number_t from_word(word_t value);
    return finite(value[31], 13'd31, {value[31] ? -value : value, 32'b0});
  endfunction

  function automatic result_t compute();
    number_t x = unpack(a_i, double_operands_i), y = unpack(b_i, double_operands_i);
    number_t exact = x;
    result_t so_far = '0;
    if (op_i inside {OpFmul, OpFmadd}) exact = multiply(x, y);
    if (op_i inside {OpFsqrt, OpRsqrt}) exact = square_root(x);
    if (op_i == OpFromWord) exact = from_word(a_i[31:0]);

    // These two round what they have so far, and go on.
    if (op_i inside {OpFmadd, OpRsqrt}) begin
      so_far = pack(exact, double_result_i);
      x      = unpack(so_far.bits, double_result_i);
      y      = unpack(c_i, double_result_i);
    end
    if (op_i inside {OpRecip, OpRsqrt}) begin
      y = x;
      x = One;
    end
    if (op_i == OpFsub || (op_i == OpFmadd && function_i[3])) y.sign = !y.sign;
    if (op_i inside {OpFadd, OpFsub, OpFmadd}) exact = add(x, y);
    if (op_i inside {OpFdiv, OpRecip, OpRsqrt}) begin
      exact = divide(x, y);
      so_far.flags.by_zero = exact.infinite && !x.infinite;
    end

    compute = pack(exact, double_result_i);
    compute.flags |= so_far.flags;
    if (op_i == OpFmadd && function_i[4]) compute.bits ^= 64'h1 << (double_result_i ? 63 : 31);
    if (op_i == OpCompare) compute = compare(x, y);
    if (op_i inside {OpRound, OpTrunc, OpCeil, OpFloor, OpToWord}) compute = to_word(x);
  endfunction

  result_t result;
  assign {flags_o, result_o} = result;

  always_comb begin
    result = '0;
    if (enable_i) result = compute();
  end

endmodule
