// The two first-level caches and the L2, between the pipeline and the core's two memory ports.
module memory_system
  import mipsoc_pkg::*, pipeline_pkg::*, config_pkg::*;
#(
  parameter bit WithL2 = 1'b1
) (
  input  logic          clk_i,
  input  logic          rst_ni,
  input  logic          hold_i,
  input  logic [15:0]   sweep_i,
  input  geometry_t     icache_i,
  input  geometry_t     dcache_i,
  input  geometry_t     l2_i,
  input  cache_policy_t policy_i,

  // IF.
  input  logic          fetch_i,
  input  word_t         pc_i,
  input  logic          fetch_ends_i,
  input  word_t         next_pc_i,
  output logic          present_o,
  output word_t         fetched_o,
  output logic          icache_ready_o,

  // MEM.
  input  logic          access_i,
  input  word_t         address_i,
  input  logic          double_i,
  input  logic [3:0]    write_lanes_i,
  input  pair_t         write_data_i,
  input  logic          access_ends_i,
  input  logic          next_access_i,
  input  word_t         next_address_i,
  output logic          is_ram_o,
  output pair_t         read_data_o,
  output logic          dcache_ready_o,

  output stall_e        frozen_o,
  output penalty_t      penalty_o,  // the frozen cycles of that miss to come, this one included
  output accesses_t     accesses_o,

  // The ports of the core.
  output word_t         imem_address_o,
  input  word_t         imem_data_i,
  input  logic          imem_present_i,
  output logic          dmem_read_o,
  output word_t         dmem_read_address_o,
  input  pair_t         dmem_read_data_i,
  input  logic          dmem_is_ram_i,
  output logic [7:0]    dmem_write_lanes_o,
  output word_t         dmem_write_address_o,
  output pair_t         dmem_write_data_o,
  input  logic          side_request_i,
  input  word_t         side_address_i,
  input  logic [3:0]    side_write_lanes_i,
  input  word_t         side_write_data_i,
  output logic          side_newer_o,
  output word_t         side_read_data_o
);

  cache_event_e icache_event, dcache_event, l2_event;
  penalty_t     icache_penalty, dcache_penalty;
  l2_request_t  icache_request, dcache_request, l2_request;
  l2_reply_t    l2_reply;
  logic         has_l2;
  assign has_l2 = WithL2 && l2_i.ways != '0;

  word_t      fetch_address, l2_word, unused_second_word, unused_address, unused_word;
  logic       l2_holds_word, unused_newer;
  logic [7:0] unused_lanes;
  pair_t      unused_data;

  cache u_icache (
    .clk_i, .rst_ni, .hold_i, .policy_i,
    .sweep_i            (sweep_i[13:0]),
    .geometry_i         (icache_i),
    .request_i          (fetch_i),
    .address_i          (pc_i),
    .double_i           (1'b0),
    .write_lanes_i      ('0),
    .write_data_i       ('0),
    .read_data_o        ({unused_second_word, fetched_o}),
    .mapped_o           (present_o),
    .event_o            (icache_event),
    .penalty_o          (icache_penalty),
    .ready_o            (icache_ready_o),
    .finish_i           (fetch_ends_i),
    .next_address_i     (next_pc_i),
    .mem_read_address_o (fetch_address),
    .mem_read_data_i    (64'(imem_data_i)),
    .mem_mapped_i       (imem_present_i),
    .mem_write_lanes_o  (unused_lanes),
    .mem_write_address_o(unused_address),
    .mem_write_data_o   (unused_data),
    .has_l2_i           (has_l2),
    .l2_request_o       (icache_request),
    .l2_reply_i         (l2_reply),
    .l2_holds_i         ({1'b0, l2_holds_word}),
    .l2_data_i          (64'(l2_word)),
    .side_request_i     (1'b0),
    .side_address_i     ('0),
    .side_write_lanes_i ('0),
    .side_write_data_i  ('0),
    .side_newer_o       (unused_newer),
    .side_read_data_o   (unused_word)
  );

  word_t      read_address, write_address, dcache_side_data;
  logic [7:0] write_lanes;
  logic [1:0] l2_holds_data;
  pair_t      write_data, l2_data;
  logic       dcache_newer;

  cache u_dcache (
    .clk_i, .rst_ni, .hold_i, .policy_i,
    .address_i, .double_i, .write_lanes_i, .write_data_i, .read_data_o, .next_address_i,
    .side_request_i, .side_address_i, .side_write_lanes_i, .side_write_data_i,
    .sweep_i            (sweep_i[13:0]),
    .geometry_i         (dcache_i),
    .request_i          (access_i),
    .mapped_o           (is_ram_o),
    .event_o            (dcache_event),
    .penalty_o          (dcache_penalty),
    .ready_o            (dcache_ready_o),
    .finish_i           (access_ends_i),
    .mem_read_address_o (read_address),
    .mem_read_data_i    (dmem_read_data_i),
    .mem_mapped_i       (dmem_is_ram_i),
    .mem_write_lanes_o  (write_lanes),
    .mem_write_address_o(write_address),
    .mem_write_data_o   (write_data),
    .has_l2_i           (has_l2),
    .l2_request_o       (dcache_request),
    .l2_reply_i         (l2_reply),
    .l2_holds_i         (l2_holds_data),
    .l2_data_i          (l2_data),
    .side_newer_o       (dcache_newer),
    .side_read_data_o   (dcache_side_data)
  );

  // MEM waits until the instruction cache is ready, so the two never ask at once.
  assign l2_request = has_l2 ? icache_request | dcache_request : '0;

  word_t      l2_address, l2_write_data, l2_side_data;
  logic [7:0] kept_lanes;
  logic       l2_writes, l2_newer;

  if (WithL2) begin : g_l2
    l2_cache u_l2_cache (
      .clk_i, .rst_ni, .hold_i, .sweep_i, .policy_i,
      .side_request_i, .side_address_i, .side_write_lanes_i, .side_write_data_i,
      .geometry_i      (l2_i),
      .request_i       (l2_request),
      .reply_o         (l2_reply),
      .event_o         (l2_event),
      .fetch_i         (!icache_ready_o),
      .fetch_address_i (fetch_address),
      .fetch_holds_o   (l2_holds_word),
      .fetch_data_o    (l2_word),
      .data_i          (dcache_i.ways != '0),
      .read_address_i  (read_address),
      .read_holds_o    (l2_holds_data),
      .read_data_o     (l2_data),
      .write_lanes_i   (write_lanes),
      .write_address_i (write_address),
      .write_data_i    (write_data),
      .kept_lanes_o    (kept_lanes),
      .mem_address_o   (l2_address),
      .mem_write_o     (l2_writes),
      .mem_write_data_o(l2_write_data),
      .mem_text_i      (imem_data_i),
      .mem_ram_i       (dmem_read_data_i[31:0]),
      .mem_is_ram_i    (dmem_is_ram_i),
      .side_newer_o    (l2_newer),
      .side_read_data_o(l2_side_data)
    );
  end else begin : g_no_l2
    logic unused_l2;
    assign unused_l2 = ^{sweep_i, l2_i, l2_request};
    assign l2_event = CacheNone;
    assign l2_reply = '0;
    assign {l2_holds_word, l2_word, l2_holds_data, l2_data, kept_lanes} = '0;
    assign {l2_address, l2_writes, l2_write_data, l2_newer, l2_side_data} = '0;
  end

  always_comb begin
    if (l2_reply.has_port) begin
      imem_address_o       = l2_address;
      dmem_read_o          = 1'b1;
      dmem_read_address_o  = l2_address;
      dmem_write_lanes_o   = l2_writes ? 8'h0f : '0;
      dmem_write_address_o = l2_address;
      dmem_write_data_o    = 64'(l2_write_data);
    end else begin
      imem_address_o       = fetch_address;
      dmem_read_o          = next_access_i;
      dmem_read_address_o  = read_address;
      dmem_write_lanes_o   = write_lanes & ~kept_lanes;
      dmem_write_address_o = write_address;
      dmem_write_data_o    = write_data;
    end
  end

  assign side_newer_o     = dcache_newer || (has_l2 && l2_newer);
  assign side_read_data_o = dcache_newer ? dcache_side_data : l2_side_data;

  assign penalty_o = icache_penalty | dcache_penalty;
  assign frozen_o  = icache_penalty != '0 ? StallIcache :
                     dcache_penalty != '0 ? StallDcache : StallNone;
  assign accesses_o = '{
      icache: icache_event, dcache: dcache_event, dcache_write: write_lanes_i != '0,
      l2: l2_event, l2_write: l2_request.write, l2_for_data: dcache_request.valid
  };

  `ASSERTIONS begin
    `ASSERT(one_cache_at_a_time_asks_the_l2, !(icache_request.valid && dcache_request.valid))
  end

endmodule
