// The multiplexer in front of one operand. `near` is the instruction just ahead, and `far` is the one
// ahead of that. README.md has the rules.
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

  logic  wanted;
  pair_t older;

  assign wanted      = enable_i && operand_i != '0;
  assign from_far_o  = wanted && far_ready_i && supplies(far_dest_i, operand_i);
  assign from_near_o = wanted && near_ready_i && supplies(near_dest_i, operand_i);

  assign older   = from_far_o ? overlay(operand_i, regfile_i, far_dest_i, far_result_i) : regfile_i;
  assign value_o = from_near_o ? overlay(operand_i, older, near_dest_i, near_result_i) : older;

endmodule
