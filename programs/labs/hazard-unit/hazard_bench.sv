// Marks a hazard unit on random inputs. An output counts only where the core would use it.
module hazard_bench;
  logic [4:0] id_rs, id_rt, ex_rs, ex_rt, ex_dest, mem_rt, mem_dest, wb_dest;
  logic id_branch, id_store, ex_load, mem_load;
  logic [1:0] forward_a, forward_b;
  logic forward_id_a, forward_id_b, forward_store, stall;

  hazard_unit unit (.*);

  // 2 if the instruction in MEM is the latest to write it, and 1 if that in WB is.
  function automatic logic [1:0] newest(logic [4:0] operand);
    return operand == 0 ? 0 : operand == mem_dest ? 2 : operand == wb_dest ? 1 : 0;
  endfunction

  // In how many cycles it can be forwarded.
  function automatic int ready_in(logic [4:0] operand);
    if (operand == 0) return 0;
    if (operand == ex_dest) return ex_load ? 2 : 1;
    return operand == mem_dest && mem_load ? 1 : 0;
  endfunction

  function automatic logic must_stall();
    return ready_in(id_rs) > (id_branch ? 0 : 1) || ready_in(id_rt) > (id_branch ? 0 : id_store ? 2 : 1);
  endfunction

  function automatic logic right_in_ex(logic [4:0] operand, logic [1:0] forward);
    return forward == newest(operand) || newest(operand) == 2 && mem_load;
  endfunction

  function automatic logic right_in_id(logic [4:0] operand, logic forward);
    return forward == (newest(operand) == 2) || !id_branch || must_stall();
  endfunction

  function automatic logic right();
    if ($test$plusargs("alu")) return right_in_ex(ex_rs, forward_a) && right_in_ex(ex_rt, forward_b);
    if ($test$plusargs("branch")) return right_in_id(id_rs, forward_id_a) && right_in_id(id_rt, forward_id_b);
    if ($test$plusargs("store")) return forward_store == (mem_rt != 0 && mem_rt == wb_dest) || mem_dest != 0;
    return stall == must_stall();
  endfunction

  logic [4:0] pool[4];
  function automatic logic [4:0] any();
    return pool[$urandom%4];
  endfunction

  initial begin
    automatic int wrong = 0;
    repeat (20000) begin
      pool = '{0, 5'($urandom), 5'($urandom), 5'($urandom)};
      {id_rs, id_rt, ex_rs, ex_rt} = {any(), any(), any(), any()};
      {ex_dest, mem_rt, mem_dest, wb_dest} = {any(), any(), any(), any()};
      {id_branch, id_store, ex_load, mem_load} = 4'($urandom);
      if (id_branch) id_store = 0;
      #1 if (!right()) wrong++;
    end
    $display("%0d cases wrong", wrong);
    $finish;
  end
endmodule
