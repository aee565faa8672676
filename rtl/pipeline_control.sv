// Owns the PC, and decides in each cycle which stages wait and which are flushed. The oldest
// instruction has the first word: an exception in WB, then a branch in MEM or EX, then ID, then IF.
module pipeline_control
  import mipsoc_pkg::*, pipeline_pkg::*;
(
  input  logic          clk_i,
  input  logic          rst_ni,
  input  logic          step_i,
  input  word_t         entry_i,
  input  word_t         handler_i,
  input  logic          delay_slot_i,
  input  branch_stage_e branch_stage_i,

  // The instructions, as they leave their stages.
  input  logic          units_outlast_i,   // an operation that is older than WB's goes on
  input  logic          exception_i,
  input  slot_t         wb_i,
  input  word_t         epc_i,
  input  ex_mem_t       mem_i,
  input  ex_mem_t       ex_i,
  input  logic          ex_busy_i,
  input  id_ex_t        id_i,
  input  hazard_e       id_hazard_i,
  input  logic          id_is_transfer_i,  // even if it is interrupted
  input  if_id_t        if_i,
  input  logic          if_starved_i,

  output word_t         pc_o,
  output word_t         next_pc_o,
  output stall_e        stopped_o,  // why IF is fetching nothing
  output culprit_t      stopper_o,
  output hazard_e       stall_o,
  output held_t         held_o,
  output flush_t        flush_o,
  output culprit_t      flusher_o,
  output delay_slot_t   slots_o,
  output lesson_t       late_lesson_o,
  output lesson_t       early_lesson_o
);

  logic unused_fields;
  assign unused_fields = ^{wb_i, mem_i, ex_i, id_i, if_i};

  function automatic lesson_t lesson(kind_e kind, word_t word, word_t pc, reading_t reading,
                                     logic taken, word_t target);
    return '{
        valid: 1'b1, pc: pc, target: target, reading: reading, conditional: kind == KindBranch,
        taken: taken && kind != KindJumpReg, returns: is_return(word),
        calls: kind == KindJump ? word[26] : kind == KindJumpReg && word[0]
    };
  endfunction

  stall_e   stopped_d;
  culprit_t stopper_d;
  logic     redirected;
  logic     awaits_units_q;  // fetch has stopped for an exception, and older operations go on

  // A branch-likely that is not taken has none.
  function automatic logic has_slot(word_t word, logic taken);
    return delay_slot_i && (taken || !is_likely(word));
  endfunction

  // A branch, jr or jalr is resolved in EX or MEM. A wrong guess removes all behind it but its
  // delay slot. If no instruction stands in the slot, the program has run off its text.
  function automatic void resolve_late(logic in_mem, word_t word, logic taken, logic wrong,
                                       word_t successor);
    logic slot = has_slot(word, taken);
    logic slot_in_ex = slot && in_mem && ex_i.slot.status.valid;
    logic slot_in_id = slot && !slot_in_ex && id_i.slot.status.valid;
    slots_o.taken_ex = slot_in_ex && taken;
    slots_o.taken_id = slot_in_id && taken;
    redirected       = wrong && (!slot || slot_in_ex || slot_in_id);
    if (redirected) next_pc_o = successor;
    // A syscall in the slot has emptied the pipeline, and fetch resumes when it is served.
    if (redirected && !(slot_in_ex && ex_i.slot.control.kind == KindSystem)) begin
      stopped_d        = StallNone;
      flush_o.if_stage = StallControl;
      if (!slot_in_id) flush_o.id_stage = StallControl;
      if (!slot && in_mem) flush_o.ex_stage = StallControl;
    end
  endfunction

  // IF's instruction moves on, and the next one comes from where a guess says.
  function automatic void follow(guess_e guess, word_t target);
    if (if_i.slot.status.valid && !redirected) begin
      if (if_starved_i) begin
        stall_o         = HazardFetch;
        held_o.if_stage = 1'b1;
      end else if (guess == GuessNotTaken) begin
        next_pc_o = pc_o + 32'd4;
      end else if (guess == GuessTaken) begin
        next_pc_o = target;
      end else begin
        stopped_d = StallControl;
        stopper_d = delay_slot_i ? {id_i.slot.label.id, id_i.slot.pc} : {if_i.slot.label.id, pc_o};
      end
    end
  endfunction

  // A branch or jump leaves ID. A guess takes effect behind it or, if it has one, behind its slot.
  function automatic void transfer_leaves_id();
    logic resolves = id_i.slot.control.resolved_in == BranchInId;
    if (resolves) begin
      early_lesson_o = lesson(id_i.slot.control.kind, id_i.slot.word, id_i.slot.pc,
                              id_i.slot.label.reading, id_i.slot.status.taken, id_i.successor);
    end
    if (has_slot(id_i.slot.word, !resolves || id_i.slot.status.taken)) begin
      slots_o.any_if   = 1'b1;
      slots_o.taken_if = resolves && id_i.slot.status.taken;
      follow(resolves ? GuessTaken : id_i.slot.status.guess, id_i.successor);
    end else if (resolves && id_i.slot.status.wrong) begin
      flush_o.if_stage = StallControl;
      flusher_o        = {id_i.slot.label.id, id_i.slot.pc};
      stopped_d        = StallNone;
      next_pc_o        = id_i.successor;
    end else begin
      follow(if_i.slot.status.guess, if_i.guessed_target);
    end
  endfunction

  function automatic void stall(hazard_e hazard);
    stall_o         = hazard;
    held_o.if_stage = flush_o.if_stage == StallNone;
    held_o.id_stage = flush_o.id_stage == StallNone;
    held_o.ex_stage = hazard == HazardBusy;
  endfunction

  function automatic void steer();
    next_pc_o      = pc_o;
    stopped_d      = stopped_o;
    stopper_d      = stopper_o;
    stall_o        = HazardNone;
    held_o         = '0;
    flush_o        = '{default: StallNone};
    flusher_o      = '0;
    slots_o        = '0;
    late_lesson_o  = '0;
    early_lesson_o = '0;
    redirected     = 1'b0;

    // Of two taken branches in a row the first wins, so one in a taken slot is never resolved.
    if (exception_i) begin
      flush_o   = '{default: StallTrap};
      flusher_o = {wb_i.label.id, wb_i.pc};
      next_pc_o = handler_i;
      stopped_d = units_outlast_i ? StallTrap : StallNone;
      stopper_d = flusher_o;
    end else if (awaits_units_q) begin
      if (!units_outlast_i) stopped_d = StallNone;
    end else if (wb_i.control.kind == KindSystem) begin  // the pipeline is empty behind it
      if (wb_i.control.op == OpEret) next_pc_o = epc_i;
      stopped_d = StallNone;
    end else if (branch_stage_i == BranchInMem && mem_i.slot.control.resolved_in == BranchInMem &&
                 !mem_i.slot.status.in_taken_slot) begin
      resolve_late(1'b1, mem_i.slot.word, mem_i.slot.status.taken, mem_i.slot.status.wrong,
                   mem_i.result[63:32]);
      flusher_o     = {mem_i.slot.label.id, mem_i.slot.pc};
      late_lesson_o = lesson(mem_i.slot.control.kind, mem_i.slot.word, mem_i.slot.pc,
                             mem_i.slot.label.reading, mem_i.slot.status.taken,
                             mem_i.result[63:32]);
    end else if (branch_stage_i == BranchInEx && ex_i.slot.control.resolved_in == BranchInEx &&
                 !ex_i.slot.status.in_taken_slot) begin
      resolve_late(1'b0, ex_i.slot.word, ex_i.slot.status.taken, ex_i.slot.status.wrong,
                   ex_i.result[63:32]);
      flusher_o     = {ex_i.slot.label.id, ex_i.slot.pc};
      late_lesson_o = lesson(ex_i.slot.control.kind, ex_i.slot.word, ex_i.slot.pc,
                             ex_i.slot.label.reading, ex_i.slot.status.taken, ex_i.result[63:32]);
    end

    // An instruction that is flushed waits for nothing, and does nothing.
    if (ex_busy_i && flush_o.ex_stage == StallNone) begin
      stall(HazardBusy);
    end else if (flush_o.id_stage == StallNone) begin
      if (id_hazard_i != HazardNone) begin
        stall(id_hazard_i);
      end else if (if_starved_i && delay_slot_i && id_is_transfer_i && !redirected &&
                   !id_i.slot.status.in_taken_slot) begin
        stall(HazardFetch);
      end else if (id_i.slot.control.kind == KindSystem) begin
        flush_o.if_stage = StallTrap;  // the PC stays, so the dropped instruction is fetched again
        flusher_o        = {id_i.slot.label.id, id_i.slot.pc};
        stopped_d        = StallTrap;
        stopper_d        = flusher_o;
      end else if (id_i.slot.control.resolved_in != NoBranch && !id_i.slot.status.in_taken_slot &&
                   !slots_o.taken_id) begin
        transfer_leaves_id();
      end else begin
        follow(delay_slot_i ? GuessNotTaken : if_i.slot.status.guess, if_i.guessed_target);
      end
    end
  endfunction

  // Only a call: lint takes a block and the functions that it calls for two drivers.
  always_comb steer();

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      pc_o           <= entry_i;
      stopped_o      <= StallNone;
      awaits_units_q <= 1'b0;
    end else if (step_i) begin
      pc_o           <= next_pc_o;
      stopped_o      <= stopped_d;
      stopper_o      <= stopper_d;
      awaits_units_q <= units_outlast_i && (exception_i || awaits_units_q);
    end
  end

  `ASSERTIONS begin
    `ASSERT(a_flush_takes_all_behind_it,
            (flush_o.mem_stage == StallNone || flush_o.ex_stage != StallNone) &&
            (flush_o.ex_stage == StallNone || flush_o.id_stage != StallNone) &&
            (flush_o.id_stage == StallNone || flush_o.if_stage != StallNone))
    `ASSERT(a_stall_holds_all_behind_it,
            (!held_o.ex_stage || held_o.id_stage || flush_o.id_stage != StallNone) &&
            (!held_o.id_stage || held_o.if_stage || flush_o.if_stage != StallNone))
    `ASSERT(a_flushed_stage_does_not_wait,
            !(held_o.ex_stage && flush_o.ex_stage != StallNone) &&
            !(held_o.id_stage && flush_o.id_stage != StallNone))
    `ASSERT(nothing_follows_a_syscall, wb_i.control.kind != KindSystem ||
            !(mem_i.slot.status.valid || ex_i.slot.status.valid || id_i.slot.status.valid))
    `ASSERT(fetch_waits_for_somebody, stopped_o == StallNone || awaits_units_q ||
            wb_i.status.valid || mem_i.slot.status.valid || ex_i.slot.status.valid ||
            id_i.slot.status.valid)
  end

endmodule
