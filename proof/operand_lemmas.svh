// Where the newest value of the watched register is, and that each reader in flight has it.

function automatic logic same_result(outcome_t outcome, deeds_t deeds, pair_t result);
  return outcome.writes == deeds.dest && half(outcome.result, 0) == half(result, 0) &&
      half(outcome.result, 1) == half(result, 1);
endfunction

function automatic logic writes_as_told(slot_t slot, deeds_t deeds);
  return !slot.status.valid || slot.label.stand_in || slot.status.exception != ExcNone ||
      slot.status.writes == deeds.dest;
endfunction

logic  results_kept, lands_in_order;
data_t once_landed;  // the register file, after the retired operations

always_comb begin
  results_kept   = writes_as_told(mem, mem_deeds) && writes_as_told(wb, wb_deeds);
  lands_in_order = 1'b1;
  once_landed    = in_file;
  foreach (ring[n]) begin
    if (ring[n].used) begin
      automatic entry_t e = ring[n];
      if (e.age == 2) results_kept &= same_result(e.outcome, mem_deeds, dut.ex_mem_q.result);
      if (e.age == 3) results_kept &= same_result(e.outcome, wb_deeds, dut.mem_wb_q.result);
      if (e.age > 3 && e.left >= InWb) begin
        once_landed = written(once_landed, e.outcome.writes, e.outcome.result);
      end
      if (writes(e.dest, watched)) begin
        if (e.age > 1 && writes(ex.status.writes, watched)) lands_in_order &= e.left < InLastCycle;
        if (e.age > 2 && writes(mem.status.writes, watched)) lands_in_order &= e.left < InMem;
        if (e.age > 3 && writes(wb.status.writes, watched)) lands_in_order &= e.left < InWb;
        for (int m = n + 1; m < MaxOperations; m++) begin
          if (ring[m].used && writes(ring[m].dest, watched)) begin
            lands_in_order &= e.left < ring[m].left;
          end
        end
      end
    end
  end
end

// What the register file, the hazard unit and the bypasses do for the watched register alone. These
// restate the RTL, but only as stepping stones for the solver: each is proved of the real unit.

// `value`, after the long results that are from `latest` to `earliest` cycles from their WB.
function automatic data_t with_long_results(data_t value, distance_t earliest, distance_t latest);
  foreach (ring[n]) begin
    if (ring[n].used && ring[n].left <= earliest && ring[n].left >= latest) begin
      value = written(value, ring[n].outcome.writes, ring[n].outcome.result);
    end
  end
  return value;
endfunction

function automatic data_t with_wb(data_t value);
  return written(value, wb.status.writes, dut.mem_wb_q.result);
endfunction

data_t from_file;
assign from_file = options.write_first ? with_wb(with_long_results(in_file, InWb, InWb)) : in_file;

function automatic logic is_read(operand_t operand, pair_t value);
  return !reads(operand) || as_read(operand, value) == from_file;
endfunction

function automatic logic comes_in_time(operand_t operand, distance_t reach);
  logic in_time = 1'b1;
  foreach (ring[n]) begin
    if (ring[n].used && writes(ring[n].dest, watched)) in_time &= ring[n].left <= reach;
  end
  return in_time || !reads(operand);
endfunction

function automatic data_t bypassed(data_t value, logic late);
  if (!hazards.forwarding || dut.ex_cycles != '0) return value;
  value = with_wb(with_long_results(value, late ? InLastCycle : InMem, InWb));
  if (late && mem.label.stand_in && latency_of(mem.control.kind, latencies) == 2) begin
    return written(value, mem_deeds.dest, dut.ex_mem_q.result);
  end
  return mem.control.loads ? value : written(value, mem.status.writes, dut.ex_mem_q.result);
endfunction

// Behind an exception, anything may happen to an operand.
logic  mem_counts, ex_counts, in_id, is_loading;
data_t register_behind_mem, bypassed_a, bypassed_b, bypassed_c;
assign mem_counts = hazards.interlocks && mem.status.valid && wb.status.exception == ExcNone;
assign ex_counts  = hazards.interlocks && ex.status.valid && wb.status.exception == ExcNone &&
    mem.status.exception == ExcNone && ex.status.exception == ExcNone;
assign in_id      = ex.control.resolved_in == BranchInId;
assign is_loading = mem.control.loads && writes(mem.status.writes, watched);  // a store's data
assign bypassed_a = bypassed(as_read(ex.control.a, dut.id_ex_q.a), 1'b0);
assign bypassed_b = bypassed(as_read(ex.control.b, dut.id_ex_q.b), ex.control.late_store_data);
assign bypassed_c = bypassed(as_read(ex.control.c, dut.id_ex_q.c), 1'b0);
assign register_behind_mem = !mem.status.valid ? register_behind_wb :
    written(register_behind_wb, mem_deeds.dest, dut.ex_mem_q.result);

function automatic logic is_newest(operand_t operand, data_t value);
  return !ex_counts || !reads(operand) || value == register_behind_mem;
endfunction

function automatic logic is_bypassed(operand_t operand, pair_t value, data_t expected);
  return !ex_counts || !reads(operand) || is_loading || as_read(operand, value) == expected;
endfunction

distance_t reach;
assign reach = dut.u_id_stage.reach;

`LEMMAS(operands, units)
  `LEMMA(zero_is_zero, watched != RegZero || register_q == '0)
  `LEMMA(results_stay_as_computed, results_kept)
  `LEMMA(writes_land_in_order, !hazards.interlocks || lands_in_order)
  `LEMMA(the_register_file_catches_up, !hazards.interlocks || once_landed == register_q)
  `LEMMA(the_register_file_is_read, is_read(dut.decoded.a, dut.value_a) &&
         is_read(dut.decoded.b, dut.value_b) && is_read(dut.decoded.c, dut.value_c))
  `LEMMA(long_results_are_waited_for,
         !hazards.interlocks || !id.status.valid || dut.id_wait.kind != HazardNone ||
         (comes_in_time(dut.decoded.a, reach) && comes_in_time(dut.decoded.c, reach) &&
          comes_in_time(dut.decoded.b, reach + 8'(dut.decoded.late_store_data))))
  `LEMMA(the_bypasses_carry, is_bypassed(ex.control.a, dut.ex_a, bypassed_a) &&
         is_bypassed(ex.control.b, dut.ex_b, bypassed_b) &&
         is_bypassed(ex.control.c, dut.ex_c, bypassed_c))
  `LEMMA(wb_had_its_operands,
         !hazards.interlocks || !wb.status.valid || operands_are(register_q, wb.control, wb_deeds))
  `LEMMA(mem_had_its_operands,
         !mem_counts || operands_are(register_behind_wb, mem.control, mem_deeds))
  `LEMMA(ex_has_a, in_id || is_newest(ex.control.a, bypassed_a))
  `LEMMA(ex_has_b, in_id || is_loading || is_newest(ex.control.b, bypassed_b))
  `LEMMA(ex_has_c, is_newest(ex.control.c, bypassed_c))
  `LEMMA(id_had_a, !in_id || is_newest(ex.control.a, branch_a_q))
  `LEMMA(id_had_b, !in_id || is_newest(ex.control.b, branch_b_q))
`END_LEMMAS(operands)
