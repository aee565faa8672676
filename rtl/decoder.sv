// Turns a machine word into control signals. A word that is no instruction decodes as a nop.
module decoder
  import mipsoc_pkg::*;
(
  input  word_t    word_i,
  output control_t control_o,
  output logic     reserved_o
);

  // The parts of a word that an instruction does not use, and which must then be zero.
  typedef logic [6:0] fields_t;
  localparam fields_t Any = 7'h00, Rs = 7'h01, Rt = 7'h02, Rd = 7'h04, Sa = 7'h08;
  localparam fields_t Funct = 7'h10, Bit17 = 7'h20, Bits7To6 = 7'h40;

  typedef struct packed {
    kind_e    kind;
    op_e      op;
    operand_t a, b, c;
    operand_t dest;
    imm_e     imm;
    fields_t  zero;
  } row_t;

  localparam operand_t No = '{1'b0, RegZero}, Ra = '{1'b0, RegRa};
  localparam operand_t Lo = '{1'b0, RegLo}, Hi = '{1'b0, RegHi}, HiLo = '{1'b1, RegLo};

  // No instruction is a jump that uses the ALU.
  localparam row_t Unknown = '{KindJump, OpMove, No, No, No, No, ImmNone, Any};

  function automatic operand_t float(logic pair, logic [4:0] number);
    return '{pair, {2'b01, number}};
  endfunction

  function automatic operand_t flag(logic [2:0] number);
    return '{1'b0, RegFlag0 + 7'(number)};
  endfunction

  operand_t rs, rt, rd;
  assign rs = {3'b0, word_i[25:21]};
  assign rt = {3'b0, word_i[20:16]};
  assign rd = {3'b0, word_i[15:11]};

  function automatic row_t special();
    operand_t cc = flag(word_i[20:18]);
    op_e      on_cc = word_i[16] ? OpMovn : OpMovz;
    unique case (word_i[5:0])
      //              kind         op          A   B   C   dest  constant  zero
      6'h00: return '{KindAlu,     OpSll,      rt, No, No, rd,   ImmShamt, Rs};            // sll
      6'h01: return '{KindAlu,     on_cc,      rs, cc, rd, rd,   ImmNone,  Sa | Bit17};    // movf/t
      6'h02: return '{KindAlu,     OpSrl,      rt, No, No, rd,   ImmShamt, Rs};            // srl
      6'h03: return '{KindAlu,     OpSra,      rt, No, No, rd,   ImmShamt, Rs};            // sra
      6'h04: return '{KindAlu,     OpSll,      rt, rs, No, rd,   ImmNone,  Sa};            // sllv
      6'h06: return '{KindAlu,     OpSrl,      rt, rs, No, rd,   ImmNone,  Sa};            // srlv
      6'h07: return '{KindAlu,     OpSra,      rt, rs, No, rd,   ImmNone,  Sa};            // srav
      6'h08: return '{KindJumpReg, OpTransfer, rs, No, No, No,   ImmNone,  Rt | Rd | Sa};  // jr
      6'h09: return '{KindJumpReg, OpTransfer, rs, No, No, rd,   ImmNone,  Rt | Sa};       // jalr
      6'h0a: return '{KindAlu,     OpMovz,     rs, rt, rd, rd,   ImmNone,  Sa};
      6'h0b: return '{KindAlu,     OpMovn,     rs, rt, rd, rd,   ImmNone,  Sa};
      6'h0c: return '{KindSystem,  OpSyscall,  No, No, No, No,   ImmNone,  Rs | Rt | Rd | Sa};
      6'h0d: return '{KindAlu,     OpBreak,    No, No, No, No,   ImmNone,  Any};
      6'h10: return '{KindAlu,     OpMove,     Hi, No, No, rd,   ImmNone,  Rs | Rt | Sa};  // mfhi
      6'h11: return '{KindAlu,     OpMove,     rs, No, No, Hi,   ImmNone,  Rt | Rd | Sa};  // mthi
      6'h12: return '{KindAlu,     OpMove,     Lo, No, No, rd,   ImmNone,  Rs | Rt | Sa};  // mflo
      6'h13: return '{KindAlu,     OpMove,     rs, No, No, Lo,   ImmNone,  Rt | Rd | Sa};  // mtlo
      6'h18: return '{KindMul,     OpMult,     rs, rt, No, HiLo, ImmNone,  Rd | Sa};
      6'h19: return '{KindMul,     OpMultu,    rs, rt, No, HiLo, ImmNone,  Rd | Sa};
      6'h1a: return '{KindDiv,     OpDiv,      rs, rt, No, HiLo, ImmNone,  Rd | Sa};
      6'h1b: return '{KindDiv,     OpDivu,     rs, rt, No, HiLo, ImmNone,  Rd | Sa};
      6'h20: return '{KindAlu,     OpAdd,      rs, rt, No, rd,   ImmNone,  Sa};
      6'h21: return '{KindAlu,     OpAddu,     rs, rt, No, rd,   ImmNone,  Sa};
      6'h22: return '{KindAlu,     OpSub,      rs, rt, No, rd,   ImmNone,  Sa};
      6'h23: return '{KindAlu,     OpSubu,     rs, rt, No, rd,   ImmNone,  Sa};
      6'h24: return '{KindAlu,     OpAnd,      rs, rt, No, rd,   ImmNone,  Sa};
      6'h25: return '{KindAlu,     OpOr,       rs, rt, No, rd,   ImmNone,  Sa};
      6'h26: return '{KindAlu,     OpXor,      rs, rt, No, rd,   ImmNone,  Sa};
      6'h27: return '{KindAlu,     OpNor,      rs, rt, No, rd,   ImmNone,  Sa};
      6'h2a: return '{KindAlu,     OpSlt,      rs, rt, No, rd,   ImmNone,  Sa};
      6'h2b: return '{KindAlu,     OpSltu,     rs, rt, No, rd,   ImmNone,  Sa};
      6'h30: return '{KindAlu,     OpTge,      rs, rt, No, No,   ImmNone,  Rd | Sa};
      6'h31: return '{KindAlu,     OpTgeu,     rs, rt, No, No,   ImmNone,  Rd | Sa};
      6'h32: return '{KindAlu,     OpTlt,      rs, rt, No, No,   ImmNone,  Rd | Sa};
      6'h33: return '{KindAlu,     OpTltu,     rs, rt, No, No,   ImmNone,  Rd | Sa};
      6'h34: return '{KindAlu,     OpTeq,      rs, rt, No, No,   ImmNone,  Rd | Sa};
      6'h36: return '{KindAlu,     OpTne,      rs, rt, No, No,   ImmNone,  Rd | Sa};
      default: return Unknown;
    endcase
  endfunction

  function automatic row_t regimm();
    unique case (word_i[20:16])
      5'h00,                                                                        // bltz
      5'h01: return '{KindBranch, OpTransfer, rs, No, No, No, ImmNone,   Any};      // bgez
      5'h08: return '{KindAlu,    OpTge,      rs, No, No, No, ImmSigned, Any};
      5'h09: return '{KindAlu,    OpTgeu,     rs, No, No, No, ImmSigned, Any};
      5'h0a: return '{KindAlu,    OpTlt,      rs, No, No, No, ImmSigned, Any};
      5'h0b: return '{KindAlu,    OpTltu,     rs, No, No, No, ImmSigned, Any};
      5'h0c: return '{KindAlu,    OpTeq,      rs, No, No, No, ImmSigned, Any};
      5'h0e: return '{KindAlu,    OpTne,      rs, No, No, No, ImmSigned, Any};
      5'h10,                                                                        // bltzal
      5'h11: return '{KindBranch, OpTransfer, rs, No, No, Ra, ImmNone,   Any};      // bgezal
      default: return Unknown;
    endcase
  endfunction

  function automatic row_t special2();
    unique case (word_i[5:0])
      6'h00: return '{KindMul, OpMult,  rs, rt, HiLo, HiLo, ImmNone, Rd | Sa};  // madd
      6'h01: return '{KindMul, OpMultu, rs, rt, HiLo, HiLo, ImmNone, Rd | Sa};  // maddu
      6'h02: return '{KindMul, OpMult,  rs, rt, No,   rd,   ImmNone, Sa};       // mul
      6'h04: return '{KindMul, OpMsub,  rs, rt, HiLo, HiLo, ImmNone, Rd | Sa};
      6'h05: return '{KindMul, OpMsubu, rs, rt, HiLo, HiLo, ImmNone, Rd | Sa};
      6'h20: return '{KindAlu, OpClz,   rs, No, No,   rd,   ImmNone, Rt | Sa};
      6'h21: return '{KindAlu, OpClo,   rs, No, No,   rd,   ImmNone, Rt | Sa};
      default: return Unknown;
    endcase
  endfunction

  function automatic row_t cop0();
    if (word_i[25:0] == 26'h2000018) return '{KindSystem, OpEret, No, No, No, No, ImmNone, Any};
    unique case (word_i[25:21])
      5'h00: return '{KindAlu,    OpMfc0, No, No, No, rt, ImmNone, Sa | Funct};
      5'h04: return '{KindSystem, OpMtc0, rt, No, No, No, ImmNone, Sa | Funct};
      default: return Unknown;
    endcase
  endfunction

  // The .s and .d formats differ only in whether their registers are pairs.
  function automatic row_t arithmetic(logic double);
    operand_t fs = float(double, word_i[15:11]), ft = float(double, word_i[20:16]);
    operand_t fd = float(double, word_i[10:6]);
    operand_t fd1 = float(1'b0, word_i[10:6]), fd2 = float(1'b1, word_i[10:6]);
    operand_t cc = flag(word_i[20:18]), set_cc = flag(word_i[10:8]);
    op_e      on_cc = word_i[16] ? OpMovn : OpMovz;
    unique case (word_i[5:0])
      6'h00: return '{KindFadd, OpFadd,   fs, ft, No, fd,     ImmNone, Any};
      6'h01: return '{KindFadd, OpFsub,   fs, ft, No, fd,     ImmNone, Any};
      6'h02: return '{KindFmul, OpFmul,   fs, ft, No, fd,     ImmNone, Any};
      6'h03: return '{KindFdiv, OpFdiv,   fs, ft, No, fd,     ImmNone, Any};
      6'h04: return '{KindFdiv, OpFsqrt,  fs, No, No, fd,     ImmNone, Rt};
      6'h05: return '{KindAlu,  OpAbs,    fs, No, No, fd,     ImmNone, Rt};
      6'h06: return '{KindAlu,  OpMove,   fs, No, No, fd,     ImmNone, Rt};
      6'h07: return '{KindAlu,  OpNeg,    fs, No, No, fd,     ImmNone, Rt};
      6'h0c: return '{KindFadd, OpRound,  fs, No, No, fd1,    ImmNone, Rt};
      6'h0d: return '{KindFadd, OpTrunc,  fs, No, No, fd1,    ImmNone, Rt};
      6'h0e: return '{KindFadd, OpCeil,   fs, No, No, fd1,    ImmNone, Rt};
      6'h0f: return '{KindFadd, OpFloor,  fs, No, No, fd1,    ImmNone, Rt};
      6'h11: return '{KindAlu,  on_cc,    fs, cc, fd, fd,     ImmNone, Bit17};  // movf, movt
      6'h12: return '{KindAlu,  OpMovz,   fs, rt, fd, fd,     ImmNone, Any};
      6'h13: return '{KindAlu,  OpMovn,   fs, rt, fd, fd,     ImmNone, Any};
      6'h20: if (double) return '{KindFadd, OpResize, fs, No, No, fd1, ImmNone, Rt};   // cvt.s.d
      6'h21: if (!double) return '{KindFadd, OpResize, fs, No, No, fd2, ImmNone, Rt};  // cvt.d.s
      6'h24: return '{KindFadd, OpToWord, fs, No, No, fd1,    ImmNone, Rt};
      6'h32: return '{KindFadd, OpFeq,    fs, ft, No, set_cc, ImmNone, Bits7To6};
      6'h3c: return '{KindFadd, OpFlt,    fs, ft, No, set_cc, ImmNone, Bits7To6};
      6'h3e: return '{KindFadd, OpFle,    fs, ft, No, set_cc, ImmNone, Bits7To6};
      default: ;
    endcase
    return Unknown;
  endfunction

  function automatic row_t cop1();
    operand_t fs = float(1'b0, word_i[15:11]), fd = float(word_i[0], word_i[10:6]);
    operand_t cc = flag(word_i[20:18]);
    unique case (word_i[25:21])
      5'h00: return '{KindAlu,    OpMove,     fs, No, No, rt, ImmNone, Sa | Funct};  // mfc1
      5'h04: return '{KindAlu,    OpMove,     rt, No, No, fs, ImmNone, Sa | Funct};  // mtc1
      5'h08: return '{KindBranch, OpTransfer, cc, No, No, No, ImmNone, Bit17};       // bc1f, bc1t
      5'h10, 5'h11: return arithmetic(word_i[21]);
      5'h14: if (word_i[5:1] == 5'h10) return '{KindFadd, OpFromWord, fs, No, No, fd, ImmNone, Rt};
      default: ;
    endcase
    return Unknown;
  endfunction

  function automatic row_t primary();
    operand_t ft = float(word_i[28], word_i[20:16]);  // a pair in ldc1 and sdc1
    unique case (word_i[31:26])
      6'h00: return special();
      6'h01: return regimm();
      6'h02: return '{KindJump,   OpTransfer, No, No, No, No, ImmNone,     Any};  // j
      6'h03: return '{KindJump,   OpTransfer, No, No, No, Ra, ImmNone,     Any};  // jal
      6'h04,                                                                      // beq
      6'h05: return '{KindBranch, OpTransfer, rs, rt, No, No, ImmNone,     Any};  // bne
      6'h06,                                                                      // blez
      6'h07: return '{KindBranch, OpTransfer, rs, No, No, No, ImmNone,     Rt};   // bgtz
      6'h08: return '{KindAlu,    OpAdd,      rs, No, No, rt, ImmSigned,   Any};
      6'h09: return '{KindAlu,    OpAddu,     rs, No, No, rt, ImmSigned,   Any};
      6'h0a: return '{KindAlu,    OpSlt,      rs, No, No, rt, ImmSigned,   Any};
      6'h0b: return '{KindAlu,    OpSltu,     rs, No, No, rt, ImmSigned,   Any};
      6'h0c: return '{KindAlu,    OpAnd,      rs, No, No, rt, ImmUnsigned, Any};
      6'h0d: return '{KindAlu,    OpOr,       rs, No, No, rt, ImmUnsigned, Any};
      6'h0e: return '{KindAlu,    OpXor,      rs, No, No, rt, ImmUnsigned, Any};
      6'h0f: return '{KindAlu,    OpLui,      No, No, No, rt, ImmUnsigned, Rs};
      6'h10: return cop0();
      6'h11: return cop1();
      6'h1c: return special2();
      6'h20: return '{KindLoad,   OpByte,     rs, No, No, rt, ImmSigned,   Any};
      6'h21: return '{KindLoad,   OpHalf,     rs, No, No, rt, ImmSigned,   Any};
      6'h22: return '{KindLoad,   OpLeft,     rs, rt, No, rt, ImmSigned,   Any};
      6'h23,                                                                      // lw
      6'h30: return '{KindLoad,   OpWord,     rs, No, No, rt, ImmSigned,   Any};  // ll
      6'h24: return '{KindLoad,   OpByteu,    rs, No, No, rt, ImmSigned,   Any};
      6'h25: return '{KindLoad,   OpHalfu,    rs, No, No, rt, ImmSigned,   Any};
      6'h26: return '{KindLoad,   OpRight,    rs, rt, No, rt, ImmSigned,   Any};
      6'h28: return '{KindStore,  OpByte,     rs, rt, No, No, ImmSigned,   Any};
      6'h29: return '{KindStore,  OpHalf,     rs, rt, No, No, ImmSigned,   Any};
      6'h2a: return '{KindStore,  OpLeft,     rs, rt, No, No, ImmSigned,   Any};
      6'h2b: return '{KindStore,  OpWord,     rs, rt, No, No, ImmSigned,   Any};
      6'h2e: return '{KindStore,  OpRight,    rs, rt, No, No, ImmSigned,   Any};
      6'h31: return '{KindLoad,   OpWord,     rs, No, No, ft, ImmSigned,   Any};  // lwc1
      6'h35: return '{KindLoad,   OpDouble,   rs, No, No, ft, ImmSigned,   Any};  // ldc1
      6'h38: return '{KindStore,  OpWord,     rs, rt, No, rt, ImmSigned,   Any};  // sc
      6'h39: return '{KindStore,  OpWord,     rs, ft, No, No, ImmSigned,   Any};  // swc1
      6'h3d: return '{KindStore,  OpDouble,   rs, ft, No, No, ImmSigned,   Any};  // sdc1
      default: return Unknown;
    endcase
  endfunction

  function automatic logic odd_pair(operand_t operand);
    return operand.pair && (operand.num & 7'd1) != '0;
  endfunction

  always_comb begin
    row_t    row;
    fields_t nonzero;
    dest_t   dest;
    row = primary();
    nonzero = {
      |word_i[7:6], word_i[17], |word_i[5:0],
      |word_i[10:6], |word_i[15:11], |word_i[20:16], |word_i[25:21]
    };
    reserved_o = (row.kind == Unknown.kind && row.op == Unknown.op) || (row.zero & nonzero) != '0 ||
        odd_pair(row.a) || odd_pair(row.b) || odd_pair(row.dest);

    dest = NoDest;
    if (row.dest.pair) dest.pair = row.dest.num;
    else if (row.dest != No) dest.word = row.dest.num;
    if (row.kind == KindMul) dest.pair = RegLo;  // `mul` overwrites HI and LO as well

    control_o = reserved_o ? Nop : '{
        kind: row.kind, op: row.op, imm: row.imm, a: row.a, b: row.b, c: row.c, dest: dest,
        loads: is_access(row.kind), spare: '0
    };
  end

endmodule
