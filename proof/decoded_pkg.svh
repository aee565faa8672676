// All that the pipeline's proof knows of the decoder. decoder_proof.sv shows it of the real one.
package decoded_pkg;
  import mipsoc_pkg::*;

  function automatic logic is_pair(reg_t r);
    return r >= 7'd32 && r <= RegLo && !r[0];
  endfunction

  function automatic logic is_operand(operand_t operand);
    return operand.pair ? is_pair(operand.num) : operand.num <= RegUserLocal;
  endfunction

  function automatic logic is_dest(dest_t dest);
    if (dest.word == RegNone) return dest.pair == RegNone || is_pair(dest.pair);
    if (dest.pair == RegNone) return dest.word != RegZero && dest.word <= RegUserLocal;
    return dest.word != RegZero && dest.word <= RegRa && dest.pair == RegLo;
  endfunction

  function automatic logic does_nothing(control_t control);
    return control.kind == KindAlu && {control.a, control.b, control.c} == '0;
  endfunction

  // But for `loads`, this holds of an interrupted instruction too.
  function automatic logic is_control(control_t c, logic [5:0] opcode, branch_stage_e branch_stage,
                                      logic load_store_bypass);
    return c.kind != '0 && (c.kind & (c.kind - 12'd1)) == '0 &&
        is_operand(c.a) && is_operand(c.b) && is_operand(c.c) && is_dest(c.dest) &&
        (c.kind == KindSystem) == (c.op inside {OpSyscall, OpMtc0, OpCtc1, OpEret}) &&
        (c.kind != KindSystem || c.dest == NoDest) &&
        (c.op != OpSyscall || {c.a, c.b, c.c} == '0) &&
        (!c.late_store_data || (c.kind == KindStore && load_store_bypass)) &&
        (!is(c.kind, TransferKinds) ? c.resolved_in == NoBranch :
             c.resolved_in == (c.kind == KindJump ? BranchInId : branch_stage) &&
             (c.kind == KindJump) == (opcode inside {6'h02, 6'h03}) &&
             (c.kind == KindJumpReg) == (opcode == '0) && !c.a.pair && !c.b.pair && c.c == '0);
  endfunction

  function automatic logic decodes(word_t word, kind_e predecoded, control_t c, logic reserved,
                                   branch_stage_e branch_stage, logic load_store_bypass);
    return is_control(c, word[31:26], branch_stage, load_store_bypass) &&
        // No one instruction writes both a store's data and its index.
        (c.kind != KindStore || c.c == '0 || (c.c <= 8'(RegRa) && c.b.num[6:5] == 2'b01)) &&
        c.loads == is(c.kind, AccessKinds) &&
        predecoded == (is(c.kind, TransferKinds) ? c.kind : KindAlu) &&
        (!(reserved || word == '0) || (does_nothing(c) && c.dest == NoDest)) &&
        !(reserved && word == '0);
  endfunction

endpackage
