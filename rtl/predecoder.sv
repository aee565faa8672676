// The little that IF must know about a word: whether it is a branch or a jump.
module predecoder
  import mipsoc_pkg::*;
(
  input  word_t word_i,
  output kind_e kind_o  // KindAlu stands for everything else
);

  always_comb begin
    kind_o = KindAlu;
    unique case (word_i[31:26])
      6'h00: begin  // jr, jalr
        if (word_i[20:0] == 21'h8 || {word_i[20:16], word_i[10:0]} == 16'h9) kind_o = KindJumpReg;
      end
      6'h01:        if (word_i[19:17] == '0) kind_o = KindBranch;  // bltz, bgez, and with links
      6'h02, 6'h03: kind_o = KindJump;
      6'h04, 6'h05: kind_o = KindBranch;  // beq, bne
      6'h06, 6'h07: if (word_i[20:16] == '0) kind_o = KindBranch;  // blez, bgtz
      6'h11:        if (word_i[25:21] == 5'h08 && !word_i[17]) kind_o = KindBranch;  // bc1f, bc1t
      default: ;
    endcase
  end

endmodule
