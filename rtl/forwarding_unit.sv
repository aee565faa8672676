// The multiplexer in front of one operand. It chooses between the value from the register file and
// the results of the two instructions ahead, of which the nearer is the newer.
module forwarding_unit
  import mipsoc_pkg::*;
(
  input  logic     enable_i,
  input  operand_t operand_i,
  input  pair_t    regfile_i,

  input  logic     near_ready_i,
  input  dest_t    near_dest_i,
  input  pair_t    near_result_i,
  input  logic     far_ready_i,
  input  dest_t    far_dest_i,
  input  pair_t    far_result_i,

  output pair_t    value_o,
  output logic     from_near_o,
  output logic     from_far_o
);

  // The two halves of a pair can come from different places.
  always_comb begin
    value_o     = regfile_i;
    from_near_o = 1'b0;
    from_far_o  = 1'b0;
    if (enable_i && operand_i != '0) begin
      if (supplies(far_dest_i, operand_i)) from_far_o = far_ready_i;
      if (from_far_o) value_o = overlay(operand_i, value_o, far_dest_i, far_result_i);
      if (supplies(near_dest_i, operand_i)) from_near_o = near_ready_i;
      if (from_near_o) value_o = overlay(operand_i, value_o, near_dest_i, near_result_i);
    end
  end

endmodule
