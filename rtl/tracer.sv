// Registers what happened in each cycle, for waveforms and the lockstep check. The core works
// without it. Arrays are indexed by stage from IF, or by operand from A.
module tracer
  import mipsoc_pkg::*;
(
  input  logic         clk_i,
  input  logic         rst_ni,
  input  logic         enable_i,
  input  logic         counts_i,  // this clock is a cycle
  input  stall_e       frozen_i,

  input  slot_t        if_i,
  input  slot_t        id_i,
  input  slot_t        ex_i,
  input  slot_t        mem_i,
  input  mem_wb_t      wb_i,
  input  flush_t       flush_i,
  input  stall_e       stall_i,
  input  logic         resolves_in_id_i,
  input  logic [1:0]   id_stale_i,
  input  bypass_e      forward_a_i,
  input  bypass_e      forward_b_i,
  input  bypass_e      forward_ex_i[3],
  input  cache_event_e icache_i,
  input  cache_event_e dcache_i,
  input  logic         accessed_i,
  input  access_t      access_i,
  input  pair_t        bytes_i,
  input  retirement_t  retirement_i,
  input  exception_e   exception_i,
  input  logic [5:0]   requests_i,

  output logic         valid_o[5],
  output stall_e       bubble_o[5],
  output stall_e       flush_o[4],
  output word_t        pc_o[5],
  output word_t        word_o[5],
  output stall_e       stall_o,
  output bypass_e      forward_id_o[2],
  output bypass_e      forward_ex_o[3],
  output cache_event_e icache_o,
  output cache_event_e dcache_o,
  output logic [3:0]   memory_size_o,
  output logic         memory_write_o,
  output word_t        memory_address_o,
  output pair_t        memory_data_o,
  output logic         retired_o,
  output logic         taken_o,
  output logic         mispredicted_o,
  output exception_e   exception_o,
  output reg_t         word_dest_o,
  output reg_t         pair_dest_o,
  output pair_t        result_o,
  output logic [8:0]   requests_o
);

  logic       same_cycle_q;  // as the clock before
  logic [1:0] froze_q;       // the data cache, the instruction cache

  // A frozen cycle shows what the stages hold, and nothing that they do.
  logic acts;
  assign acts = frozen_i == StallNone;

  // An operand that was read too early shows as the register file's.
  function automatic bypass_e shown(bypass_e path, logic hidden);
    return acts && !hidden ? path : FromRegfile;
  endfunction

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      same_cycle_q <= 1'b0;
      froze_q      <= '0;
    end else if (enable_i) begin
      valid_o  <= '{if_i.status.valid, id_i.status.valid, ex_i.status.valid, mem_i.status.valid,
                    wb_i.slot.status.valid};
      bubble_o <= '{if_i.status.bubble, id_i.status.bubble, ex_i.status.bubble,
                    mem_i.status.bubble, wb_i.slot.status.bubble};
      pc_o     <= '{if_i.pc, id_i.pc, ex_i.pc, mem_i.pc, wb_i.slot.pc};
      word_o   <= '{if_i.word, id_i.word, ex_i.word, mem_i.word, wb_i.slot.word};
      for (int stage = 0; stage < 4; stage++) begin
        flush_o[stage] <= acts ? stall_e'(flush_i[3*stage+:3]) : StallNone;
      end
      stall_o <= acts ? stall_i : frozen_i;

      forward_id_o[0] <= shown(forward_a_i, !resolves_in_id_i || id_stale_i[0]);
      forward_id_o[1] <= shown(forward_b_i, !resolves_in_id_i || id_stale_i[1]);
      for (int n = 0; n < 3; n++) forward_ex_o[n] <= shown(forward_ex_i[n], ex_i.status.stale[n]);

      // A lookup can fall in a clock that is not counted. It belongs to the next one that is.
      same_cycle_q <= !counts_i;
      if (icache_i != CacheNone || !same_cycle_q) icache_o <= icache_i;
      if (dcache_i != CacheNone || !same_cycle_q) dcache_o <= dcache_i;

      memory_size_o    <= acts && accessed_i ? access_i.size : '0;
      memory_write_o   <= access_i.write;
      memory_address_o <= access_i.address;
      memory_data_o    <= bytes_i & ~('1 << {access_i.size, 3'b0});

      retired_o      <= acts && retirement_i.retired;
      taken_o        <= acts && retirement_i.taken;
      mispredicted_o <= acts && retirement_i.mispredicted;
      exception_o    <= acts ? exception_i : ExcNone;
      {pair_dest_o, word_dest_o} <= acts ? written(as_writer(wb_i.slot)) : NoDest;
      result_o       <= wb_i.result;

      // A miss belongs to the cycle that completes after its freeze.
      if (counts_i) begin
        froze_q    <= acts ? '0 : froze_q | {frozen_i == StallDcache, frozen_i == StallIcache};
        requests_o <= acts ? {froze_q, exception_i != ExcNone, requests_i} : '0;
      end
    end
  end

endmodule
