// Keeps the core in reset while it clears its arrays, an entry a clock.
module reset_sequencer (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic [16:0] entries_i,  // no fewer than any array has in use
  output logic        rst_no,
  output logic [15:0] sweep_o
);

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      rst_no  <= 1'b0;
      sweep_o <= '0;
    end else if (!rst_no) begin
      rst_no  <= 17'(sweep_o) + 17'd1 >= entries_i || sweep_o == '1;
      sweep_o <= sweep_o + 16'd1;
    end
  end

endmodule
