// Owns the PC, and decides in each cycle which stages wait and which are flushed. The oldest
// instruction has the first word: an exception in WB, then a branch in MEM or EX, then ID, then IF.
module pipeline_control
  import mipsoc_pkg::*;
(
  input  logic          clk_i,
  input  logic          rst_ni,
  input  logic          step_i,
  input  logic          advance_i,         // no miss and no wait holds the whole pipeline
  input  word_t         entry_i,
  input  word_t         handler_i,
  input  branch_stage_e branch_stage_i,
  input  logic          delay_slot_i,

  input  logic          exception_i,
  input  logic          wb_system_i,
  input  logic          eret_i,
  input  word_t         epc_i,

  input  occupant_t     mem_i,
  input  occupant_t     ex_i,
  input  logic          ex_busy_i,
  input  occupant_t     id_i,
  input  logic          id_hazard_i,
  input  word_t         id_guessed_target_i,
  input  logic          if_valid_i,
  input  guess_e        if_guess_i,
  input  word_t         if_guessed_target_i,

  output word_t         pc_o,
  output word_t         next_pc_o,
  output stall_e        stopped_o,         // why IF is fetching nothing
  output logic          next_fetch_o,      // IF is done with its instruction
  output stall_e        stall_o,           // none, data or structural
  output flush_t        flush_o,
  output delay_slot_t   slots_o,
  output logic          resolves_in_id_o,
  output lesson_t       branch_lesson_o,
  output lesson_t       jump_lesson_o,
  output logic [4:0]    requests_o         // for the tracer
);

  // Of two taken branches in a row the first wins, so the second is never resolved.
  function automatic logic acts(occupant_t occupant);
    return is_transfer(occupant.kind) && !occupant.status.in_taken_slot;
  endfunction

  function automatic lesson_t lesson_from(occupant_t occupant);
    return '{occupant.kind != KindJumpReg, occupant.status.taken, occupant.successor, occupant.pc};
  endfunction

  // The branch or jump that is resolved behind ID, if the machine has one there.
  occupant_t late;
  logic      late_resolves;
  assign late = branch_stage_i == BranchInMem ? mem_i : ex_i;
  assign late_resolves = branch_stage_i != BranchInId && acts(late) && late.kind != KindJump;

  // Who asks for a stall or a flush, whether or not an older instruction overrules it.
  assign requests_o = {
    id_i.kind == KindSystem,
    late_resolves && guessed_wrong(late.status),
    decided_in(id_i.kind, branch_stage_i) == BranchInId && guessed_wrong(id_i.status),
    ex_busy_i,
    id_hazard_i
  };

  word_t  pc_d;
  stall_e stopped_d;

  always_comb begin
    logic slot_in_ex, slot_in_id, redirected, id_leaves, id_acts, follow_guess;
    guess_e guess;
    word_t guessed_target;

    pc_d             = pc_o;
    stopped_d        = stopped_o;
    stall_o          = StallNone;
    flush_o          = '{default: StallNone};
    slots_o          = '0;
    resolves_in_id_o = 1'b0;
    branch_lesson_o  = '0;
    jump_lesson_o    = '0;
    slot_in_ex       = 1'b0;
    slot_in_id       = 1'b0;
    redirected       = 1'b0;

    // WB. Behind a syscall, mtc0 or eret the pipeline is empty already.
    if (exception_i) begin
      flush_o   = '{default: StallTrap};
      pc_d      = handler_i;
      stopped_d = StallNone;
    end else if (wb_system_i) begin
      if (eret_i) pc_d = epc_i;
      stopped_d = StallNone;

    // MEM or EX: a branch is resolved. A wrong guess removes all behind it but its delay slot.
    end else if (late_resolves) begin
      slot_in_ex       = delay_slot_i && branch_stage_i == BranchInMem && ex_i.status.valid;
      slot_in_id       = delay_slot_i && !slot_in_ex && id_i.status.valid;
      slots_o.taken_ex = slot_in_ex && late.status.taken;
      slots_o.taken_id = slot_in_id && late.status.taken;
      branch_lesson_o  = lesson_from(late);

      // If no instruction stands in the slot, the program has run off the end of its text.
      redirected = guessed_wrong(late.status) && (!delay_slot_i || slot_in_ex || slot_in_id);
      if (redirected) pc_d = late.successor;
      // A syscall in the slot has emptied the pipeline, and fetch resumes when it is served.
      if (redirected && !(slot_in_ex && ex_i.kind == KindSystem)) begin
        stopped_d        = StallNone;
        flush_o.if_stage = StallControl;
        if (!slot_in_id) flush_o.id_stage = StallControl;
        if (!delay_slot_i && branch_stage_i == BranchInMem) flush_o.ex_stage = StallControl;
      end
    end

    // An instruction that is flushed waits for nothing.
    if (ex_busy_i && flush_o.ex_stage == StallNone) stall_o = StallStructural;
    else if (id_hazard_i && flush_o.id_stage == StallNone) stall_o = StallData;

    // ID and IF.
    id_leaves = stall_o == StallNone && flush_o.id_stage == StallNone;
    id_acts   = id_leaves && acts(id_i) && !slots_o.taken_id;
    if (id_acts && decided_in(id_i.kind, branch_stage_i) == BranchInId) begin
      resolves_in_id_o = 1'b1;
      if (id_i.kind == KindJump) jump_lesson_o = lesson_from(id_i);
      else branch_lesson_o = lesson_from(id_i);
    end

    // A guess takes effect behind the branch or, with delay slots, behind its slot.
    follow_guess   = !delay_slot_i || id_acts;
    guess          = delay_slot_i ? id_i.status.guess : if_guess_i;
    guessed_target = delay_slot_i ? id_guessed_target_i : if_guessed_target_i;

    if (id_leaves && id_i.kind == KindSystem) begin
      flush_o.if_stage = StallTrap;  // the PC stays, so the dropped instruction is fetched again
      stopped_d        = StallTrap;
    end else if (resolves_in_id_o && !delay_slot_i && guessed_wrong(id_i.status)) begin
      flush_o.if_stage = StallControl;
      stopped_d        = StallNone;
      pc_d             = id_i.successor;
    end else if (id_leaves && if_valid_i && !redirected) begin
      slots_o.any_if   = delay_slot_i && id_acts;
      slots_o.taken_if = delay_slot_i && resolves_in_id_o && id_i.status.taken;
      if (delay_slot_i && resolves_in_id_o) pc_d = id_i.successor;
      else if (follow_guess && guess == GuessTaken) pc_d = guessed_target;
      else if (follow_guess && guess == GuessNone) stopped_d = StallControl;
      else pc_d = pc_o + 32'd4;
    end
  end

  assign next_pc_o    = advance_i ? pc_d : pc_o;
  assign next_fetch_o = advance_i && (stall_o == StallNone || flush_o.if_stage != StallNone);

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      pc_o      <= entry_i;
      stopped_o <= StallNone;
    end else if (step_i) begin
      pc_o      <= pc_d;
      stopped_o <= stopped_d;
    end
  end

endmodule
