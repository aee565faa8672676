// What each latch can hold, and what that says about its neighbours.

function automatic logic is_sound(slot_t slot);
  status_t status = slot.status;
  return is_control(slot.control, slot.word[31:26], options.branch_stage,
                    options.load_store_bypass) &&
      (slot.control.loads == is(slot.control.kind, AccessKinds) || status.exception != ExcNone) &&
      (status.valid || (does_nothing(slot.control) && slot.control.dest == NoDest &&
                        status.exception == ExcNone)) &&
      (status.writes == NoDest || status.writes == slot.control.dest) &&
      (status.exception == ExcNone ||
       (status.writes == NoDest && is(slot.control.kind, KindAlu | AccessKinds))) &&
      slot.label.stand_in == (options.overlapped && latency_of(slot.control.kind, latencies) != 1);
endfunction

function automatic logic drains(slot_t slot);
  return slot.control.kind == KindSystem;
endfunction

logic empty, awaits_units;
assign empty = !(id.status.valid || ex.status.valid || mem.status.valid || wb.status.valid);
assign awaits_units = dut.u_pipeline_control.awaits_units_q;

`LEMMAS(stages, 1'b1)
  `LEMMA(options_are_legal,
         options.branch_stage != NoBranch && in_range(latencies, options.overlapped) &&
         options.write_first == (hazards.forwarding || !hazards.plain_regfile) &&
         (hazards.forwarding || !options.load_store_bypass) && watched <= RegUserLocal)
  `LEMMA(id_is_sound,
         id.status.exception == ExcNone && id.status.writes == NoDest && !id.label.stand_in &&
         (id.status.valid || id.word == '0))
  `LEMMA(ex_is_sound, is_sound(ex) &&
         (ex.status.exception == ExcNone ? ex.status.writes == ex.control.dest :
                                           does_nothing(ex.control)))
  `LEMMA(mem_is_sound, is_sound(mem) && (!mem.label.stand_in || mem.control.dest == NoDest) &&
         (mem.status.exception == ExcNone || mem.control.kind == KindAlu))
  `LEMMA(wb_is_sound, is_sound(wb) && (!wb.label.stand_in || wb.control.dest == NoDest))
  `LEMMA(ex_counts_its_cycles, dut.ex_cycles == '0 ||
         (!options.overlapped && dut.ex_cycles < latency_of(ex.control.kind, latencies) &&
          !mem.status.valid))
  `LEMMA(a_trap_empties_the_pipeline,
         (!drains(ex) || !id.status.valid) &&
         (!drains(mem) || !(id.status.valid || ex.status.valid)) &&
         (!drains(wb) || !(id.status.valid || ex.status.valid || mem.status.valid)) &&
         (!awaits_units || empty) && dut.stopped inside {StallNone, StallControl, StallTrap} &&
         (dut.stopped == StallTrap) == (drains(ex) || drains(mem) || drains(wb) || awaits_units))
  `LEMMA(nothing_runs_before_the_start, started || (empty && dut.window.count == '0))
  `LEMMA(answers_follow_requests,
         dut.u_wb_stage.answered_q == syscall_asked_q &&
         dut.u_mem_stage.answered_q == device_asked_q &&
         (!syscall_asked_q || wb.control.op == OpSyscall) &&
         (!device_asked_q || (is(mem.control.kind, AccessKinds) && !is_ram && icache_done &&
                              wb.status.exception == ExcNone && !dut.u_mem_stage.misaligned)))
  `LEMMA(loads_are_waited_for, dut.a_load_is_not_used_at_once.holds)
`END_LEMMAS(stages)
