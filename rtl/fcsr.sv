// The FPU's control and status register: the rounding mode, the flags that operations have raised,
// and a copy of the condition flags.
module fcsr
  import mipsoc_pkg::*;
(
  input  logic       clk_i,
  input  logic       rst_ni,
  input  logic       step_i,
  input  logic       mars_i,  // MARS keeps nothing here

  // The instruction in EX. An exception ahead of it, in MEM, will flush it.
  input  control_t   control_i,
  input  logic       leaves_i,
  input  exception_e ahead_i,
  input  fpu_flags_t flags_i,
  input  logic       condition_i,

  // ctc1, in WB.
  input  logic       write_i,
  input  word_t      data_i,

  output word_t      fcsr_o
);

  logic unused_fields;
  assign unused_fields = ^control_i;

  logic [4:0] place;  // of the condition flag that a comparison writes
  assign place = 5'(control_i.dest.word - RegFlag0) +
      (control_i.dest.word == RegFlag0 ? 5'd23 : 5'd24);

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      fcsr_o <= '0;
    end else if (step_i && write_i) begin
      fcsr_o <= data_i & 32'hff83_ffff;
    end else if (step_i && !mars_i && is(control_i.kind, FloatKinds)) begin
      if (leaves_i && ahead_i == ExcNone) begin
        fcsr_o[6:2] <= fcsr_o[6:2] | flags_i;
        if (control_i.op == OpCompare) fcsr_o[place] <= condition_i;
      end
    end
  end

endmodule
