// From the reference's PC through the instructions in flight, oldest first, to the core's PC: each
// is the one that its elders lead to, by their outcomes or, until those are known, their guesses.

typedef enum logic [1:0] {
  GoesOn,
  Waits,  // for a branch that was not guessed
  Astray  // an exception, an eret or a wrong guess will put fetch right
} course_e;

typedef struct packed {
  flow_t   flow;
  course_e course;
  course_e behind_slot;
  logic    marked;         // the next one knows that it is in a taken slot
  logic    slot_is_due;    // it left IF when its branch left ID, if it exists
  logic    slot_is_plain;  // it exists, and is no branch or jump
} path_t;

function automatic path_t plain(flow_t flow, course_e course);
  return '{flow: flow, course: course, behind_slot: GoesOn, default: '0};
endfunction

function automatic logic on(path_t path, slot_t slot, logic transfer);
  return !slot.status.valid || path.course == Astray ||
      (path.course == GoesOn && slot.pc == path.flow.pc &&
       slot.status.in_taken_slot == path.marked && !(path.slot_is_plain && transfer));
endfunction

function automatic path_t by_outcome(flow_t flow, slot_t slot, word_t successor);
  flow_t next = behind(flow, 1'b1, is_likely(slot.word), slot.status.taken, successor);
  path_t path = plain(next, GoesOn);
  {path.marked, path.slot_is_due} = {2{path.flow.in_slot}};
  return path;
endfunction

function automatic path_t by_guess(flow_t flow, guess_e guess, word_t target);
  path_t path = plain(behind(flow, 1'b1, 1'b0, guess != GuessNotTaken, target), GoesOn);
  if (guess == GuessNone && options.delay_slot) path.behind_slot = Waits;
  else if (guess == GuessNone) path.course = Waits;
  path.slot_is_due   = options.delay_slot;
  path.slot_is_plain = options.delay_slot && guess != GuessNotTaken;
  return path;
endfunction

// A branch in MEM knows its outcome, and fetch has yet to hear of it.
function automatic path_t by_late_outcome(flow_t flow, slot_t slot, word_t successor);
  path_t path = by_outcome(flow, slot, successor);
  logic  has_slot = options.delay_slot && (slot.status.taken || !is_likely(slot.word));
  if (slot.status.wrong && !has_slot) path.course = Astray;
  if (slot.status.wrong && has_slot) {path.flow.in_slot, path.behind_slot} = {1'b1, Astray};
  path.marked        = 1'b0;
  path.slot_is_due   = has_slot;
  path.slot_is_plain = has_slot && slot.status.taken != slot.status.wrong;
  return path;
endfunction

// `if_transfer` is where it leads if it is a branch or jump.
function automatic path_t past(path_t path, slot_t slot, logic transfer, path_t if_transfer);
  if (!slot.status.valid || path.course == Astray) return path;
  if (slot.status.exception != ExcNone || slot.control.op == OpEret) return plain('0, Astray);
  if (transfer && !path.flow.in_slot) return if_transfer;
  return plain(behind(path.flow, 1'b0, 1'b0, 1'b0, '0), path.behind_slot);
endfunction

function automatic logic is_guess(guess_e guess, word_t target, kind_e kind, slot_t slot);
  if (guess == GuessNotTaken) return 1'b1;
  if (guess == GuessNone) return kind == KindBranch;
  return guess == GuessTaken && (is_return(slot.word) ||
      (is(kind, KindBranch | KindJump) && target == direct_target(kind, slot.pc, slot.word)));
endfunction

function automatic logic is_as_fetched(slot_t slot);
  return !slot.status.valid || slot.pc != watched_pc || slot.word == watched_word;
endfunction

path_t to_wb, to_mem, to_ex, to_id, to_if;
word_t wb_successor, mem_successor, ex_successor;
logic  id_transfers;
assign wb_successor  = dut.mem_wb_q.result[63:32];
assign mem_successor = dut.ex_mem_q.result[63:32];
assign ex_successor  = dut.id_ex_q.successor;
assign id_transfers  = id_kind != KindAlu;

always_comb begin
  automatic slot_t fetched = id;
  fetched.control = Nop;
  to_wb = plain(flow_q, GoesOn);
  {to_wb.marked, to_wb.slot_is_due} = {2{flow_q.in_slot}};
  to_mem = past(to_wb, wb, transfers(wb), by_outcome(to_wb.flow, wb, wb_successor));
  to_ex  = past(to_mem, mem, transfers(mem), mem.control.resolved_in == BranchInMem ?
                by_late_outcome(to_mem.flow, mem, mem_successor) :
                by_outcome(to_mem.flow, mem, mem_successor));
  to_id  = past(to_ex, ex, transfers(ex), ex.control.resolved_in == BranchInId ?
                by_outcome(to_ex.flow, ex, ex_successor) :
                by_guess(to_ex.flow, ex.status.guess, ex_successor));
  // With delay slots, a guess is followed only as its branch leaves ID.
  to_if  = past(to_id, fetched, id_transfers && !options.delay_slot,
                by_guess(to_id.flow, id.status.guess, dut.if_id_q.guessed_target));
end

`LEMMAS(path, stages)
  `LEMMA(words_stay_as_fetched,
         is_as_fetched(id) && is_as_fetched(ex) && is_as_fetched(mem) && is_as_fetched(wb))
  `LEMMA(id_has_a_legal_guess, !id.status.valid ||
         is_guess(id.status.guess, dut.if_id_q.guessed_target, id_kind, id))
  `LEMMA(ex_has_a_legal_guess, !transfers(ex) || ex.control.resolved_in == BranchInId ||
         is_guess(ex.status.guess, ex_successor, ex.control.kind, ex))
  `LEMMA(an_untaken_branch_goes_on, mem.control.resolved_in != BranchInMem || mem.status.taken ||
         (mem_successor == link_address(mem.pc, options.delay_slot) &&
          (mem.status.wrong || !options.delay_slot || !is_likely(mem.word))))
  `LEMMA(wb_is_on_the_path, on(to_wb, wb, transfers(wb)))
  `LEMMA(mem_is_on_the_path, on(to_mem, mem, transfers(mem)))
  `LEMMA(ex_is_on_the_path, on(to_ex, ex, transfers(ex)))
  `LEMMA(id_is_on_the_path, on(to_id, id, id_transfers))
  `LEMMA(if_is_on_the_path, to_if.course == Astray ||
         (to_if.course == Waits ? dut.stopped != StallNone :
              dut.stopped != StallControl && dut.pc_o == to_if.flow.pc &&
              !(to_if.slot_is_due && present) && !to_if.slot_is_plain))
`END_LEMMAS(path)
