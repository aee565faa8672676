// Registers what happened in each cycle, for waveforms and the lockstep check. The core works
// without it. Arrays are indexed by stage from IF, or by operand from A.
module tracer
  import mipsoc_pkg::*;
(
  input  logic            clk_i,
  input  logic            rst_ni,
  input  logic            enable_i,
  input  logic            advance_i,
  input  stall_e          frozen_i,
  input  stall_e          stall_i,
  input  flush_t          flush_i,

  input  slot_t           if_i,
  input  slot_t           id_i,
  input  logic            hazard_i,
  input  logic            resolves_in_id_i,
  input  logic [1:0]      id_from_ex_i,
  input  logic [1:0]      id_from_mem_i,
  input  slot_t           ex_i,
  input  logic            ex_busy_i,
  input  logic [2:0]      ex_from_mem_i,
  input  logic [2:0]      ex_from_wb_i,
  input  word_t [3:0]     wires_i,  // EX's operands and result, and MEM's result
  input  slot_t           mem_i,
  input  logic [3:0]      size_i,
  input  word_t           first_i,
  input  pair_t           data_i,
  input  mem_wb_t         wb_i,
  input  logic            retires_i,
  input  logic            branch_i,
  input  logic            mispredicted_i,
  input  exception_e      exception_i,
  input  cache_event_e    icache_i,
  input  cache_event_e    dcache_i,

  output logic [4:0]      valid_o,
  output stall_e [4:0]    bubble_o,
  output flush_t          flush_o,
  output word_t [4:0]     pc_o,
  output word_t [4:0]     word_o,
  output stall_e          stall_o,
  output bypass_e [1:0]   forward_id_o,
  output bypass_e [2:0]   forward_ex_o,
  output cache_event_e    icache_o,
  output cache_event_e    dcache_o,
  output logic [3:0]      memory_size_o,
  output logic            memory_write_o,
  output word_t           memory_address_o,
  output pair_t           memory_data_o,
  output logic            retired_o,
  output logic            taken_o,
  output logic            mispredicted_o,
  output exception_e      exception_o,
  output dest_t           dest_o,
  output pair_t           result_o,
  output word_t [3:0]     wires_o,
  output logic [8:0]      requests_o
);

  logic unused_fields;
  assign unused_fields = ^{if_i, id_i, ex_i, mem_i, wb_i};

  logic       same_cycle_q;  // as the clock before
  logic [1:0] froze_q;       // the data cache, the instruction cache

  bypass_e from_mem;
  assign from_mem = mem_i.control.loads ? FromMemoryOutput : FromExMem;

  // An operand that was read too early shows as the register file's.
  function automatic bypass_e to_id(logic [1:0] n);
    if (id_i.status.stale[n]) to_id = FromRegfile;
    else to_id = id_from_ex_i[n[0]] ? FromAluOutput : id_from_mem_i[n[0]] ? from_mem : FromRegfile;
  endfunction

  function automatic bypass_e to_ex(logic [1:0] n);
    if (ex_i.status.stale[n]) to_ex = FromRegfile;
    else to_ex = ex_from_mem_i[n] ? from_mem : ex_from_wb_i[n] ? FromMemWb : FromRegfile;
  endfunction

  // Who asks for a stall or a flush, whether or not an older instruction overrules it.
  function automatic logic [8:0] requests();
    return {
      froze_q,
      exception_i != ExcNone,
      id_i.status.exception == ExcInterrupt,
      id_i.control.kind == KindSystem,
      (mem_i.control.resolved_in == BranchInMem && mem_i.status.wrong) ||
          (ex_i.control.resolved_in == BranchInEx && ex_i.status.wrong),
      id_i.status.wrong,
      ex_busy_i,
      hazard_i
    };
  endfunction

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      same_cycle_q <= 1'b0;
      froze_q      <= '0;
    end else if (enable_i) begin
      valid_o  <= {wb_i.slot.status.valid, mem_i.status.valid, ex_i.status.valid,
                   id_i.status.valid, if_i.status.valid};
      bubble_o <= {wb_i.slot.status.bubble, mem_i.status.bubble, ex_i.status.bubble,
                   id_i.status.bubble, if_i.status.bubble};
      pc_o     <= {wb_i.slot.pc, mem_i.pc, ex_i.pc, id_i.pc, if_i.pc};
      word_o   <= {wb_i.slot.word, mem_i.word, ex_i.word, id_i.word, if_i.word};

      // A lookup can fall in a clock that is not counted. It belongs to the next one that is.
      same_cycle_q <= !advance_i && frozen_i == StallNone;
      if (icache_i != CacheNone || !same_cycle_q) icache_o <= icache_i;
      if (dcache_i != CacheNone || !same_cycle_q) dcache_o <= dcache_i;

      // A frozen cycle shows what the stages hold, and nothing that they do.
      stall_o        <= frozen_i;
      flush_o        <= '{default: StallNone};
      forward_id_o   <= '{default: FromRegfile};
      forward_ex_o   <= '{default: FromRegfile};
      memory_size_o  <= '0;
      retired_o      <= 1'b0;
      taken_o        <= 1'b0;
      mispredicted_o <= 1'b0;
      exception_o    <= ExcNone;
      dest_o         <= NoDest;
      wires_o        <= '0;
      requests_o     <= '0;
      if (!advance_i) begin
        froze_q <= froze_q | {frozen_i == StallDcache, frozen_i == StallIcache};
      end else begin
        froze_q      <= '0;
        stall_o      <= stall_i;
        flush_o      <= flush_i;
        forward_ex_o <= {to_ex(2), to_ex(1), to_ex(0)};
        if (resolves_in_id_i) forward_id_o <= {to_id(1), to_id(0)};
        if (size_i != '0 && mem_i.status.exception == ExcNone) begin
          memory_size_o    <= size_i;
          memory_write_o   <= mem_i.control.kind == KindStore;
          memory_address_o <= first_i;
          memory_data_o    <= data_i >> {first_i[1:0], 3'b0} & ~('1 << {size_i, 3'b0});
        end
        retired_o      <= retires_i;
        taken_o        <= branch_i && wb_i.slot.status.taken;
        mispredicted_o <= mispredicted_i;
        exception_o    <= exception_i;
        dest_o         <= wb_i.slot.status.writes;
        result_o       <= wb_i.result;
        requests_o     <= requests();
        if (ex_i.status.valid && !ex_busy_i) wires_o[2:0] <= wires_i[2:0];
        if (mem_i.status.valid) wires_o[3] <= wires_i[3];
      end
    end
  end

endmodule
