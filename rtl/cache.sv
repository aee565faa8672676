// A set-associative first-level cache. The core has two.
//
// Memory is synchronous: it gets the address of the next access a clock ahead, so its answer is
// there if the cache is off or does not hold the word. A miss freezes the pipeline for its penalty,
// and meanwhile moves its blocks over the same port, a word a clock. With an L2 the moves come
// first, because the penalty is known only after them.
module cache
  import mipsoc_pkg::*, pipeline_pkg::*, config_pkg::*;
(
  input  logic          clk_i,
  input  logic          rst_ni,
  input  logic          hold_i,
  input  logic [13:0]   sweep_i,  // the line to clear during reset
  input  geometry_t     geometry_i,
  input  cache_policy_t policy_i,

  // The pipeline's access: a word, or with `double_i` the next one too.
  input  logic          request_i,
  input  word_t         address_i,
  input  logic          double_i,
  input  logic [3:0]    write_lanes_i,   // none for a read
  input  pair_t         write_data_i,
  output pair_t         read_data_o,
  output logic          mapped_o,        // there is memory at the address
  output cache_event_e  event_o,
  output penalty_t      penalty_o,       // frozen cycles to come, this one included
  output logic          ready_o,
  input  logic          finish_i,        // the access ends at this clock edge
  input  word_t         next_address_i,  // `address_i` after the edge

  // The memory port. A write comes before a read in the same clock.
  output word_t         mem_read_address_o,
  input  pair_t         mem_read_data_i,
  input  logic          mem_mapped_i,
  output logic [7:0]    mem_write_lanes_o,
  output word_t         mem_write_address_o,
  output pair_t         mem_write_data_o,

  // The L2. It gets hold of a block first, and then answers for its words on the memory port.
  input  logic          has_l2_i,
  output l2_request_t   l2_request_o,
  input  l2_reply_t     l2_reply_i,
  input  logic [1:0]    l2_holds_i,
  input  pair_t         l2_data_i,

  // The side port works while `hold_i` is set, and changes no tag, no order and no counter.
  input  logic          side_request_i,
  input  word_t         side_address_i,
  input  logic [3:0]    side_write_lanes_i,
  input  word_t         side_write_data_i,
  output logic          side_newer_o,  // the word is newer than the next level's
  output word_t         side_read_data_o
);

  localparam int MaxBytes = MaxCacheBytes;
  `include "cache_arrays.svh"

  logic unused_fields;
  assign unused_fields = ^{geometry_i, policy_i};

  ////////////
  // Lookup //
  ////////////

  // The last three wait for the L2 to have the victim's block, the missing one, and a store's.
  typedef enum logic [2:0] {
    Lookup, Done, WriteBack, Fill, AskToWriteBack, AskToFill, AskToStore
  } state_e;

  state_e state_q;
  pair_t  answer_q;  // the next level's, for `address_i`

  logic       write, moving, asks;
  logic       hit, second_hit, lookup, allocate, full;
  logic [3:0] way, unused_way;
  index_t     set, line, second_line;
  assign write  = write_lanes_i != '0;
  assign moving = state_q >= WriteBack;
  assign asks   = has_l2_i && state_q >= AskToWriteBack;

  always_comb begin
    {hit, way, set, line, lookup, allocate, full} = '0;
    {second_hit, unused_way, second_line} = '0;
    read_data_o = answer_q;
    if (request_i) begin
      find(address_i, hit, way, line);
      set    = set_of(address_i);
      lookup = state_q == Lookup && ways != '0;
      if (!hit) begin
        allocate = lookup && (!write || policy_i.write_allocate);
        full     = is_full(set);
      end else if (!moving) begin
        read_data_o[31:0] = data_q[word_in(line, address_i)];
      end

      // If a block is one word, a double's second word is in another block. The access is to the
      // first; the second is read or written wherever it is.
      if (double_i) begin
        find(address_i + 32'd4, second_hit, unused_way, second_line);
        if (second_hit) read_data_o[63:32] = data_q[word_in(second_line, address_i + 32'd4)];
      end
    end
  end

  ////////////
  // Misses //
  ////////////

  penalty_t   penalty_q;
  index_t     line_q;   // whose block is on the move
  index_t     moved_q;  // words so far
  logic [3:0] victim;

  cache_replacement #(.MaxSets(MaxWords)) u_replacement (
    .clk_i, .rst_ni, .hold_i, .sweep_i,
    .ways_i   (ways),
    .policy_i (policy_i.replacement),
    .set_i    (set),
    .hit_i    (event_o == CacheHit),
    .hit_way_i(way),
    .fill_i   (allocate),
    .full_i   (full),
    .victim_o (victim)
  );

  // Whether a store goes on to the next level.
  function automatic logic passes_on();
    return write && (policy_i.write_through || !(hit || allocate || moving));
  endfunction

  always_comb begin
    event_o   = CacheNone;
    penalty_o = penalty_q;
    ready_o   = 1'b1;
    if (lookup) begin
      event_o = hit ? CacheHit : CacheMiss;
      if (allocate) begin
        if (tags_q[line_of(set, victim)].dirty) event_o = CacheMissAndWriteback;
        if (!has_l2_i) penalty_o = memory_penalty(event_o == CacheMissAndWriteback);
        ready_o = 1'b0;
      end
      if (write) begin
        if (passes_on() && has_l2_i) ready_o = 1'b0;
        else if (passes_on()) penalty_o += penalty_t'(policy_i.write_penalty);
      end
    end else if (moving) begin
      if (has_l2_i) penalty_o = '0;
      ready_o = 1'b0;
    end
    if (penalty_o != '0) ready_o = 1'b0;
  end

  function automatic state_e next_state();
    state_e fill = has_l2_i ? AskToFill : Fill;
    state_e rest = has_l2_i && passes_on() ? AskToStore : Done;
    unique case (state_q)
      Lookup: begin
        next_state = allocate ? fill : rest;
        if (event_o == CacheMissAndWriteback) next_state = has_l2_i ? AskToWriteBack : WriteBack;
      end
      AskToWriteBack: next_state = WriteBack;
      WriteBack:      next_state = fill;
      AskToFill:      next_state = Fill;
      Fill:           next_state = rest;
      default:        next_state = Done;
    endcase
  endfunction

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      state_q   <= Lookup;
      penalty_q <= '0;
    end else if (!hold_i && !finish_i) begin
      logic moves_on;
      moves_on = lookup;
      if (penalty_o != '0) penalty_q <= penalty_o - 1;
      if (lookup) begin
        line_q  <= line_of(set, victim);
        moved_q <= '0;
      end else if (asks) begin
        penalty_q <= penalty_q + l2_reply_i.penalty;
        moves_on = l2_reply_i.done;
      end else if (moving) begin
        moved_q <= (moved_q + 14'd1) & last_word;
        moves_on = moved_q == last_word;
      end
      if (moves_on) state_q <= next_state();
    end else if (!hold_i) begin
      state_q <= Lookup;
    end
  end

  always_comb begin
    l2_request_o = '0;
    if (asks) begin
      l2_request_o = '{valid: 1'b1, write: state_q != AskToFill, address: address_i};
      if (state_q == AskToWriteBack) l2_request_o.address = address_in(tags_q[line_q].block, '0);
    end
  end

  ////////////////////////
  // Data, and the port //
  ////////////////////////

  logic store;
  assign store = write && request_i && finish_i;

  always_comb begin
    mem_read_address_o  = next_address_i;
    mem_write_lanes_o   = '0;
    mem_write_address_o = {address_i[31:2], 2'b00};
    mem_write_data_o    = write_data_i;
    if (state_q == Fill) begin
      mem_read_address_o = address_in(block_of(address_i), moved_q);
    end else if (state_q == WriteBack) begin
      mem_write_lanes_o   = 8'h0f;
      mem_write_address_o = address_in(tags_q[line_q].block, moved_q);
      mem_write_data_o    = 64'(data_q[word_in(line_q, mem_write_address_o)]);
    end else if (store) begin
      if (passes_on()) mem_write_lanes_o[3:0] = write_lanes_i;
      if (double_i && (passes_on() || last_word == '0)) mem_write_lanes_o[7:4] = '1;
    end
  end

  // The arrays' write ports. Reset, the side port, a fill and a store take turns at them.
  always_ff @(posedge clk_i) begin
    logic       tag_write, data_write, side_hit;
    logic [3:0] unused_side_way;
    index_t     tag_at, data_at, second_at;
    tag_t       tag;
    word_t      data;
    {tag_write, data_write, tag_at, data_at, second_at, tag, data} = '0;

    if (!rst_ni) begin
      tag_write = 1'b1;
      tag_at    = sweep_i;
    end else if (hold_i) begin
      if (side_request_i) begin
        find(side_address_i, side_hit, unused_side_way, tag_at);
        data_write = side_hit;
        data_at    = word_in(tag_at, side_address_i);
        data       = merged(data_q[data_at], side_write_data_i, side_write_lanes_i);
        side_newer_o     <= side_hit && tags_q[tag_at].dirty;
        side_read_data_o <= data;
      end
    end else if (state_q == Fill) begin
      tag_write  = 1'b1;
      tag_at     = line_q;
      tag        = '{dirty: 1'b0, valid: 1'b1, block: block_of(address_i)};
      data_write = 1'b1;
      data_at    = word_in(line_q, mem_read_address_o);
      data       = l2_holds_i[0] ? l2_data_i[31:0] : mem_read_data_i[31:0];
    end else if (store) begin
      tag_write  = hit;
      tag_at     = line;
      tag        = '{dirty: !policy_i.write_through, valid: 1'b1, block: block_of(address_i)};
      data_write = hit;
      data_at    = word_in(line, address_i);
      data       = merged(read_data_o[31:0], write_data_i[31:0], write_lanes_i);
      second_at  = word_in(second_line, address_i + 32'd4);
      if (second_hit) data_q[second_at] <= write_data_i[63:32];
    end

    if (tag_write) tags_q[tag_at] <= tag;
    if (data_write) data_q[data_at] <= data;
  end

  // Only a double's second word can be missing here and newer in the L2. The answer is a copy too,
  // so a write through the side port must reach it.
  always_ff @(posedge clk_i) begin
    if (!hold_i) begin
      if (state_q != Fill && !l2_reply_i.has_port) begin
        answer_q <= l2_holds_i[1] ? {l2_data_i[63:32], mem_read_data_i[31:0]} : mem_read_data_i;
        mapped_o <= mem_mapped_i;
      end
    end else if (side_request_i && side_address_i[31:2] == address_i[31:2]) begin
      answer_q[31:0] <= merged(answer_q[31:0], side_write_data_i, side_write_lanes_i);
    end else if (side_request_i && side_address_i[31:2] == address_i[31:2] + 30'd1) begin
      answer_q[63:32] <= merged(answer_q[63:32], side_write_data_i, side_write_lanes_i);
    end
  end

  `ASSERTIONS begin
    `ASSERT(an_idle_cache_is_ready, request_i || ready_o)
    `ASSERT(an_access_ends_only_when_it_is_ready, !finish_i || ready_o)
    `ASSERT(only_a_dirty_block_is_written_back, state_q != WriteBack || tags_q[line_q].dirty)
  end

endmodule
