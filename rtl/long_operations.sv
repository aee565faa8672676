// Holds the operations in the adder, the multiplier and the dividers when units overlap, from their
// first cycle to their own WB.
//
// Latencies are options, so the units' pipeline registers are one ring, in program order, in which
// an operation stays put while the clock moves on. EX's arithmetic fills in its result, and nobody
// may take that before the operation's last cycle.
module long_operations
  import mipsoc_pkg::*, pipeline_pkg::*, units_pkg::*;
(
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        step_i,
  input  logic        enable_i,  // units overlap

  input  slot_t       id_i,
  input  logic        leaves_id_i,
  input  logic [7:0]  latency_i,

  input  logic        stand_in_ex_i,
  input  outcome_t    ex_outcome_i,
  input  logic        stand_in_mem_i,
  input  flush_t      flush_i,

  output window_t     window_o,
  output operations_t operations_o,
  output outcomes_t   outcomes_o,
  output logic        outlasts_o,  // one that is older than the instruction in WB needs more cycles
  output culprit_t    last_o       // to finish
);

  logic unused_fields;
  assign unused_fields = ^{id_i, flush_i};

  window_t window_q;
  assign window_o = enable_i ? window_q : '0;

  logic [7:0] finished;  // the oldest ones, which leave the window at the end of this cycle

  always_comb begin
    distance_t left, longest;
    place_t    at;
    {finished, outlasts_o, last_o, left, longest, at} = '0;
    for (int n = 0; n < MaxOperations; n++) begin
      if (n == 32'(window_o.count)) break;
      at   = place_of(window_o, n);
      left = distance(window_o, operations_o[at].due);
      if (left <= InWb && finished == 8'(n)) finished++;
      if (left > InWb && window_o.now - operations_o[at].issued > 8'd2) outlasts_o = 1'b1;
      if (left >= longest) {longest, last_o} = {left, operations_o[at].id, operations_o[at].pc};
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      window_q <= '0;
    end else if (enable_i && step_i) begin
      logic [7:0] count;
      place_t     youngest, free;
      count    = window_o.count;
      youngest = place_of(window_o, 32'(count) - 1);
      if (stand_in_ex_i) outcomes_o[youngest] <= ex_outcome_i;

      // An operation is flushed with its stand-in.
      if (stand_in_ex_i && flush_i.ex_stage != StallNone) count--;
      if (stand_in_mem_i && flush_i.mem_stage != StallNone) count--;

      free = place_of(window_o, 32'(count));
      if (id_i.label.stand_in && leaves_id_i) begin
        operations_o[free] <= '{
            kind: id_i.control.kind, id: id_i.label.id, dest: id_i.control.dest, word: id_i.word,
            pc: id_i.pc, issued: window_o.now, due: window_o.now + latency_i + 8'd2
        };
        count++;
      end
      window_q <= '{place_of(window_o, 32'(finished)), window_o.now + 8'd1, count - finished};
    end
  end

  `ASSERTIONS begin
    `ASSERT(the_ring_has_room, window_o.count <= 8'(MaxOperations))
    `ASSERT(a_stand_in_has_its_operation, window_o.count >= 8'(stand_in_ex_i) + 8'(stand_in_mem_i))
  end

endmodule
