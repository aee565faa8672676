// IF: fetches the word at the PC, and guesses if it is a branch or jump.
module if_stage
  import mipsoc_pkg::*;
(
  input  logic              clk_i,
  input  logic              rst_ni,
  input  logic [15:0]       sweep_i,
  input  predictor_config_t config_i,

  input  word_t             pc_i,
  input  stall_e            stopped_i,  // why nothing is being fetched

  // The instruction cache.
  input  logic              present_i,  // an instruction stands at the PC
  input  word_t             word_i,
  output logic              fetch_o,

  input  logic              learn_i,
  input  lesson_t           late_lesson_i,
  input  lesson_t           early_lesson_i,

  output logic              is_transfer_o,
  output if_id_t            out_o
);

  assign fetch_o = present_i && stopped_i == StallNone;

  word_t word, target;
  kind_e kind;
  guess_e guess;
  assign word = fetch_o ? word_i : '0;

  predecoder u_predecoder (
    .word_i(word),
    .kind_o(kind)
  );
  assign is_transfer_o = kind != KindAlu;

  branch_predictor u_branch_predictor (
    .clk_i,
    .rst_ni,
    .sweep_i,
    .config_i,
    .pc_i,
    .kind_i  (kind),
    .offset_i(word[15:0]),
    .guess_o (guess),
    .target_o(target),
    .learn_i,
    .late_i  (late_lesson_i),
    .early_i (early_lesson_i)
  );

  always_comb begin
    out_o.guessed_target = target;
    out_o.slot           = bubble(stopped_i);
    if (fetch_o) begin
      out_o.slot.pc     = pc_i;
      out_o.slot.word   = word;
      out_o.slot.status = '{
          valid: 1'b1, guess: guess, bubble: StallNone, exception: ExcNone, writes: NoDest,
          default: '0
      };
    end
  end

endmodule
