// What must hold at every clock edge. A unit ends with its assertions:
//
//   `ASSERTIONS begin
//     `ASSERT(its_name, its_condition)
//   end
//
// They are checked while the core's `check_i` is set, as it is in lockstep, and one that fails
// leaves its name in `failed_assertion_o`. `./dev prove` has its own form of the two macros.
`ifndef ASSERT
`define ASSERTIONS always @(posedge mipsoc_core.clk_i) if (mipsoc_core.check_i)
`define ASSERT(name, condition) if (!(condition)) mipsoc_core.failed_assertion_o <= 384'(`"name`");
`endif
