// IF: fetches the word at the PC, numbers it, and guesses if it is a branch or jump.
module if_stage
  import mipsoc_pkg::*, pipeline_pkg::*, config_pkg::*;
(
  input  logic              clk_i,
  input  logic              rst_ni,
  input  logic              step_i,
  input  logic [15:0]       sweep_i,
  input  predictor_config_t config_i,
  input  logic              delay_slot_i,

  input  word_t             pc_i,
  input  stall_e            stopped_i,  // why nothing is being fetched
  input  culprit_t          stopper_i,
  input  logic              stays_i,    // its instruction is still here in the next cycle

  // The instruction cache.
  input  logic              present_i,     // an instruction stands at the PC
  input  logic              port_taken_i,  // MEM has the only memory port
  input  word_t             word_i,
  output logic              fetch_o,
  output logic              starved_o,     // the instruction cannot have its access yet

  input  lesson_t           late_lesson_i,
  input  lesson_t           early_lesson_i,

  output count_t            number_o,  // of this fetch, or else of the next
  output logic              is_transfer_o,
  output if_id_t            out_o
);

  logic valid, accessed_q;
  assign valid     = present_i && stopped_i == StallNone;
  assign starved_o = port_taken_i && valid && !accessed_q;
  assign fetch_o   = valid && !starved_o;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      accessed_q <= 1'b0;
      number_o   <= 64'd1;
    end else if (step_i) begin
      accessed_q <= stays_i && fetch_o;
      if (valid && !stays_i) number_o <= number_o + 1;
    end
  end

  word_t    word, target;
  kind_e    kind;
  guess_e   guess;
  reading_t reading;
  assign word = valid ? word_i : '0;

  predecoder u_predecoder (
    .word_i(word),
    .kind_o(kind)
  );
  assign is_transfer_o = kind != KindAlu;

  branch_predictor u_branch_predictor (
    .clk_i, .rst_ni, .sweep_i, .config_i, .delay_slot_i, .pc_i,
    .kind_i   (kind),
    .word_i   (word),
    .guess_o  (guess),
    .target_o (target),
    .reading_o(reading),
    .learn_i  (step_i),
    .late_i   (late_lesson_i),
    .early_i  (early_lesson_i)
  );

  always_comb begin
    out_o.guessed_target = target;
    if (valid) begin
      out_o.slot.pc      = pc_i;
      out_o.slot.word    = word;
      out_o.slot.control = Nop;
      out_o.slot.label   = '{
          id: id_t'(number_o), reading: reading, hazard: HazardNone, default: '0
      };
      out_o.slot.status  = '{
          valid: 1'b1, guess: guess, bubble: StallNone, exception: ExcNone, writes: NoDest,
          default: '0
      };
    end else if (stopped_i != StallNone) begin
      out_o.slot = bubble(stopped_i, HazardNone, stopper_i.id, stopper_i.pc);
    end else begin
      out_o.slot = bubble(StallNone, HazardNone, '0, '0);
    end
  end

  `ASSERTIONS begin
    `ASSERT(only_a_branch_waits_for_its_outcome, guess != GuessNone || kind == KindBranch)
    `ASSERT(a_guess_leads_to_the_real_target, guess != GuessTaken || is_return(word) ||
            (is(kind, KindBranch | KindJump) && target == direct_target(kind, pc_i, word)))
  end

endmodule
