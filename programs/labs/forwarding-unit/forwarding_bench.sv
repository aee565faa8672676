// Tries a forwarding unit on a few situations, and prints what it chose. A plusarg picks the group.
module forwarding_bench
  import mipsoc_pkg::*;
;
  localparam reg_t T0 = 7'd8, T1 = 7'd9, F2 = 7'd34, F3 = 7'd35;

  logic enable_i = 1'b1, near_ready_i = 1'b1, far_ready_i = 1'b1, from_near_o, from_far_o;
  operand_t operand_i;
  dest_t near_dest_i, far_dest_i;
  pair_t regfile_i = 64'h00000011_00000010, near_result_i = 64'h000000a1_000000a0;
  pair_t far_result_i = 64'h000000f1_000000f0, value_o;

  forwarding_unit unit (.*);

  function automatic dest_t word(reg_t r);
    return '{pair: RegNone, word: r};
  endfunction

  function automatic dest_t pair(reg_t r);
    return '{pair: r, word: RegNone};
  endfunction

  task automatic show(string situation, operand_t operand, dest_t near, dest_t far);
    operand_i   = operand;
    near_dest_i = near;
    far_dest_i  = far;
    #1;
    $write("%s: near=%b far=%b value=", situation, from_near_o, from_far_o);
    if (operand.pair) $write("%0h:", value_o[63:32]);
    $display("%0h", value_o[31:0]);
  endtask

  initial begin
    if ($test$plusargs("paths")) begin
      show("no writer", {1'b0, T0}, word(T1), NoDest);
      show("near writes it", {1'b0, T0}, word(T0), word(T1));
      show("far writes it", {1'b0, T0}, word(T1), word(T0));
      show("both write it", {1'b0, T0}, word(T0), word(T0));
    end
    if ($test$plusargs("guards")) begin
      near_ready_i = 1'b0;
      show("near is not ready", {1'b0, T0}, word(T0), word(T0));
      far_ready_i = 1'b0;
      show("neither is ready", {1'b0, T0}, word(T0), word(T0));
      {enable_i, near_ready_i, far_ready_i} = 3'b011;
      show("disabled", {1'b0, T0}, word(T0), word(T0));
    end
    if ($test$plusargs("pairs")) begin
      show("a whole pair", {1'b1, F2}, pair(F2), NoDest);
      show("half of a pair", {1'b0, F3}, NoDest, pair(F2));
      show("a half from each", {1'b1, F2}, word(F3), word(F2));
    end
    $finish;
  end

endmodule
