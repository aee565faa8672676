// The types of registers and instructions.
package mipsoc_pkg;

  typedef logic [31:0] word_t;
  typedef logic [63:0] pair_t;  // a double, or HI:LO

  // By halving the search.
  function automatic logic [6:0] leading_zeros(logic [63:0] value);
    logic [6:0] count = '0;
    for (int width = 32; width > 0; width /= 2) begin
      if (value >> (64 - width) == '0) begin
        count += 7'(width);
        value <<= width;
      end
    end
    return value[63] ? count : 7'd64;
  endfunction

  ///////////////
  // Registers //
  ///////////////

  // One numbering for every register that can carry a hazard: 0 to 31 general, 32 to 63 floating
  // point, then LO, HI, the eight condition flags and UserLocal.
  typedef logic [6:0] reg_t;
  localparam reg_t RegZero = 7'd0;
  localparam reg_t RegRa = 7'd31;
  localparam reg_t RegLo = 7'd64;
  localparam reg_t RegHi = 7'd65;
  localparam reg_t RegFlag0 = 7'd66;
  localparam reg_t RegUserLocal = 7'd74;
  typedef word_t [127:0] registers_t;  // one for each reg_t, of which 75 are ever written

  // What an instruction reads. A pair is register `num`, which is even, and the one after it.
  typedef struct packed {
    logic pair;
    reg_t num;
  } operand_t;

  // What an instruction writes. Only `mul` has both. $zero is never a destination.
  typedef struct packed {
    reg_t pair;  // takes all 64 bits of the result
    reg_t word;  // takes the low 32
  } dest_t;
  localparam reg_t RegNone = 7'd126;
  localparam dest_t NoDest = '{RegNone, RegNone};

  function automatic logic writes(dest_t dest, reg_t r);
    return r == dest.word || (r & ~7'd1) == dest.pair;
  endfunction

  // Whether `dest` is any part of `operand`. A general register is never part of a pair.
  function automatic logic supplies(dest_t dest, operand_t operand);
    supplies = operand.num == dest.word;
    if (operand > 8'(RegRa)) begin
      supplies = writes(dest, operand.num) || writes(dest, operand.num | 7'(operand.pair));
    end
  endfunction

  // `value` of `operand`, with the part that `dest` supplies taken from `result`.
  function automatic pair_t overlay(operand_t operand, pair_t value, dest_t dest, pair_t result);
    if (!operand.pair) overlay = operand.num == (dest.pair | 7'd1) ? result >> 32 : result;
    else if (operand.num == dest.pair) overlay = result;
    else if (operand.num == dest.word) overlay = {value[63:32], result[31:0]};
    else overlay = {result[31:0], value[31:0]};
  endfunction

  //////////////////
  // Instructions //
  //////////////////

  // What the pipeline does with an instruction. One-hot, so that a set of kinds is a mask.
  typedef enum logic [11:0] {
    KindAlu     = 12'h001,
    KindMul     = 12'h002,
    KindDiv     = 12'h004,
    KindFadd    = 12'h008,
    KindFmul    = 12'h010,
    KindFdiv    = 12'h020,
    KindLoad    = 12'h040,
    KindStore   = 12'h080,
    KindBranch  = 12'h100,
    KindJump    = 12'h200,
    KindJumpReg = 12'h400,
    KindSystem  = 12'h800   // drains the pipeline and acts in WB
  } kind_e;

  typedef logic [11:0] kinds_t;
  localparam kinds_t FloatKinds = KindFadd | KindFmul | KindFdiv;
  localparam kinds_t LongKinds = KindMul | KindDiv | FloatKinds;
  localparam kinds_t AccessKinds = KindLoad | KindStore;
  localparam kinds_t TransferKinds = KindBranch | KindJump | KindJumpReg;

  function automatic logic is(kind_e kind, kinds_t kinds);
    return (kind & kinds) != '0;
  endfunction

  // Where a branch or jump is resolved.
  typedef enum logic [1:0] {
    BranchInId, BranchInEx, BranchInMem, NoBranch
  } branch_stage_e;

  function automatic word_t branch_target(word_t pc, logic [15:0] offset);
    return pc + 32'd4 + {{14{offset[15]}}, offset, 2'b00};
  endfunction

  function automatic word_t jump_target(word_t pc, logic [25:0] index);
    return (pc + 32'd4) & 32'hf000_0000 | {4'b0, index, 2'b00};
  endfunction

  // Of a branch, j or jal.
  function automatic word_t direct_target(kind_e kind, word_t pc, word_t word);
    logic unused = ^word;
    return kind == KindJump ? jump_target(pc, word[25:0]) : branch_target(pc, word[15:0]);
  endfunction

  // Where the program goes on behind a branch that is not taken, or after a call.
  function automatic word_t link_address(word_t pc, logic delay_slot);
    return pc + (delay_slot ? 32'd8 : 32'd4);
  endfunction

  // Of a branch or jump: whether its delay slot runs only if it is taken.
  function automatic logic is_likely(word_t word);
    logic unused = ^word;
    return word[31:28] == 4'h5 || (word[31:26] inside {6'h01, 6'h11} && word[17]);
  endfunction

  // What its unit does with it.
  typedef enum logic [7:0] {
    // alu
    OpMove, OpAdd, OpAddu, OpSub, OpSubu, OpAnd, OpOr, OpXor, OpNor, OpSlt, OpSltu, OpLui,
    OpSll, OpSrl, OpSra, OpClz, OpClo, OpMovz, OpMovn, OpAbs, OpNeg,
    OpRotr, OpExt, OpIns, OpWsbh, OpSeb, OpSeh,
    OpTge, OpTgeu, OpTlt, OpTltu, OpTeq, OpTne, OpBreak, OpMfc0, OpCfc1,
    // multiplier and divider
    OpMult, OpMultu, OpMsub, OpMsubu, OpDiv, OpDivu,
    // fpu
    OpFadd, OpFsub, OpFmul, OpFdiv, OpFsqrt, OpRecip, OpRsqrt, OpFmadd, OpCompare,
    OpRound, OpTrunc, OpCeil, OpFloor, OpToWord, OpFromWord, OpResize,
    // load_store_unit
    OpByte, OpByteu, OpHalf, OpHalfu, OpWord, OpDouble, OpLeft, OpRight,
    // branch_unit, which reads the condition from the word itself
    OpTransfer,
    // wb_stage
    OpSyscall, OpMtc0, OpCtc1, OpEret
  } op_e;

  // As in FCSR.
  typedef enum logic [1:0] {
    ToNearest, ToZero, Upward, Downward
  } rounding_e;

  typedef struct packed {
    logic invalid;
    logic by_zero;
    logic overflow;
    logic underflow;
    logic inexact;
  } fpu_flags_t;

  // The constant that stands in for operand B in the ALU.
  typedef enum logic [1:0] {
    ImmNone, ImmSigned, ImmUnsigned, ImmShamt
  } imm_e;

  // The decoder's output.
  typedef struct packed {
    op_e           op;
    operand_t      c;
    operand_t      b;
    operand_t      a;
    imm_e          imm;
    branch_stage_e resolved_in;
    kind_e         kind;
    logic          late_store_data;  // it arrives by the load-store bypass
    logic          loads;            // the result is known only at the end of MEM
    dest_t         dest;
  } control_t;
  localparam control_t Nop = '{
      op: OpMove, imm: ImmNone, resolved_in: NoBranch, kind: KindAlu, dest: NoDest, default: '0
  };

  // The values are Cause's ExcCode field.
  typedef enum logic [4:0] {
    ExcInterrupt    = 5'd0,
    ExcLoadAddress  = 5'd4,
    ExcStoreAddress = 5'd5,
    ExcSyscall      = 5'd8,
    ExcBreakpoint   = 5'd9,
    ExcReserved     = 5'd10,
    ExcOverflow     = 5'd12,
    ExcTrap         = 5'd13,
    ExcNone         = 5'd31
  } exception_e;

endpackage
