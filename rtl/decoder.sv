// Turns a machine word into control signals. A word that is no instruction decodes as a nop.
module decoder
  import mipsoc_pkg::*;
(
  input  word_t         word_i,
  input  branch_stage_e branch_stage_i,
  input  logic          load_store_bypass_i,
  output control_t      control_o,
  output logic          reserved_o
);

  // The bits of a word that an instruction does not use, and which must then be zero.
  typedef logic [25:0] bits_t;
  localparam bits_t Rs = 26'h1f << 21, Rt = 26'h1f << 16, Rd = 26'h1f << 11, Sa = 26'h1f << 6;
  localparam bits_t Funct = 26'h3f, Bit17 = 26'h1 << 17, Bits7To6 = 26'h3 << 6;
  localparam bits_t Bit6 = 26'h1 << 6, Bit21 = 26'h1 << 21, Hint = 26'h1 << 10;
  localparam bits_t All = Rs | Rt | Rd | Sa, ButRs = All & ~Rs, ButRd = All & ~Rd, Any = '0;

  localparam operand_t No = '{1'b0, RegZero}, Ra = '{1'b0, RegRa};
  localparam operand_t Lo = '{1'b0, RegLo}, Hi = '{1'b0, RegHi}, HiLo = '{1'b1, RegLo};
  localparam operand_t UserLocal = '{1'b0, RegUserLocal};

  function automatic logic odd_pair(operand_t operand);
    return operand.pair && (operand.num & 7'd1) != '0;
  endfunction

  // One row of the tables below. `a`, `b` and `c` are the registers that it reads.
  function automatic void row(kind_e kind, op_e op, operand_t a, operand_t b, operand_t c,
                              operand_t dest, imm_e imm, bits_t zero);
    reserved_o = (word_i[25:0] & zero) != '0 || odd_pair(a) || odd_pair(b) || odd_pair(c) ||
        odd_pair(dest);
    control_o = '{
        kind: kind, op: op, a: a, b: b, c: c, imm: imm,
        // Every multiplication writes HI and LO, even `mul`.
        dest: '{
            word: dest.pair || dest == No ? RegNone : dest.num,
            pair: kind == KindMul ? RegLo : dest.pair ? dest.num : RegNone
        },
        resolved_in: (kind & TransferKinds) == '0 ? NoBranch :
                     kind == KindJump ? BranchInId : branch_stage_i,
        late_store_data: kind == KindStore && load_store_bypass_i,
        loads: (kind & AccessKinds) != '0
    };
  endfunction

  function automatic operand_t float(logic pair, logic [4:0] number);
    return '{pair, {2'b01, number}};
  endfunction

  function automatic operand_t flag(logic [2:0] number);
    return '{1'b0, RegFlag0 + 7'(number)};
  endfunction

  operand_t rs, rt, rd, ft1, ft2;
  assign rs  = {3'b000, word_i[25:21]};
  assign rt  = {3'b000, word_i[20:16]};
  assign rd  = {3'b000, word_i[15:11]};
  assign ft1 = {3'b001, word_i[20:16]};
  assign ft2 = {3'b101, word_i[20:16]};  // a pair

  function automatic void special();
    operand_t cc = flag(word_i[20:18]);
    op_e      on_cc = word_i[16] ? OpMovn : OpMovz;
    op_e      srl = word_i[21] ? OpRotr : OpSrl, srlv = word_i[6] ? OpRotr : OpSrl;
    unique case (word_i[5:0])
      6'h00: row(KindAlu,     OpSll,      rt, No, No, rd,   ImmShamt, Rs);          // sll
      6'h01: row(KindAlu,     on_cc,      rs, cc, rd, rd,   ImmNone,  Sa | Bit17);  // movf, movt
      6'h02: row(KindAlu,     srl,        rt, No, No, rd,   ImmShamt, Rs ^ Bit21);  // srl, rotr
      6'h03: row(KindAlu,     OpSra,      rt, No, No, rd,   ImmShamt, Rs);          // sra
      6'h04: row(KindAlu,     OpSll,      rt, rs, No, rd,   ImmNone,  Sa);          // sllv
      6'h06: row(KindAlu,     srlv,       rt, rs, No, rd,   ImmNone,  Sa ^ Bit6);   // srlv, rotrv
      6'h07: row(KindAlu,     OpSra,      rt, rs, No, rd,   ImmNone,  Sa);          // srav
      6'h08: row(KindJumpReg, OpTransfer, rs, No, No, No,   ImmNone,  ButRs ^ Hint);    // jr
      6'h09: row(KindJumpReg, OpTransfer, rs, No, No, rd,   ImmNone,  Rt | Sa ^ Hint);  // jalr
      6'h0a: row(KindAlu,     OpMovz,     rs, rt, rd, rd,   ImmNone,  Sa);          // movz
      6'h0b: row(KindAlu,     OpMovn,     rs, rt, rd, rd,   ImmNone,  Sa);          // movn
      6'h0c: row(KindSystem,  OpSyscall,  No, No, No, No,   ImmNone,  Any);         // syscall
      6'h0d: row(KindAlu,     OpBreak,    No, No, No, No,   ImmNone,  Any);         // break
      6'h0f: row(KindAlu,     OpMove,     No, No, No, No,   ImmNone,  All ^ Sa);    // sync
      6'h10: row(KindAlu,     OpMove,     Hi, No, No, rd,   ImmNone,  ButRd);       // mfhi
      6'h11: row(KindAlu,     OpMove,     rs, No, No, Hi,   ImmNone,  ButRs);       // mthi
      6'h12: row(KindAlu,     OpMove,     Lo, No, No, rd,   ImmNone,  ButRd);       // mflo
      6'h13: row(KindAlu,     OpMove,     rs, No, No, Lo,   ImmNone,  ButRs);       // mtlo
      6'h18: row(KindMul,     OpMult,     rs, rt, No, HiLo, ImmNone,  Rd | Sa);     // mult
      6'h19: row(KindMul,     OpMultu,    rs, rt, No, HiLo, ImmNone,  Rd | Sa);     // multu
      6'h1a: row(KindDiv,     OpDiv,      rs, rt, No, HiLo, ImmNone,  Rd | Sa);     // div
      6'h1b: row(KindDiv,     OpDivu,     rs, rt, No, HiLo, ImmNone,  Rd | Sa);     // divu
      6'h20: row(KindAlu,     OpAdd,      rs, rt, No, rd,   ImmNone,  Sa);          // add
      6'h21: row(KindAlu,     OpAddu,     rs, rt, No, rd,   ImmNone,  Sa);          // addu
      6'h22: row(KindAlu,     OpSub,      rs, rt, No, rd,   ImmNone,  Sa);          // sub
      6'h23: row(KindAlu,     OpSubu,     rs, rt, No, rd,   ImmNone,  Sa);          // subu
      6'h24: row(KindAlu,     OpAnd,      rs, rt, No, rd,   ImmNone,  Sa);          // and
      6'h25: row(KindAlu,     OpOr,       rs, rt, No, rd,   ImmNone,  Sa);          // or
      6'h26: row(KindAlu,     OpXor,      rs, rt, No, rd,   ImmNone,  Sa);          // xor
      6'h27: row(KindAlu,     OpNor,      rs, rt, No, rd,   ImmNone,  Sa);          // nor
      6'h2a: row(KindAlu,     OpSlt,      rs, rt, No, rd,   ImmNone,  Sa);          // slt
      6'h2b: row(KindAlu,     OpSltu,     rs, rt, No, rd,   ImmNone,  Sa);          // sltu
      6'h30: row(KindAlu,     OpTge,      rs, rt, No, No,   ImmNone,  Any);         // tge
      6'h31: row(KindAlu,     OpTgeu,     rs, rt, No, No,   ImmNone,  Any);         // tgeu
      6'h32: row(KindAlu,     OpTlt,      rs, rt, No, No,   ImmNone,  Any);         // tlt
      6'h33: row(KindAlu,     OpTltu,     rs, rt, No, No,   ImmNone,  Any);         // tltu
      6'h34: row(KindAlu,     OpTeq,      rs, rt, No, No,   ImmNone,  Any);         // teq
      6'h36: row(KindAlu,     OpTne,      rs, rt, No, No,   ImmNone,  Any);         // tne
      default: ;
    endcase
  endfunction

  function automatic void regimm();
    unique case (word_i[20:16])
      5'h00, 5'h02, 5'h03,                                                 // bltz, bltzl, bgezl
      5'h01: row(KindBranch, OpTransfer, rs, No, No, No, ImmNone,   Any);  // bgez
      5'h08: row(KindAlu,    OpTge,      rs, No, No, No, ImmSigned, Any);  // tgei
      5'h09: row(KindAlu,    OpTgeu,     rs, No, No, No, ImmSigned, Any);  // tgeiu
      5'h0a: row(KindAlu,    OpTlt,      rs, No, No, No, ImmSigned, Any);  // tlti
      5'h0b: row(KindAlu,    OpTltu,     rs, No, No, No, ImmSigned, Any);  // tltiu
      5'h0c: row(KindAlu,    OpTeq,      rs, No, No, No, ImmSigned, Any);  // teqi
      5'h0e: row(KindAlu,    OpTne,      rs, No, No, No, ImmSigned, Any);  // tnei
      5'h10, 5'h12, 5'h13,                                                 // bltzal, bltzall, bgezall
      5'h11: row(KindBranch, OpTransfer, rs, No, No, Ra, ImmNone,   Any);  // bgezal
      5'h1f: row(KindAlu,    OpMove,     No, No, No, No, ImmNone,   Any);  // synci
      default: ;
    endcase
  endfunction

  function automatic void special2();
    unique case (word_i[5:0])
      6'h00: row(KindMul, OpMult,  rs, rt, HiLo, HiLo, ImmNone, Rd | Sa);  // madd
      6'h01: row(KindMul, OpMultu, rs, rt, HiLo, HiLo, ImmNone, Rd | Sa);  // maddu
      6'h02: row(KindMul, OpMult,  rs, rt, No,   rd,   ImmNone, Sa);       // mul
      6'h04: row(KindMul, OpMsub,  rs, rt, HiLo, HiLo, ImmNone, Rd | Sa);  // msub
      6'h05: row(KindMul, OpMsubu, rs, rt, HiLo, HiLo, ImmNone, Rd | Sa);  // msubu
      6'h20: row(KindAlu, OpClz,   rs, No, No,   rd,   ImmNone, Sa);       // clz
      6'h21: row(KindAlu, OpClo,   rs, No, No,   rd,   ImmNone, Sa);       // clo
      default: ;
    endcase
  endfunction

  function automatic void special3();
    unique casez (word_i[10:0])
      11'b?????_000000: row(KindAlu, OpExt,  rs, No, No, rt, ImmNone, Any);  // ext
      11'b?????_000100: row(KindAlu, OpIns,  rs, rt, No, rt, ImmNone, Any);  // ins
      11'h0a0:          row(KindAlu, OpWsbh, rt, No, No, rd, ImmNone, Rs);   // wsbh
      11'h420:          row(KindAlu, OpSeb,  rt, No, No, rd, ImmNone, Rs);   // seb
      11'h620:          row(KindAlu, OpSeh,  rt, No, No, rd, ImmNone, Rs);   // seh
      11'h03b: if (rd == 8'd29) row(KindAlu, OpMove, UserLocal, No, No, rt, ImmNone, Rs);  // rdhwr
      default: ;
    endcase
  endfunction

  function automatic void cop0();
    unique case (word_i[25:21])
      5'h00: row(KindAlu,    OpMfc0, No, No, No, rt, ImmNone, Sa | Funct);  // mfc0
      5'h04: row(KindSystem, OpMtc0, rt, No, No, No, ImmNone, Sa | Funct);  // mtc0
      5'h10: if (word_i[20:0] == 21'h18) row(KindSystem, OpEret, No, No, No, No, ImmNone, Any);
      default: ;
    endcase
  endfunction

  // The .s and .d formats differ only in whether their registers are pairs.
  function automatic void arithmetic(logic double);
    operand_t fs = float(double, word_i[15:11]), ft = float(double, word_i[20:16]);
    operand_t fd = float(double, word_i[10:6]);
    operand_t fd1 = float(1'b0, word_i[10:6]), fd2 = float(1'b1, word_i[10:6]);
    operand_t cc = flag(word_i[20:18]), set_cc = flag(word_i[10:8]);
    op_e      on_cc = word_i[16] ? OpMovn : OpMovz;
    unique casez (word_i[5:0])
      6'h00: row(KindFadd, OpFadd,   fs, ft, No, fd,     ImmNone, Any);       // add
      6'h01: row(KindFadd, OpFsub,   fs, ft, No, fd,     ImmNone, Any);       // sub
      6'h02: row(KindFmul, OpFmul,   fs, ft, No, fd,     ImmNone, Any);       // mul
      6'h03: row(KindFdiv, OpFdiv,   fs, ft, No, fd,     ImmNone, Any);       // div
      6'h04: row(KindFdiv, OpFsqrt,  fs, No, No, fd,     ImmNone, Rt);        // sqrt
      6'h05: row(KindAlu,  OpAbs,    fs, No, No, fd,     ImmNone, Rt);        // abs
      6'h06: row(KindAlu,  OpMove,   fs, No, No, fd,     ImmNone, Rt);        // mov
      6'h07: row(KindAlu,  OpNeg,    fs, No, No, fd,     ImmNone, Rt);        // neg
      6'h0c: row(KindFadd, OpRound,  fs, No, No, fd1,    ImmNone, Rt);        // round.w
      6'h0d: row(KindFadd, OpTrunc,  fs, No, No, fd1,    ImmNone, Rt);        // trunc.w
      6'h0e: row(KindFadd, OpCeil,   fs, No, No, fd1,    ImmNone, Rt);        // ceil.w
      6'h0f: row(KindFadd, OpFloor,  fs, No, No, fd1,    ImmNone, Rt);        // floor.w
      6'h11: row(KindAlu,  on_cc,    fs, cc, fd, fd,     ImmNone, Bit17);     // movf, movt
      6'h12: row(KindAlu,  OpMovz,   fs, rt, fd, fd,     ImmNone, Any);       // movz
      6'h13: row(KindAlu,  OpMovn,   fs, rt, fd, fd,     ImmNone, Any);       // movn
      6'h15: row(KindFdiv, OpRecip,  fs, No, No, fd,     ImmNone, Rt);        // recip
      6'h16: row(KindFdiv, OpRsqrt,  fs, No, No, fd,     ImmNone, Rt);        // rsqrt
      6'h20: if (double) row(KindFadd, OpResize, fs, No, No, fd1, ImmNone, Rt);   // cvt.s.d
      6'h21: if (!double) row(KindFadd, OpResize, fs, No, No, fd2, ImmNone, Rt);  // cvt.d.s
      6'h24: row(KindFadd, OpToWord, fs, No, No, fd1,    ImmNone, Rt);        // cvt.w
      6'b11????: row(KindFadd, OpCompare, fs, ft, No, set_cc, ImmNone, Bits7To6);  // c.cond
      default: ;
    endcase
  endfunction

  function automatic void cop1();
    operand_t fs = float(1'b0, word_i[15:11]), fd = float(word_i[0], word_i[10:6]);
    operand_t cc = flag(word_i[20:18]), high = float(1'b0, word_i[15:11] | 5'd1);
    bits_t    low = Sa | Funct;
    unique case (word_i[25:21])
      5'h00: row(KindAlu,    OpMove,     fs,   No, No, rt,   ImmNone, low);  // mfc1
      5'h03: row(KindAlu,    OpMove,     high, No, No, rt,   ImmNone, low);  // mfhc1
      5'h04: row(KindAlu,    OpMove,     rt,   No, No, fs,   ImmNone, low);  // mtc1
      5'h07: row(KindAlu,    OpMove,     rt,   No, No, high, ImmNone, low);  // mthc1
      5'h08: row(KindBranch, OpTransfer, cc,   No, No, No,   ImmNone, Any);  // bc1f, bc1t, likely too
      5'h02: if (rd == 8'd31) row(KindAlu,    OpCfc1, No, No, No, rt, ImmNone, low);  // cfc1
      5'h06: if (rd == 8'd31) row(KindSystem, OpCtc1, rt, No, No, No, ImmNone, low);  // ctc1
      5'h10, 5'h11: arithmetic(word_i[21]);
      5'h14: if (word_i[5:1] == 5'h10) row(KindFadd, OpFromWord, fs, No, No, fd, ImmNone, Rt);
      default: ;
    endcase
  endfunction

  // Operand C is the index of a load or store, and the addend of madd, msub, nmadd and nmsub.
  function automatic void cop1x();
    operand_t fr = float(word_i[0], word_i[25:21]), ft = float(word_i[0], word_i[20:16]);
    operand_t fs = float(word_i[0], word_i[15:11]), fd = float(word_i[0], word_i[10:6]);
    op_e      size = word_i[0] ? OpDouble : OpWord;
    unique casez (word_i[5:0])
      6'b00000?: row(KindLoad,  size,    rs, No, rt, fd, ImmSigned, Rd);   // lwxc1, ldxc1
      6'b00100?: row(KindStore, size,    rs, fs, rt, No, ImmSigned, Sa);   // swxc1, sdxc1
      6'b001111: row(KindAlu,   OpMove,  No, No, No, No, ImmNone,   Sa);   // prefx
      6'b1??00?: row(KindFmul,  OpFmadd, fs, ft, fr, fd, ImmNone,   Any);
      default: ;
    endcase
  endfunction

  function automatic void primary();
    unique case (word_i[31:26])
      6'h00: special();
      6'h01: regimm();
      6'h02: row(KindJump,   OpTransfer, No, No,  No, No,  ImmNone,     Any);  // j
      6'h03: row(KindJump,   OpTransfer, No, No,  No, Ra,  ImmNone,     Any);  // jal
      6'h04, 6'h14, 6'h15,                                                     // beq, beql, bnel
      6'h05: row(KindBranch, OpTransfer, rs, rt,  No, No,  ImmNone,     Any);  // bne
      6'h06, 6'h16, 6'h17,                                                     // blez, blezl, bgtzl
      6'h07: row(KindBranch, OpTransfer, rs, No,  No, No,  ImmNone,     Rt);   // bgtz
      6'h08: row(KindAlu,    OpAdd,      rs, No,  No, rt,  ImmSigned,   Any);  // addi
      6'h09: row(KindAlu,    OpAddu,     rs, No,  No, rt,  ImmSigned,   Any);  // addiu
      6'h0a: row(KindAlu,    OpSlt,      rs, No,  No, rt,  ImmSigned,   Any);  // slti
      6'h0b: row(KindAlu,    OpSltu,     rs, No,  No, rt,  ImmSigned,   Any);  // sltiu
      6'h0c: row(KindAlu,    OpAnd,      rs, No,  No, rt,  ImmUnsigned, Any);  // andi
      6'h0d: row(KindAlu,    OpOr,       rs, No,  No, rt,  ImmUnsigned, Any);  // ori
      6'h0e: row(KindAlu,    OpXor,      rs, No,  No, rt,  ImmUnsigned, Any);  // xori
      6'h0f: row(KindAlu,    OpLui,      No, No,  No, rt,  ImmUnsigned, Rs);   // lui
      6'h10: cop0();
      6'h11: cop1();
      6'h13: cop1x();
      6'h1c: special2();
      6'h1f: special3();
      6'h20: row(KindLoad,   OpByte,     rs, No,  No, rt,  ImmSigned,   Any);  // lb
      6'h21: row(KindLoad,   OpHalf,     rs, No,  No, rt,  ImmSigned,   Any);  // lh
      6'h22: row(KindLoad,   OpLeft,     rs, rt,  No, rt,  ImmSigned,   Any);  // lwl
      6'h23,                                                                   // lw
      6'h30: row(KindLoad,   OpWord,     rs, No,  No, rt,  ImmSigned,   Any);  // ll
      6'h24: row(KindLoad,   OpByteu,    rs, No,  No, rt,  ImmSigned,   Any);  // lbu
      6'h25: row(KindLoad,   OpHalfu,    rs, No,  No, rt,  ImmSigned,   Any);  // lhu
      6'h26: row(KindLoad,   OpRight,    rs, rt,  No, rt,  ImmSigned,   Any);  // lwr
      6'h28: row(KindStore,  OpByte,     rs, rt,  No, No,  ImmSigned,   Any);  // sb
      6'h29: row(KindStore,  OpHalf,     rs, rt,  No, No,  ImmSigned,   Any);  // sh
      6'h2a: row(KindStore,  OpLeft,     rs, rt,  No, No,  ImmSigned,   Any);  // swl
      6'h2b: row(KindStore,  OpWord,     rs, rt,  No, No,  ImmSigned,   Any);  // sw
      6'h2e: row(KindStore,  OpRight,    rs, rt,  No, No,  ImmSigned,   Any);  // swr
      6'h31: row(KindLoad,   OpWord,     rs, No,  No, ft1, ImmSigned,   Any);  // lwc1
      6'h33: row(KindAlu,    OpMove,     No, No,  No, No,  ImmNone,     Any);  // pref
      6'h35: row(KindLoad,   OpDouble,   rs, No,  No, ft2, ImmSigned,   Any);  // ldc1
      6'h38: row(KindStore,  OpWord,     rs, rt,  No, rt,  ImmSigned,   Any);  // sc
      6'h39: row(KindStore,  OpWord,     rs, ft1, No, No,  ImmSigned,   Any);  // swc1
      6'h3d: row(KindStore,  OpDouble,   rs, ft2, No, No,  ImmSigned,   Any);  // sdc1
      default: ;
    endcase
  endfunction

  function automatic void decode();
    control_o  = Nop;
    reserved_o = 1'b1;
    primary();
    if (reserved_o) control_o = Nop;
  endfunction

  // Only a call: lint takes a block and the functions that it calls for two drivers.
  always_comb decode();

endmodule
