// The second level: one write-back, write-allocate cache behind both of the first.
//
// An access gets hold of a block, for which it may take over both memory ports. The words then pass
// on the first level's own memory port, where this cache answers for those that it holds.
module l2_cache
  import mipsoc_pkg::*, pipeline_pkg::*, config_pkg::*;
(
  input  logic          clk_i,
  input  logic          rst_ni,
  input  logic          hold_i,
  input  logic [15:0]   sweep_i,  // the line to clear during reset
  input  geometry_t     geometry_i,
  input  cache_policy_t policy_i,

  input  l2_request_t   request_i,
  output l2_reply_t     reply_o,
  output cache_event_e  event_o,

  // The instruction cache's memory port.
  input  logic          fetch_i,
  input  word_t         fetch_address_i,
  output logic          fetch_holds_o,
  output word_t         fetch_data_o,

  // The data cache's. A write comes before a read in the same clock.
  input  logic          data_i,        // that cache is on
  input  word_t         read_address_i,
  output logic [1:0]    read_holds_o,
  output pair_t         read_data_o,
  input  logic [7:0]    write_lanes_i,
  input  word_t         write_address_i,
  input  pair_t         write_data_i,
  output logic [7:0]    kept_lanes_o,  // of that write, those that memory need not see

  // Memory, while it has the ports. Text and RAM answer on one each.
  output word_t         mem_address_o,
  output logic          mem_write_o,
  output word_t         mem_write_data_o,
  input  word_t         mem_text_i,
  input  word_t         mem_ram_i,
  input  logic          mem_is_ram_i,

  // As in cache.sv.
  input  logic          side_request_i,
  input  word_t         side_address_i,
  input  logic [3:0]    side_write_lanes_i,
  input  word_t         side_write_data_i,
  output logic          side_newer_o,
  output word_t         side_read_data_o
);

  localparam int MaxBytes = MaxL2Bytes;
  `include "cache_arrays.svh"

  logic unused_fields;
  assign unused_fields = ^{geometry_i, policy_i};

  //////////////
  // Accesses //
  //////////////

  typedef enum logic [1:0] {
    Lookup, Done, WriteBack, Fill
  } state_e;

  state_e     state_q;
  index_t     line_q;   // whose block is on the move
  index_t     moved_q;  // words so far
  logic       hit, miss, full;
  logic [3:0] way, victim;
  index_t     set, line;

  always_comb begin
    {hit, miss, full, way, set, line} = '0;
    if (request_i.valid && state_q == Lookup) begin
      find(request_i.address, hit, way, line);
      set  = set_of(request_i.address);
      miss = !hit;
      full = is_full(set);
    end
  end

  cache_replacement #(.MaxSets(MaxWords)) u_replacement (
    .clk_i, .rst_ni, .hold_i, .sweep_i,
    .ways_i   (ways),
    .policy_i (policy_i.replacement),
    .set_i    (set),
    .hit_i    (hit),
    .hit_way_i(way),
    .fill_i   (miss),
    .full_i   (full),
    .victim_o (victim)
  );

  always_comb begin
    event_o = CacheNone;
    {reply_o, mem_address_o, mem_write_o, mem_write_data_o} = '0;
    if (request_i.valid) begin
      reply_o.done     = hit || state_q == Done;
      reply_o.has_port = state_q >= WriteBack;
      if (state_q == Lookup) begin
        event_o = hit ? CacheHit :
                  tags_q[line_of(set, victim)].dirty ? CacheMissAndWriteback : CacheMiss;
        reply_o.penalty = penalty_t'(policy_i.l2_penalty);
        if (miss) reply_o.penalty += memory_penalty(event_o == CacheMissAndWriteback);
      end
      mem_write_o = state_q == WriteBack;
      mem_address_o =
          address_in(mem_write_o ? tags_q[line_q].block : block_of(request_i.address), moved_q);
      mem_write_data_o = data_q[word_in(line_q, mem_address_o)];
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      state_q <= Lookup;
    end else if (request_i.valid && !hold_i) begin
      if (miss) begin
        state_q <= event_o == CacheMissAndWriteback ? WriteBack : Fill;
        line_q  <= line_of(set, victim);
        moved_q <= '0;
      end else if (reply_o.has_port) begin
        moved_q <= (moved_q + 16'd1) & last_word;
        if (moved_q == last_word) state_q <= state_q == WriteBack ? Fill : Done;
      end else begin
        state_q <= Lookup;
      end
    end
  end

  ///////////
  // Words //
  ///////////

  typedef struct packed {
    logic   held;
    logic   dirty;
    index_t at;
  } copy_t;

  function automatic copy_t copy_of(word_t address);
    logic       held;
    logic [3:0] unused_way;
    index_t     at;
    find(address, held, unused_way, at);
    return '{held, held && tags_q[at].dirty, word_in(at, address)};
  endfunction

  copy_t first, second;  // of the words that are written

  function automatic logic [32:0] read(word_t address);
    copy_t copy = copy_of(address);
    word_t word = data_q[copy.at];
    if (first == copy) word = merged(word, write_data_i[31:0], write_lanes_i[3:0]);
    if (second == copy) word = write_data_i[63:32];
    return {copy.held, word};
  endfunction

  function automatic void serve_words();
    {first, second, kept_lanes_o} = '0;
    {fetch_holds_o, fetch_data_o, read_holds_o, read_data_o} = '0;
    if (ways != '0) begin
      if (data_i) begin
        if (write_lanes_i[3:0] != '0) first = copy_of(write_address_i);
        if (write_lanes_i[7:4] != '0) second = copy_of(write_address_i + 32'd4);
        kept_lanes_o = {{4{second.dirty}}, {4{first.dirty}}};
        {read_holds_o[0], read_data_o[31:0]}  = read(read_address_i);
        {read_holds_o[1], read_data_o[63:32]} = read(read_address_i + 32'd4);
      end
      if (fetch_i) {fetch_holds_o, fetch_data_o} = read(fetch_address_i);
    end
  endfunction

  // Only a call: lint takes a block and the functions that it calls for two drivers.
  always_comb serve_words();

  // The arrays' write ports. Reset, the side port, an access and the data cache take turns at them.
  always_ff @(posedge clk_i) begin
    if (ways != '0) begin
      logic   tag_write;
      index_t tag_at;
      tag_t   tag;
      copy_t  copy;
      word_t  data;
      {tag_write, copy, data} = '0;
      tag_at = line;
      tag    = '{dirty: request_i.write, valid: 1'b1, block: block_of(request_i.address)};

      if (!rst_ni) begin
        {tag_write, tag_at, tag} = {1'b1, sweep_i, 32'b0};
      end else if (hold_i) begin
        if (side_request_i) begin
          copy = copy_of(side_address_i);
          data = merged(data_q[copy.at], side_write_data_i, side_write_lanes_i);
          side_newer_o     <= copy.dirty;
          side_read_data_o <= data;
        end
      end else if (state_q == Fill) begin
        {tag_write, tag_at}  = {1'b1, line_q};
        {copy.held, copy.at} = {1'b1, word_in(line_q, mem_address_o)};
        data                 = mem_is_ram_i ? mem_ram_i : mem_text_i;
      end else begin
        tag_write = hit && request_i.write;
        copy      = first;
        data      = merged(data_q[first.at], write_data_i[31:0], write_lanes_i[3:0]);
        if (second.held) data_q[second.at] <= write_data_i[63:32];
      end

      if (tag_write) tags_q[tag_at] <= tag;
      if (copy.held) data_q[copy.at] <= data;
    end
  end

  `ASSERTIONS begin
    `ASSERT(the_l2_works_only_on_request, ways == '0 || state_q == Lookup || request_i.valid)
  end

endmodule
