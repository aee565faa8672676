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

  // This never forwards. Your logic goes here.
  assign value_o     = regfile_i;
  assign from_near_o = 1'b0;
  assign from_far_o  = 1'b0;

endmodule
