// Things that must be able to happen under the assumptions, or a property could hold for want of a
// case. The solver finds a run from reset for each.

logic retires_reader;
assign retires_reader = hazards.interlocks && commits && dut.verdict_o.retires &&
    watched != RegZero && register_q != '0;

always_comb begin
  `COVER(a_reads_a_new_value, retires_reader && reads(wb.control.a) && wb.control.a.pair)
  `COVER(b_decides_a_branch_in_id,
         retires_reader && reads(wb.control.b) && wb.control.resolved_in == BranchInId)
  `COVER(c_feeds_a_blocking_operation, retires_reader && reads(wb.control.c) &&
         !options.overlapped && latency_of(wb.control.kind, latencies) > 1)
  `COVER(a_long_result_is_forwarded, dut.step && dut.ex_route_a.long_result.path == FromMemWb)
  `COVER(store_data_comes_from_memory, dut.step && dut.ex_route_b.from_near && mem.control.loads)
  `COVER(a_raw_stall, dut.step && dut.stall == HazardRaw)
  `COVER(a_waw_stall, dut.step && dut.stall == HazardWaw)
  `COVER(a_divider_stall, dut.step && dut.stall == HazardDivider)
  `COVER(a_drain_stall, dut.step && dut.stall == HazardDrain)
  `COVER(a_port_stall, dut.step && dut.stall == HazardPort)
  `COVER(a_slot_waits_for_the_memory_port,
         dut.step && dut.stall == HazardFetch && dut.held.id_stage)
  `COVER(a_stale_read_commits, commits && wb.status.stale != '0)
  `COVER(a_branch_in_mem_flushes_an_operation,
         dut.step && dut.flush.ex_stage == StallControl && ex.label.stand_in)
  `COVER(a_right_guess_commits, commits && transfers(wb) && wb.status.taken && !wb.status.wrong)
  `COVER(fetch_waits_for_a_branch, dut.stopped == StallControl)
  `COVER(a_branch_commits_in_a_slot, commits && flow_q.in_slot && transfers(wb))
  `COVER(an_exception_in_a_slot, commits && flow_q.in_slot && dut.exception != ExcNone)
  `COVER(an_interrupt_ahead_of_a_store,
         commits && wb.status.exception == ExcInterrupt && mem.control.kind == KindStore)
  `COVER(an_exception_awaits_the_units, awaits_units)
  `COVER(an_eret_commits, commits && wb.control.op == OpEret)
  `COVER(a_syscall_writes_a_register, host_writes && started)
  `COVER(a_device_answers, dut.step && device_asked_q)
  `COVER(a_cache_misses, !dcache_ready && icache_done)
  `COVER(fcsr_changes, last.ran && dut.fcsr_o != last.fcsr && !last.wrote_fcsr)
  `COVER(a_run_ends, ended && started && register_q != '0)
end
