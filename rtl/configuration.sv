// Samples the machine's options during reset. With DefaultMachine they are constants instead, and
// the logic of every other machine falls away, which makes a core that simulates faster.
module configuration
  import mipsoc_pkg::*, config_pkg::*;
#(
  parameter bit DefaultMachine = 1'b0
) (
  input  logic              clk_i,
  input  logic              rst_ni,

  input  word_t             handler_i,
  input  logic              mars_i,
  input  logic              forwarding_i,
  input  logic              interlocks_i,
  input  logic              plain_regfile_i,
  input  logic              load_store_bypass_i,
  input  branch_stage_e     branch_stage_i,
  input  logic              alu_branch_bypass_i,
  input  predictor_e        predictor_i,
  input  logic [16:0]       predictor_entries_i,
  input  logic [1:0]        predictor_init_i,
  input  logic [4:0]        history_bits_i,
  input  logic [16:0]       btb_entries_i,
  input  logic [6:0]        return_stack_i,
  input  logic              delay_slot_i,
  input  logic              overlapped_i,
  input  logic              own_result_port_i,
  input  logic [15:0]       latency_i[5],  // mul, div, fadd, fmul, fdiv
  input  logic              one_memory_port_i,
  input  logic [4:0]        ways_i[3],     // of the instruction cache, the data cache and the L2
  input  logic [4:0]        set_bits_i[3],
  input  logic [3:0]        block_bits_i[3],
  input  replacement_e      replacement_i,
  input  logic              write_through_i,
  input  logic              write_allocate_i,
  input  logic [15:0]       miss_penalty_i,
  input  logic [15:0]       word_penalty_i,
  input  logic [15:0]       write_penalty_i,
  input  logic [15:0]       l2_penalty_i,
  input  logic [15:0]       writeback_penalty_i,

  output word_t             handler_o,
  output logic              mars_o,
  output pipeline_config_t  pipeline_o,
  output hazard_config_t    hazards_o,
  output predictor_config_t predictor_o,
  output latency_config_t   latency_o,
  output geometry_t         icache_o,
  output geometry_t         dcache_o,
  output geometry_t         l2_o,
  output cache_policy_t     policy_o,
  output logic [16:0]       entries_o  // the OR of the arrays' sizes, which is at least the largest
);

  pipeline_config_t  pipeline_q;
  hazard_config_t    hazards_q;
  predictor_config_t predictor_q;
  latency_config_t   latency_q;
  geometry_t         icache_q, dcache_q, l2_q;
  cache_policy_t     policy_q;

  function automatic logic [16:0] lines(logic [1:0] cache);
    return 17'(ways_i[cache]) << set_bits_i[cache];
  endfunction

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      handler_o  <= handler_i;
      mars_o     <= mars_i;
      pipeline_q <= '{
          one_memory_port: one_memory_port_i, overlapped: overlapped_i, delay_slot: delay_slot_i,
          load_store_bypass: load_store_bypass_i && forwarding_i, branch_stage: branch_stage_i,
          write_first: forwarding_i || !plain_regfile_i
      };
      hazards_q   <= '{!own_result_port_i, forwarding_i, interlocks_i, plain_regfile_i,
                       alu_branch_bypass_i};
      predictor_q <= '{return_stack_i, history_bits_i, predictor_i, predictor_init_i, btb_entries_i,
                       predictor_entries_i};
      latency_q   <= '{latency_i[0], latency_i[1], latency_i[2], latency_i[3], latency_i[4]};
      icache_q    <= geometry(ways_i[0], set_bits_i[0], block_bits_i[0]);
      dcache_q    <= geometry(ways_i[1], set_bits_i[1], block_bits_i[1]);
      l2_q        <= geometry(ways_i[2], set_bits_i[2], block_bits_i[2]);
      policy_q    <= '{replacement_i, write_through_i, write_allocate_i, l2_penalty_i,
                       writeback_penalty_i, miss_penalty_i, word_penalty_i, write_penalty_i};
      entries_o   <= 17'd8 | btb_entries_i | lines(0) | lines(1) | lines(2) |
          predictor_entries_i << (predictor_i == PredictCorrelating ? history_bits_i : '0);
    end
  end

  localparam pipeline_config_t Pipeline = '{
      write_first: 1'b1, branch_stage: BranchInId, default: '0
  };
  localparam hazard_config_t Hazards = '{forwarding: 1'b1, interlocks: 1'b1, default: '0};
  localparam predictor_config_t Predictor = '{kind: PredictNotTaken, entries: 17'd64, default: '0};
  localparam latency_config_t Latency = '{mul: 4, div: 16, fadd: 4, fmul: 7, fdiv: 25};
  localparam geometry_t Cache = geometry(2, 7, 2);
  localparam cache_policy_t Policy = '{
      replacement: ReplaceLru, write_allocate: 1'b1, miss_penalty: 10, writeback_penalty: 10,
      default: '0
  };

  assign pipeline_o  = DefaultMachine ? Pipeline : pipeline_q;
  assign hazards_o   = DefaultMachine ? Hazards : hazards_q;
  assign predictor_o = DefaultMachine ? Predictor : predictor_q;
  assign latency_o   = DefaultMachine ? Latency : latency_q;
  assign icache_o    = DefaultMachine ? Cache : icache_q;
  assign dcache_o    = DefaultMachine ? Cache : dcache_q;
  assign l2_o        = DefaultMachine ? '0 : l2_q;
  assign policy_o    = DefaultMachine ? Policy : policy_q;

endmodule
