// The little that IF must know about a word: whether it is a branch or a jump.
module predecoder
  import mipsoc_pkg::*;
(
  input  word_t word_i,
  output kind_e kind_o  // KindAlu stands for everything else
);

  logic unused_hint;
  assign unused_hint = word_i[10];

  always_comb begin
    kind_o = KindAlu;
    unique case (word_i[31:26])
      6'h00: begin  // jr, jalr
        if ({word_i[20:11], word_i[9:0]} == 20'h8 || {word_i[20:16], word_i[9:0]} == 15'h9) begin
          kind_o = KindJumpReg;
        end
      end
      6'h02, 6'h03: kind_o = KindJump;

      // Each has its branch-likely.
      6'h01: if (word_i[19:18] == '0) kind_o = KindBranch;  // bltz, bgez, and with links
      6'h04, 6'h05, 6'h14, 6'h15: kind_o = KindBranch;  // beq, bne
      6'h06, 6'h07, 6'h16, 6'h17: if (word_i[20:16] == '0) kind_o = KindBranch;  // blez, bgtz
      6'h11: if (word_i[25:21] == 5'h08) kind_o = KindBranch;  // bc1f, bc1t
      default: ;
    endcase
  end

endmodule
