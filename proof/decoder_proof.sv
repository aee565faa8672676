// The real decoder keeps to what the pipeline's proof assumes of it, for every word.
module decoder_proof
  import mipsoc_pkg::*, decoded_pkg::*;
(
  input logic          clk_i,
  input word_t         word_i,
  input branch_stage_e branch_stage_i,
  input logic          load_store_bypass_i
);

  control_t control;
  logic     reserved;
  kind_e    predecoded;

  decoder dut (
    .word_i, .branch_stage_i, .load_store_bypass_i, .control_o(control), .reserved_o(reserved)
  );
  predecoder u_predecoder (.word_i, .kind_o(predecoded));

  logic running, from_reset_q;
  assign running = branch_stage_i != NoBranch;
  always_ff @(posedge clk_i) from_reset_q <= 1'b1;

  always_comb begin
    `PROPERTY(every_word_decodes_as_assumed, running,
              decodes(word_i, predecoded, control, reserved, branch_stage_i, load_store_bypass_i))
    `COVER(an_indexed_store, control.kind == KindStore && control.c != '0)
  end

endmodule
