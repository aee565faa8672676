// rtl/memory_system.sv, with any geometry, policy and penalties, ends every miss. prove.sh cuts the
// arrays loose, so any lookup may hit, miss or find a dirty victim.
module cache_proof
  import mipsoc_pkg::*, pipeline_pkg::*, config_pkg::*;
(
  input logic            clk_i,
  input logic            rst_ni,
  input logic            hold_i,

  // Sampled during reset: for the instruction cache, the data cache and the L2.
  input logic [2:0][4:0] ways_i,
  input logic [2:0][4:0] set_bits_i,
  input logic [2:0][3:0] block_bits_i,
  input cache_policy_t   policy_i,

  // What the pipeline will ask in its next cycle, and whether it waits for something else.
  input logic            next_fetch_i, next_access_i, waits_i, if_stays_i,
  input logic [3:0]      next_lanes_i,
  input logic            double_i, side_request_i
);

  geometry_t [2:0] sizes;
  cache_policy_t   policy;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      for (int n = 0; n < 3; n++) sizes[n] <= geometry(ways_i[n], set_bits_i[n], block_bits_i[n]);
      policy <= policy_i;
    end
  end

  // Assumed: requests stand still until the cycle ends, and MEM waits for the instruction cache.
  // The pipeline's requests_stand_still shows that.
  logic       fetch, wants_access, access, icache_ready, dcache_ready, advance;
  logic [3:0] lanes;
  assign access  = wants_access && icache_ready;
  assign advance = rst_ni && icache_ready && dcache_ready && !waits_i;

  always_ff @(posedge clk_i) begin
    if (!rst_ni || (advance && !hold_i)) begin
      {fetch, wants_access, lanes} <= {next_fetch_i, next_access_i, next_lanes_i};
    end
  end

  memory_system dut (
    .clk_i, .rst_ni, .hold_i, .double_i, .side_request_i, .icache_i(sizes[0]), .dcache_i(sizes[1]),
    .l2_i(sizes[2]), .policy_i(policy), .fetch_i(fetch), .fetch_ends_i(advance && !if_stays_i),
    .icache_ready_o(icache_ready), .access_i(access), .write_lanes_i(lanes),
    .access_ends_i(advance), .dcache_ready_o(dcache_ready)
  );

  logic assumed, running, from_reset_q;
  assign assumed = 1'b1;
  assign running = rst_ni;
  always_ff @(posedge clk_i) from_reset_q <= !rst_ni || from_reset_q;

  // The states of cache.sv. Those of l2_cache.sv are the first four.
  typedef enum logic [2:0] {
    Lookup, Done, WriteBack, Fill, AskToWriteBack, AskToFill, AskToStore
  } state_e;

  typedef struct packed {
    logic [2:0]  state;
    logic [15:0] moved, last_word;
    penalty_t    penalty;
  } level_t;

  level_t icache, dcache, l2;
  assign icache = '{dut.u_icache.state_q, 16'(dut.u_icache.moved_q), 16'(dut.u_icache.last_word),
                    dut.u_icache.penalty_q};
  assign dcache = '{dut.u_dcache.state_q, 16'(dut.u_dcache.moved_q), 16'(dut.u_dcache.last_word),
                    dut.u_dcache.penalty_q};
  assign l2     = '{3'(dut.g_l2.u_l2_cache.state_q), dut.g_l2.u_l2_cache.moved_q,
                    dut.g_l2.u_l2_cache.last_word, '0};

  function automatic logic asks(level_t level);
    return level.state >= AskToWriteBack;
  endfunction

  function automatic logic busy(level_t level);
    return level.state > Done || level.penalty != '0;
  endfunction

  function automatic logic is_sound(level_t level, logic [4:0] ways);
    return level.state <= (dut.has_l2 ? AskToStore : Fill) &&
        (level.last_word & (level.last_word + 16'd1)) == '0 &&
        (level.state == Lookup ? level.penalty == '0 : ways != '0) &&
        (level.state <= Done || level.moved <= (asks(level) ? '0 : level.last_word));
  endfunction

  `LEMMAS(caches, 1'b1)
    `LEMMA(each_level_is_sound, is_sound(icache, sizes[0].ways) &&
           is_sound(dcache, sizes[1].ways) && is_sound(l2, sizes[2].ways))
    `LEMMA(misses_take_turns, (!busy(icache) || fetch) &&
           (l2.state == Lookup || asks(icache) || asks(dcache)) &&
           (dcache.state == Lookup || (wants_access && !busy(icache) &&
                                       (icache.state == Done || !fetch || sizes[0].ways == '0))))
  `END_LEMMAS(caches)

  logic assertions_given;
  assign assertions_given = `GIVEN(caches);

  // How far a miss is from its end. It need not be believed, as long as it falls.
  function automatic logic [36:0] rank_of(level_t level);
    logic [33:0] in_l2 = l2.state == Lookup ? '1 : l2.state == Done ? '0 : {~l2.state, ~l2.moved};
    case (level.state)
      Lookup:         return {3'd6, 34'd0};
      AskToWriteBack: return {3'd5, in_l2};
      WriteBack:      return {3'd4, 18'd0, ~level.moved};
      AskToFill:      return {3'd3, in_l2};
      Fill:           return {3'd2, 18'd0, ~level.moved};
      AskToStore:     return {3'd1, in_l2};
      default:        return {3'd0, level.penalty};
    endcase
  endfunction

  // The last clock.
  struct packed {
    logic        ran, held, advanced, icache_ready, dcache_ready;
    logic [36:0] icache_rank, dcache_rank;
  } last;

  always_ff @(posedge clk_i) begin
    last <= '{rst_ni, hold_i, advance, icache_ready, dcache_ready, rank_of(icache),
              rank_of(dcache)};
  end

  function automatic logic nears(logic was_ready, logic [36:0] was, logic [36:0] rank);
    return !last.ran || (last.held ? rank == was : was_ready || rank < was);
  endfunction

  always_comb begin
    `PROPERTY(every_clock_nears_the_end_of_a_miss, `GIVEN(caches),
              nears(last.icache_ready, last.icache_rank, rank_of(icache)) &&
              nears(last.dcache_ready, last.dcache_rank, rank_of(dcache)))
    `PROPERTY(a_ready_cache_stays_ready, `GIVEN(caches),
              !last.ran || last.held || last.advanced || !last.icache_ready ||
              (icache_ready && (dcache_ready || !last.dcache_ready)))
    `PROPERTY(memory_is_written_only_by_a_store_or_a_victim, `GIVEN(caches),
              dut.dmem_write_lanes_o == '0 || (access && lanes != '0 && advance) ||
              dcache.state == WriteBack || l2.state == WriteBack)

    `COVER(a_block_is_filled_after_a_fetch, dcache.state == Fill && icache.state == Done)
    `COVER(the_l2_writes_back_for_a_victim, dcache.state == AskToWriteBack && l2.state == WriteBack)
    `COVER(a_miss_ends, advance && last.ran && !last.dcache_ready && dcache.state == Done)
  end

endmodule
