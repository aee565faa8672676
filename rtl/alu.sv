// Everything that EX computes in one cycle. Only moves use the upper half of a pair.
module alu
  import mipsoc_pkg::*;
(
  input  op_e        op_i,
  input  logic       double_i,
  input  pair_t      a_i,
  input  word_t      b_i,
  input  pair_t      c_i,    // the old value of the destination, for a conditional move
  input  logic [4:0] msb_i,  // the fields of ext and ins
  input  logic [4:0] lsb_i,
  input  word_t      cp0_i,  // what mfc0 reads
  input  word_t      fcsr_i,
  output pair_t      result_o,
  output exception_e exception_o
);

  word_t a, sum, difference;
  pair_t sign_bit;
  logic  less, less_unsigned;
  assign a             = a_i[31:0];
  assign sum           = a + b_i;
  assign difference    = a - b_i;
  assign sign_bit      = double_i ? 64'h1 << 63 : 64'h1 << 31;
  assign less          = $signed(a) < $signed(b_i);
  assign less_unsigned = a < b_i;

  function automatic word_t ones_up_to(logic [4:0] msb);
    return 32'hffff_ffff >> ~msb;
  endfunction

  function automatic word_t inserted();
    word_t field = ones_up_to(msb_i) & 32'hffff_ffff << lsb_i;
    return a << lsb_i & field | b_i & ~field;
  endfunction

  always_comb begin
    result_o    = '0;
    exception_o = ExcNone;
    unique case (op_i)
      OpAdd: begin
        result_o[31:0] = sum;
        if (a[31] == b_i[31] && sum[31] != a[31]) exception_o = ExcOverflow;
      end
      OpSub: begin
        result_o[31:0] = difference;
        if (a[31] != b_i[31] && difference[31] != a[31]) exception_o = ExcOverflow;
      end
      OpSubu:         result_o[31:0] = difference;
      OpAnd:          result_o[31:0] = a & b_i;
      OpOr:           result_o[31:0] = a | b_i;
      OpXor:          result_o[31:0] = a ^ b_i;
      OpNor:          result_o[31:0] = ~(a | b_i);
      OpSlt:          result_o[0] = less;
      OpSltu:         result_o[0] = less_unsigned;
      OpLui:          result_o[31:0] = b_i << 16;
      OpSll:          result_o[31:0] = a << b_i[4:0];
      OpSrl:          result_o[31:0] = a >> b_i[4:0];
      OpSra:          result_o[31:0] = $signed(a) >>> b_i[4:0];
      OpRotr:         result_o[31:0] = 32'({a, a} >> b_i[4:0]);
      OpExt:          result_o[31:0] = a >> lsb_i & ones_up_to(msb_i);
      OpIns:          result_o[31:0] = inserted();
      OpWsbh:         result_o[31:0] = {a[23:16], a[31:24], a[7:0], a[15:8]};
      OpSeb:          result_o[31:0] = 32'($signed(a[7:0]));
      OpSeh:          result_o[31:0] = 32'($signed(a[15:0]));
      OpClz, OpClo:   result_o[6:0] = leading_zeros({op_i == OpClo ? ~a : a, 32'hffff_ffff});
      OpMove, OpMtc0: result_o = a_i;
      OpMovz:         result_o = b_i == '0 ? a_i : c_i;
      OpMovn:         result_o = b_i != '0 ? a_i : c_i;
      OpAbs:          result_o = a_i & ~sign_bit;
      OpNeg:          result_o = a_i ^ sign_bit;
      OpMfc0:         result_o[31:0] = cp0_i;
      OpCfc1:         result_o[31:0] = fcsr_i;
      OpCtc1:         result_o = a_i;
      OpTge:          if (!less) exception_o = ExcTrap;
      OpTgeu:         if (!less_unsigned) exception_o = ExcTrap;
      OpTlt:          if (less) exception_o = ExcTrap;
      OpTltu:         if (less_unsigned) exception_o = ExcTrap;
      OpTeq:          if (a == b_i) exception_o = ExcTrap;
      OpTne:          if (a != b_i) exception_o = ExcTrap;
      OpBreak:        exception_o = ExcBreakpoint;
      default:        result_o[31:0] = sum;  // addu, and the address of a load or store
    endcase
  end

endmodule
