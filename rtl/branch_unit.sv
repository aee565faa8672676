// Decides a branch or jump: whether it is taken, and where the program goes on.
module branch_unit
  import mipsoc_pkg::*, pipeline_pkg::*;
(
  input  logic   enable_i,
  input  logic   delay_slot_i,
  input  word_t  pc_i,
  input  word_t  word_i,
  input  word_t  a_i,
  input  word_t  b_i,
  input  guess_e guess_i,
  input  word_t  guessed_target_i,
  output logic   taken_o,
  output logic   wrong_o,
  output word_t  successor_o
);

  always_comb begin
    word_t target;
    target      = '0;
    taken_o     = 1'b0;
    wrong_o     = 1'b0;
    successor_o = '0;
    if (enable_i) begin
      target = branch_target(pc_i, word_i[15:0]);
      unique case (word_i[31:26])
        6'h00: begin  // jr, jalr. As in MARS, `jalr r, r` writes the link first and jumps to it.
          taken_o = 1'b1;
          target  = a_i;
          if (word_i[15:11] != '0 && word_i[15:11] == word_i[25:21]) begin
            target = link_address(pc_i, delay_slot_i);
          end
        end
        6'h02, 6'h03: begin  // j, jal
          taken_o = 1'b1;
          target  = jump_target(pc_i, word_i[25:0]);
        end
        6'h01:        taken_o = a_i[31] != word_i[16];  // bltz, bgez
        6'h04, 6'h14: taken_o = a_i == b_i;
        6'h05, 6'h15: taken_o = a_i != b_i;
        6'h06, 6'h16: taken_o = $signed(a_i) <= 0;
        6'h07, 6'h17: taken_o = $signed(a_i) > 0;
        default:      taken_o = a_i[0] == word_i[16];  // bc1f, bc1t
      endcase
      // No guess at all is wrong whatever the outcome, since fetch is waiting.
      wrong_o     = guess_i != (taken_o ? GuessTaken : GuessNotTaken);
      successor_o = taken_o ? target : link_address(pc_i, delay_slot_i);
      if (delay_slot_i && !taken_o && is_likely(word_i)) wrong_o = 1'b1;  // to fetch its slot
      if (is_return(word_i)) wrong_o |= target != guessed_target_i;
    end
  end

endmodule
