// A machine with no pipeline, which runs each instruction whole as it leaves WB. It takes the
// results of the arithmetic from the core, and keeps its own PC and its own watched register.

logic commits;  // an instruction leaves WB, retired or with its exception
assign commits = dut.step && wb.status.valid;

////////////
// The PC //
////////////

typedef struct packed {
  word_t pc;
  logic  in_slot;  // of a taken branch, which goes to `target`
  word_t target;
} flow_t;

// "Delay slots" in docs/timing.md.
function automatic flow_t behind(flow_t flow, logic transfer, logic likely, logic taken,
                                 word_t target);
  if (flow.in_slot) return '{flow.target, 1'b0, '0};
  if (transfer && taken && options.delay_slot) return '{flow.pc + 32'd4, 1'b1, target};
  if (transfer && taken) return '{target, 1'b0, '0};
  if (transfer && likely && options.delay_slot) return '{flow.pc + 32'd8, 1'b0, '0};
  return '{flow.pc + 32'd4, 1'b0, '0};
endfunction

function automatic logic transfers(slot_t slot);
  return is(slot.control.kind, TransferKinds);
endfunction

flow_t flow_q, flow_behind_wb;

always_comb begin
  flow_behind_wb = behind(flow_q, transfers(wb), is_likely(wb.word), wb.status.taken,
                          dut.mem_wb_q.result[63:32]);
  if (wb.control.op == OpEret) flow_behind_wb = '{dut.epc_o, 1'b0, '0};
  if (dut.exception != ExcNone) flow_behind_wb = '{handler, 1'b0, '0};
  if (!wb.status.valid) flow_behind_wb = flow_q;
end

always_ff @(posedge clk_i) begin
  if (!rst_ni) flow_q <= '{entry_i, 1'b0, '0};
  else if (dut.step) flow_q <= flow_behind_wb;
end

//////////////////////////
// The watched register //
//////////////////////////

// As wide as prove.sh leaves the register file.
typedef logic [$bits(registers_t)/128-1:0] data_t;

function automatic data_t half(pair_t value, logic upper);
  return data_t'(upper ? value[63:32] : value[31:0]);
endfunction

function automatic logic reads(operand_t operand);
  return operand.num == watched || (operand.pair && (operand.num | 7'd1) == watched);
endfunction

function automatic data_t as_read(operand_t operand, pair_t value);
  return half(value, operand.num != watched);
endfunction

// The watched register after a write, which may be to another.
function automatic data_t written(data_t old, dest_t dest, pair_t result);
  if (watched == RegZero || !writes(dest, watched)) return old;
  return half(result, dest.word != watched && watched[0]);
endfunction

// What an instruction was given for its operands, if they are the watched register, and what it is
// to write unless it faults. This goes along with it, and the core never sees it.
typedef struct packed {
  data_t a, b, c;
  dest_t dest;
} deeds_t;

data_t  branch_a_q, branch_b_q;
deeds_t ex_deeds, mem_deeds, wb_deeds;

always_comb begin
  ex_deeds = '{
      as_read(ex.control.a, dut.ex_a), as_read(ex.control.b, dut.ex_b),
      as_read(ex.control.c, dut.ex_c), ex.control.dest
  };
  if (ex.control.resolved_in == BranchInId) {ex_deeds.a, ex_deeds.b} = {branch_a_q, branch_b_q};
  if (ex.status.exception != ExcNone) {ex_deeds.a, ex_deeds.b, ex_deeds.c} = '0;  // it has none
  // A division by zero writes nothing, and nor does MARS's untaken bgezal.
  if (is(ex.control.kind, LongKinds) && dut.u_ex_stage.by_zero) ex_deeds.dest = NoDest;
  if (transfers(ex) && mars && !dut.ex_out.slot.status.taken && !is_likely(ex.word)) begin
    ex_deeds.dest = NoDest;
  end
end

always_ff @(posedge clk_i) begin
  if (dut.step) begin
    {branch_a_q, branch_b_q} <= {data_t'(dut.branch_a), data_t'(dut.branch_b)};
    {mem_deeds, wb_deeds}    <= {ex_deeds, mem_deeds};
  end
end

function automatic logic operands_are(data_t value, control_t control, deeds_t deeds);
  return (!reads(control.a) || deeds.a == value) && (!reads(control.b) || deeds.b == value) &&
      (!reads(control.c) || deeds.c == value);
endfunction

data_t register_q, register_behind_wb, in_file;
logic  is_flag, host_writes;
assign in_file     = watched == RegZero ? '0 : dut.registers_o[watched];
assign is_flag     = watched >= RegFlag0 && watched < RegUserLocal;
assign host_writes = register_write_i && register_number_i == watched && watched != RegZero;

always_comb begin
  register_behind_wb = register_q;
  if (wb.status.valid && dut.exception == ExcNone) begin
    register_behind_wb = written(register_q, wb_deeds.dest, dut.mem_wb_q.result);
    if (wb.control.op == OpCtc1 && is_flag) begin  // FCSR has the flags in bits 23 and 25 to 31
      register_behind_wb = data_t'(dut.mem_wb_q.result[watched == RegFlag0 ? 23 : watched - 42]);
    end
  end
end

always_ff @(posedge clk_i) begin
  if (!rst_ni) register_q <= watched_i == RegZero ? '0 : dut.registers_o[watched_i];
  else if (dut.step) register_q <= register_behind_wb;
  else if (host_writes) register_q <= data_t'(register_data_i);
end

///////////////////////////////
// Devices and the trap unit //
///////////////////////////////

logic device_asked_q, syscall_asked_q;  // in this cycle

always_ff @(posedge clk_i) begin
  if (!rst_ni || dut.step) begin
    {device_asked_q, syscall_asked_q} <= '0;
  end else if (!hold_i) begin
    device_asked_q  <= device_asked_q || dut.device_request_o;
    syscall_asked_q <= syscall_asked_q || dut.syscall_request_o;
  end
end
