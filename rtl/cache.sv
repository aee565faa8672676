// A set-associative cache with tag and data arrays. The core has two.
//
// Memory is synchronous: it gets the address of the next access a clock ahead, so its answer is
// there if the cache is off or does not hold the word. A miss freezes the pipeline for its penalty,
// and meanwhile moves its blocks over the same port, a word a clock.
module cache
  import mipsoc_pkg::*;
(
  input  logic          clk_i,
  input  logic          rst_ni,
  input  logic          hold_i,
  input  logic [13:0]   sweep_i,        // the line to clear during reset
  input  geometry_t     geometry_i,
  input  cache_policy_t policy_i,

  // The pipeline's access: a word, or with `double_i` the next one too.
  input  logic          request_i,
  input  word_t         address_i,
  input  logic          double_i,
  input  logic [3:0]    write_lanes_i,  // none for a read
  input  pair_t         write_data_i,
  output pair_t         read_data_o,
  output logic          mapped_o,       // there is memory at the address
  output cache_event_e  event_o,
  output logic          frozen_o,       // this is a cycle of the penalty
  output logic          ready_o,
  input  logic          finish_i,       // the access ends at this clock edge
  input  word_t         next_address_i, // `address_i` after the edge

  // The memory port. A write comes before a read in the same clock.
  output word_t         mem_read_address_o,
  input  pair_t         mem_read_data_i,
  input  logic          mem_mapped_i,
  output logic [7:0]    mem_write_lanes_o,
  output word_t         mem_write_address_o,
  output pair_t         mem_write_data_o,

  // The side port works while `hold_i` is set, and changes no tag, no order and no counter.
  input  logic          side_request_i,
  input  word_t         side_address_i,
  input  logic [3:0]    side_write_lanes_i,
  input  word_t         side_write_data_i,
  output logic          side_newer_o,   // the word is newer than memory's
  output word_t         side_read_data_o
);

  localparam int MaxWords = MaxCacheBytes / 4;  // and as many lines, if a block is one word

  typedef logic [13:0] index_t;

  // The tag is the whole block number, because the number of set bits is not fixed.
  typedef struct packed {
    logic        dirty;
    logic        valid;
    logic [29:0] block;
  } tag_t;

  tag_t  tags_q[MaxWords];
  word_t data_q[MaxWords];

  ////////////
  // Lookup //
  ////////////

  typedef struct packed {
    logic   hit;
    index_t line;
  } found_t;

  function automatic logic [29:0] block_of(word_t address);
    return 30'(address >> 2 >> geometry_i.block_bits);
  endfunction

  function automatic index_t set_of(word_t address);
    return 14'(block_of(address)) & ~('1 << geometry_i.set_bits);
  endfunction

  // A set's lines lie side by side.
  function automatic index_t first_line(word_t address);
    return set_of(address) * 14'(geometry_i.ways);
  endfunction

  index_t last_word;  // of a block
  assign last_word = ~('1 << geometry_i.block_bits);

  function automatic index_t word_in(index_t line, word_t address);
    return line << geometry_i.block_bits | 14'(address >> 2) & last_word;
  endfunction

  function automatic found_t find(word_t address);
    index_t      line = first_line(address);
    logic [30:0] wanted = {1'b1, block_of(address)};
    for (int way = 0; way < MaxWays; way++) begin
      if (5'(way) == geometry_i.ways) break;
      if (tags_q[line][30:0] == wanted) return '{1'b1, line};
      line++;
    end
    return '0;
  endfunction

  // If a block is one word, a double's second word is in another block. The access is to the
  // first; the second is read or written wherever it is.
  found_t first, second;
  always_comb begin
    first  = '0;
    second = '0;
    if (request_i) first = find(address_i);
    if (request_i && double_i) second = find(address_i + 32'd4);
  end

  ////////////
  // Misses //
  ////////////

  typedef enum logic [1:0] {
    Lookup, WriteBack, Fill, Done
  } state_e;

  state_e state_q;
  word_t  penalty_q, penalty;  // frozen cycles to come; `penalty` counts this one too
  index_t line_q;              // whose block is on the move
  index_t moved_q;             // words so far

  logic write, lookup, allocate, evict_dirty, write_to_memory;
  assign write    = write_lanes_i != '0;
  assign lookup   = request_i && state_q == Lookup && geometry_i.ways != '0;
  assign allocate = lookup && !first.hit && (!write || policy_i.write_allocate);

  logic [3:0] victim_way;
  index_t     victim;

  cache_replacement u_replacement (
    .clk_i,
    .rst_ni,
    .sweep_i,
    .ways_i   (geometry_i.ways),
    .policy_i (policy_i.replacement),
    .set_i    (set_of(address_i)),
    .missing_i(allocate),
    .victim_o (victim_way),
    .hit_i    (lookup && first.hit && !hold_i),
    .hit_way_i(4'(first.line - first_line(address_i))),
    .fill_i   (allocate && !hold_i)
  );

  assign write_to_memory = write && (policy_i.write_through || !(first.hit || allocate));

  always_comb begin
    event_o     = CacheNone;
    penalty     = penalty_q;
    victim      = '0;
    evict_dirty = 1'b0;
    if (lookup) begin
      event_o = first.hit ? CacheHit : CacheMiss;
      penalty = '0;
      if (allocate) begin
        victim      = first_line(address_i) + 14'(victim_way);
        evict_dirty = tags_q[victim].dirty;
        penalty = 32'(policy_i.miss_penalty) + (32'(policy_i.word_penalty) << geometry_i.block_bits);
      end
      if (evict_dirty) begin
        event_o = CacheMissAndWriteback;
        penalty <<= 1;
      end
      if (write_to_memory) penalty += 32'(policy_i.write_penalty);
    end
  end

  logic moving;
  assign moving   = state_q inside {WriteBack, Fill};
  assign frozen_o = penalty != '0;
  assign ready_o  = !frozen_o && !allocate && !moving;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      state_q   <= Lookup;
      penalty_q <= '0;
    end else if (!hold_i && !finish_i) begin
      if (frozen_o) penalty_q <= penalty - 32'd1;
      if (lookup) begin
        state_q <= evict_dirty ? WriteBack : allocate ? Fill : Done;
        line_q  <= victim;
        moved_q <= '0;
      end else if (moving) begin
        moved_q <= (moved_q + 14'd1) & last_word;
        if (moved_q == last_word) state_q <= state_q == WriteBack ? Fill : Done;
      end
    end else if (!hold_i) begin
      state_q <= Lookup;
    end
  end

  ////////////////////////
  // Data, and the port //
  ////////////////////////

  function automatic word_t moving_address(logic [29:0] block);
    return {block << geometry_i.block_bits | 30'(moved_q), 2'b00};
  endfunction

  function automatic word_t merged(word_t old, word_t data, logic [3:0] lanes);
    word_t mask = {{8{lanes[3]}}, {8{lanes[2]}}, {8{lanes[1]}}, {8{lanes[0]}}};
    return data & mask | old & ~mask;
  endfunction

  pair_t answer_q;  // memory's, for `address_i`

  always_comb begin
    read_data_o = answer_q;
    if (first.hit && !moving) read_data_o[31:0] = data_q[word_in(first.line, address_i)];
    if (second.hit) read_data_o[63:32] = data_q[word_in(second.line, address_i + 32'd4)];
  end

  logic store;
  assign store = request_i && write && finish_i;


  always_comb begin
    mem_read_address_o  = next_address_i;
    mem_write_lanes_o   = '0;
    mem_write_address_o = {address_i[31:2], 2'b00};
    mem_write_data_o    = write_data_i;
    if (state_q == Fill) begin
      mem_read_address_o = moving_address(block_of(address_i));
    end else if (state_q == WriteBack) begin
      mem_write_lanes_o   = 8'h0f;
      mem_write_address_o = moving_address(tags_q[line_q].block);
      mem_write_data_o    = 64'(data_q[word_in(line_q, mem_write_address_o)]);
    end else if (store) begin
      if (write_to_memory) mem_write_lanes_o[3:0] = write_lanes_i;
      if (double_i && (write_to_memory || geometry_i.block_bits == '0)) mem_write_lanes_o[7:4] = '1;
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      tags_q[sweep_i] <= '0;
    end else if (hold_i) begin
      if (side_request_i) begin
        found_t side;
        index_t at;
        side = find(side_address_i);
        at   = word_in(side.line, side_address_i);
        side_newer_o     <= side.hit && tags_q[side.line].dirty;
        side_read_data_o <= data_q[at];
        if (side.hit) data_q[at] <= merged(data_q[at], side_write_data_i, side_write_lanes_i);
      end
    end else if (state_q == Fill) begin
      tags_q[line_q] <= '{dirty: 1'b0, valid: 1'b1, block: block_of(address_i)};
      data_q[word_in(line_q, mem_read_address_o)] <= mem_read_data_i[31:0];
    end else if (store) begin
      if (first.hit) begin
        data_q[word_in(first.line, address_i)] <=
            merged(read_data_o[31:0], write_data_i[31:0], write_lanes_i);
        if (!policy_i.write_through) tags_q[first.line].dirty <= 1'b1;
      end
      if (second.hit) data_q[word_in(second.line, address_i + 32'd4)] <= write_data_i[63:32];
    end
  end

  // Memory's answer is a copy too, so a write through the side port must reach it.
  always_ff @(posedge clk_i) begin
    if (!hold_i) begin
      if (state_q != Fill) begin
        answer_q <= mem_read_data_i;
        mapped_o <= mem_mapped_i;
      end
    end else if (side_request_i && side_address_i[31:2] == address_i[31:2]) begin
      answer_q[31:0] <= merged(answer_q[31:0], side_write_data_i, side_write_lanes_i);
    end else if (side_request_i && side_address_i[31:2] == address_i[31:2] + 30'd1) begin
      answer_q[63:32] <= merged(answer_q[63:32], side_write_data_i, side_write_lanes_i);
    end
  end

endmodule
