// The performance counters. Every cycle either retires an instruction or is lost to one cause.
module counters
  import mipsoc_pkg::*;
(
  input  logic         clk_i,
  input  logic         rst_ni,
  input  logic         hold_i,

  input  logic         advance_i,
  input  stall_e       frozen_i,
  input  logic         retires_i,
  input  stall_e       lost_to_i,
  input  logic         branch_i,  // a conditional one retires
  input  logic         taken_i,
  input  logic         mispredicted_i,
  input  cache_event_e icache_i,
  input  cache_event_e dcache_i,

  output count_t       cycles_o,
  input  logic [3:0]   number_i,  // the others are read while `hold_i` is set
  output count_t       count_o
);

  count_t instructions_q, empty_q, data_q, control_q, structural_q, trap_q, icache_q, dcache_q;
  count_t branches_q, taken_q, mispredicted_q;
  count_t icache_hits_q, icache_misses_q, dcache_hits_q, dcache_misses_q, writebacks_q;

  always_ff @(posedge clk_i) begin
    if (hold_i) begin
      count_t [15:0] counts;
      counts = {
        empty_q, data_q, control_q, structural_q, trap_q, icache_q, dcache_q, instructions_q,
        branches_q, taken_q, mispredicted_q,
        icache_hits_q, icache_misses_q, dcache_hits_q, dcache_misses_q, writebacks_q
      };
      count_o <= counts[15 - 32'(number_i)];
    end

    if (!rst_ni) begin
      {cycles_o, instructions_q, branches_q, taken_q, mispredicted_q} <= '0;
      {empty_q, data_q, control_q, structural_q, trap_q, icache_q, dcache_q} <= '0;
      {icache_hits_q, icache_misses_q, dcache_hits_q, dcache_misses_q, writebacks_q} <= '0;
    end else if (!hold_i) begin
      if (advance_i && retires_i) begin
        cycles_o       <= cycles_o + 1;
        instructions_q <= instructions_q + 1;
        if (branch_i) begin
          branches_q     <= branches_q + 1;
          taken_q        <= taken_q + 64'(taken_i);
          mispredicted_q <= mispredicted_q + 64'(mispredicted_i);
        end
      end else if (advance_i || frozen_i != StallNone) begin
        cycles_o <= cycles_o + 1;
        unique case (advance_i ? lost_to_i : frozen_i)
          StallData:       data_q <= data_q + 1;
          StallControl:    control_q <= control_q + 1;
          StallStructural: structural_q <= structural_q + 1;
          StallTrap:       trap_q <= trap_q + 1;
          StallIcache:     icache_q <= icache_q + 1;
          StallDcache:     dcache_q <= dcache_q + 1;
          default:         empty_q <= empty_q + 1;
        endcase
      end

      if (icache_i == CacheHit) icache_hits_q <= icache_hits_q + 1;
      else if (icache_i != CacheNone) icache_misses_q <= icache_misses_q + 1;

      if (dcache_i == CacheHit) begin
        dcache_hits_q <= dcache_hits_q + 1;
      end else if (dcache_i != CacheNone) begin
        dcache_misses_q <= dcache_misses_q + 1;
        if (dcache_i == CacheMissAndWriteback) writebacks_q <= writebacks_q + 1;
      end
    end
  end

endmodule
