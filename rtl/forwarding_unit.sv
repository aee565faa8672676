// The multiplexer in front of one operand. It chooses between the value from the register file and
// the results of the two instructions ahead, of which the nearer is the newer.
module forwarding_unit
  import mipsoc_pkg::*;
(
  input  logic     enable_i,
  input  operand_t operand_i,
  input  pair_t    regfile_i,

  // A result that is not to be forwarded has NoDest.
  input  dest_t    near_dest_i,
  input  pair_t    near_result_i,
  input  bypass_e  near_path_i,
  input  dest_t    far_dest_i,
  input  pair_t    far_result_i,
  input  bypass_e  far_path_i,

  output pair_t    value_o,
  output bypass_e  path_o
);

  // The two halves of a pair can come from different places.
  always_comb begin
    value_o = regfile_i;
    path_o  = FromRegfile;
    if (enable_i && supplies(far_dest_i, operand_i)) begin
      value_o = overlay(operand_i, value_o, far_dest_i, far_result_i);
      path_o  = far_path_i;
    end
    if (enable_i && supplies(near_dest_i, operand_i)) begin
      value_o = overlay(operand_i, value_o, near_dest_i, near_result_i);
      path_o  = near_path_i;
    end
  end

endmodule
