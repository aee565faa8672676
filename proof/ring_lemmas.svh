// The operations in the overlapped units. One of age 1, 2 or 3 has its stand-in in EX, MEM or WB,
// and an older one has retired.

typedef struct packed {
  logic      used;
  moment_t   age;
  distance_t left;
  dest_t     dest;
  outcome_t  outcome;
} entry_t;

entry_t ring[MaxOperations];  // the oldest first

for (genvar n = 0; n < MaxOperations; n++) begin : g_ring
  place_t at;
  assign at      = place_of(dut.window, n);
  assign ring[n] = '{
      n < dut.window.count, dut.window.now - dut.operations[at].issued,
      distance(dut.window, dut.operations[at].due), dut.operations[at].dest, dut.outcomes[at]
  };
end

function automatic logic is_timed(entry_t entry);
  return entry.age >= 1 && entry.age <= MaxOperations &&
      entry.left >= 4 - int'(entry.age) && entry.left <= MaxOperations - int'(entry.age);
endfunction

function automatic logic stands_in(slot_t slot, moment_t age);
  logic found = 1'b0, right = 1'b1;
  foreach (ring[n]) begin
    if (ring[n].used && ring[n].age == age) begin
      found = 1'b1;
      right &= ring[n].left == 8'(latency_of(slot.control.kind, latencies)) + 8'd2 - age;
      if (age == 1) right &= ring[n].dest == slot.control.dest;
    end
  end
  return found == slot.label.stand_in && right;
endfunction

logic timed, ordered, well_aimed, drained;

always_comb begin
  {timed, ordered, well_aimed, drained} = '1;
  foreach (ring[n]) begin
    if (ring[n].used) begin
      timed &= is_timed(ring[n]);
      ordered &= n == 0 ? ring[n].left >= InWb : ring[n].age < ring[n==0 ? 0 : n-1].age;
      well_aimed &= is_dest(ring[n].dest) &&
          (ring[n].age == 1 || ring[n].outcome.writes == NoDest ||
           ring[n].outcome.writes == ring[n].dest);
      drained &= !(drains(ex) && ring[n].left > InMem) && !(drains(mem) && ring[n].left > InWb) &&
          !drains(wb);
    end
  end
end

`LEMMAS(units, stages)
  `LEMMA(the_ring_is_in_order, dut.window.count <= MaxOperations && timed && ordered)
  `LEMMA(ex_stands_in, stands_in(ex, 1))
  `LEMMA(mem_stands_in, stands_in(mem, 2))
  `LEMMA(wb_stands_in, stands_in(wb, 3))
  `LEMMA(operations_keep_their_destinations, well_aimed)
  `LEMMA(a_trap_outlasts_the_units, drained)
`END_LEMMAS(units)
