// Chooses the way that a cache miss fills.
//
// Each set keeps its ways in a queue, newest first. A fill moves its way to the front, and under
// LRU so does a hit. The queue starts with way 0 at the back, so empty ways go first, lowest first.
module cache_replacement
  import mipsoc_pkg::*;
(
  input  logic         clk_i,
  input  logic         rst_ni,
  input  logic [13:0]  sweep_i,  // the set to clear during reset
  input  logic [4:0]   ways_i,
  input  replacement_e policy_i,

  input  logic [13:0]  set_i,
  input  logic         missing_i,
  output logic [3:0]   victim_o,

  input  logic         hit_i,
  input  logic [3:0]   hit_way_i,
  input  logic         fill_i
);

  localparam int MaxSets = MaxCacheBytes / 4;

  typedef logic [MaxWays-1:0][3:0] queue_t;

  queue_t      queue_q[MaxSets];
  logic        full_q[MaxSets];
  logic [15:0] lfsr_q, lfsr_d;

  logic [3:0] last_way;
  assign last_way = 4'(ways_i - 5'd1);

  assign lfsr_d = lfsr_q >> 1 ^ (lfsr_q[0] ? 16'hb400 : 16'h0);

  always_comb begin
    victim_o = '0;
    if (missing_i) begin
      victim_o = queue_q[set_i][last_way];
      if (policy_i == ReplaceRandom && full_q[set_i]) victim_o = 4'(lfsr_d % 16'(ways_i));
    end
  end

  function automatic queue_t with_first(queue_t queue, logic [3:0] way);
    queue_t moved = '1;  // covers the places up to the one that `way` leaves
    for (int place = 0; place < MaxWays; place++) begin
      if (queue[place] == way) begin
        moved = '1 >> 4 * (MaxWays - 1 - place);
        break;
      end
    end
    return {queue[MaxWays-2:0], way} & moved | queue & ~moved;
  endfunction

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      queue_q[sweep_i] <= 64'h0123_4567_89ab_cdef >> {~last_way, 2'b00};
      full_q[sweep_i]  <= 1'b0;
      lfsr_q           <= 16'hace1;
    end else if (fill_i) begin
      queue_q[set_i] <= with_first(queue_q[set_i], victim_o);
      if (victim_o == last_way) full_q[set_i] <= 1'b1;
      if (full_q[set_i]) lfsr_q <= lfsr_d;
    end else if (hit_i && policy_i == ReplaceLru && queue_q[set_i][0] != hit_way_i) begin
      queue_q[set_i] <= with_first(queue_q[set_i], hit_way_i);
    end
  end

endmodule
