// What is proved of the pipeline. The second argument of each only names the lemmas that it needs.

logic assertions_given;
assign assertions_given = `GIVEN(units) && `GIVEN(path);

// MEM holds the very next instruction of the program, and nothing ahead of it can undo that.
logic mem_is_due;
assign mem_is_due = mem.status.valid && mem.status.exception == ExcNone &&
    dut.exception == ExcNone && mem.pc == flow_behind_wb.pc;

logic ended;
assign ended = !(dut.halt_o inside {HaltRunning, HaltSyscall});

// How far the next commit is: the place of the oldest instruction, then the cycles it may wait
// there. It need not be believed. That it falls in every cycle is what shows that a stall ends.
logic [18:0] rank;
logic        operation_lands;  // one that has retired writes the watched register

always_comb begin
  automatic logic [15:0] units_left = '0;
  operation_lands = 1'b0;
  foreach (ring[n]) begin
    if (ring[n].used && ring[n].left >= $signed(units_left[7:0])) begin
      units_left[7:0] = ring[n].left + 8'd1;
    end
    operation_lands |= ring[n].used && ring[n].age > 3 && writes(ring[n].outcome.writes, watched);
  end
  if (wb.status.valid) rank = '0;
  else if (mem.status.valid) rank = {3'd1, 16'd0};
  else if (ex.status.valid) rank = {3'd2, ~dut.ex_cycles};
  else if (id.status.valid) rank = {3'd3, units_left};
  else if (present && dut.stopped == StallNone) rank = {3'd4, 16'd0};
  else rank = {3'd5, units_left};
end

// The last clock.
struct packed {
  logic         ran, stepped, committed, faulted, ended, wrote_fcsr, wrote_register;
  logic         fetch, access;
  logic [3:0]   lanes;
  logic [18:0]  rank;
  word_t        restart, fcsr;
  logic [127:0] cp0;
  data_t        in_file;
} last;

logic [127:0] cp0_state;
assign cp0_state = {dut.bad_vaddr_o, dut.status_o, dut.cause_o, dut.epc_o};

always_ff @(posedge clk_i) begin
  last <= '{
      ran: rst_ni, stepped: dut.step, committed: commits,
      faulted: commits && dut.exception != ExcNone, ended: dut.halt_o != HaltRunning,
      wrote_fcsr: commits && dut.verdict_o.retires && wb.control.op == OpCtc1,
      wrote_register: host_writes || (dut.step && operation_lands) ||
          (commits && dut.verdict_o.retires &&
           (writes(wb_deeds.dest, watched) || (wb.control.op == OpCtc1 && is_flag))),
      fetch: dut.fetch_o, access: dut.access_o && !hold_i, lanes: dut.write_lanes_o,
      rank: rank, restart: flow_q.in_slot ? flow_q.pc - 32'd4 : flow_q.pc, fcsr: dut.fcsr_o,
      cp0: cp0_state, in_file: in_file
  };
end

always_comb begin
  // With interlocks on, each operand is the newest older write of its register.
  `PROPERTY(operands_are_newest, `GIVEN(operands),
            !hazards.interlocks || !commits || operands_are(register_q, wb.control, wb_deeds))
  `PROPERTY(syscalls_and_the_end_see_newest, `GIVEN(operands),
            !hazards.interlocks || !(dut.syscall_request_o || ended) || in_file == register_q)

  // No instruction is lost, repeated or committed out of order.
  `PROPERTY(commits_follow_the_program, `GIVEN(path),
            !commits || (wb.pc == flow_q.pc && is_as_fetched(wb)))
  `PROPERTY(epc_is_where_to_restart, `GIVEN(path), !last.faulted || dut.epc_o == last.restart)
  `PROPERTY(a_run_ends_with_its_program, `GIVEN(path),
            !ended || (dut.pc_o == flow_q.pc && !present))
  `PROPERTY(requests_are_made_once, `GIVEN(stages),
            !(dut.device_request_o && device_asked_q) &&
            !(dut.syscall_request_o && syscall_asked_q) &&
            (!dut.step || syscall_asked_q == (wb.control.op == OpSyscall)) &&
            (!dut.step || dut.access_o + 2'(device_asked_q) ==
                2'(is(mem.control.kind, AccessKinds) && dut.exception == ExcNone &&
                   !dut.u_mem_stage.misaligned)))

  // Nothing on a wrong path, or younger than an exception, changes state.
  `PROPERTY(memory_hears_only_the_next, `GIVEN(path),
            !(dut.access_o || dut.device_request_o) || mem_is_due)
  `PROPERTY(syscalls_are_only_the_next, `GIVEN(path),
            !dut.syscall_request_o || (wb.status.valid && wb.pc == flow_q.pc))
  `PROPERTY(fcsr_hears_only_the_next, `GIVEN(path),
            !last.ran || dut.fcsr_o == last.fcsr || last.wrote_fcsr || (last.stepped && mem_is_due))
  `PROPERTY(cp0_changes_only_by_a_commit, `GIVEN(stages),
            !last.ran || cp0_state == last.cp0 || last.committed)
  `PROPERTY(registers_change_only_by_a_commit, `GIVEN(operands),
            !last.ran || in_file == last.in_file || last.wrote_register)

  // No stall lasts for ever.
  `PROPERTY(every_cycle_nears_a_commit, `GIVEN(units) && `GIVEN(path),
            !last.ran || last.committed || last.ended ||
            (last.stepped ? rank < last.rank : rank == last.rank))
  `PROPERTY(a_clock_waits_only_for_an_answer, `GIVEN(stages),
            dut.step || hold_i || !icache_ready || !dcache_ready || dut.device_request_o ||
            dut.syscall_request_o)
  `PROPERTY(requests_stand_still, `GIVEN(stages), (!dut.access_o || icache_ready) &&
            (!last.ran || last.stepped || (dut.fetch_o == last.fetch &&
             (!last.access || (dut.access_o && dut.write_lanes_o == last.lanes)))))
end
