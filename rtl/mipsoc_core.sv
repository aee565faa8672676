// A five-stage MIPS32 core with two caches: the top level. docs/timing.md says what it must do in
// each cycle, and docs/rtl.md describes these ports.
//
// Every input goes straight to a register, so the outputs depend on state alone.
module mipsoc_core
  import mipsoc_pkg::*;
(
  input  logic             clk_i,
  input  logic             rst_ni,
  input  logic             hold_i,   // nothing moves, and the side and register ports work
  output logic             ready_o,  // reset is over
  input  logic [7:0]       irq_i,

  // The machine, sampled during reset.
  input  word_t            entry_i,
  input  word_t            handler_i,
  input  logic             forwarding_i,
  input  logic             interlocks_i,
  input  logic             plain_regfile_i,
  input  logic             load_store_bypass_i,
  input  branch_stage_e    branch_stage_i,
  input  logic             alu_branch_bypass_i,
  input  predictor_e       predictor_i,
  input  logic [16:0]      predictor_entries_i,
  input  logic [1:0]       predictor_init_i,
  input  logic [16:0]      btb_entries_i,
  input  logic             delay_slot_i,
  input  logic [15:0]      latency_i[5],     // mul, div, fadd, fmul, fdiv
  input  logic [4:0]       ways_i[2],        // of the instruction cache and the data cache
  input  logic [3:0]       set_bits_i[2],
  input  logic [3:0]       block_bits_i[2],
  input  replacement_e     replacement_i,
  input  logic             write_through_i,
  input  logic             write_allocate_i,
  input  logic [15:0]      miss_penalty_i,
  input  logic [15:0]      word_penalty_i,
  input  logic [15:0]      write_penalty_i,

  // Instruction memory.
  output word_t            imem_address_o,
  input  word_t            imem_data_i,
  input  logic             imem_present_i,

  // Data memory.
  output logic             dmem_read_o,
  output word_t            dmem_read_address_o,
  input  pair_t            dmem_read_data_i,
  input  logic             dmem_is_ram_i,
  output logic [7:0]       dmem_write_lanes_o,
  output word_t            dmem_write_address_o,
  output pair_t            dmem_write_data_o,

  // Devices.
  output logic             device_request_o,
  output logic             device_write_o,
  output logic [3:0]       device_size_o,
  output word_t            device_address_o,
  output pair_t            device_write_data_o,
  input  pair_t            device_read_data_i,
  input  logic             device_error_i,

  // The trap unit, with its ways into the registers and the data cache.
  output logic             syscall_request_o,
  input  syscall_outcome_e syscall_outcome_i,
  output word_t            registers_o[NumRegs],
  input  logic             register_write_i,
  input  reg_t             register_number_i,
  input  word_t            register_data_i,
  input  logic             side_request_i,
  input  word_t            side_address_i,
  input  logic [3:0]       side_write_lanes_i,
  input  word_t            side_write_data_i,
  output logic             side_newer_o,
  output word_t            side_read_data_o,

  // With interlocks off: the instruction that WB finishes read operands C, B, A too early.
  output logic [2:0]       stale_o,
  output reg_t             stale_registers_o[3],
  output word_t            oldest_pc_o,  // of the instructions that have not retired

  output halt_e            halt_o,
  output exception_e       halt_exception_o,
  output word_t            halt_pc_o,
  output word_t            halt_detail_o,

  output word_t            bad_vaddr_o,
  output word_t            status_o,
  output word_t            cause_o,
  output word_t            epc_o,

  // See counters.sv.
  output count_t           cycles_o,
  output count_t           outcomes_o[8],
  output count_t           branches_o[4],
  output count_t           icache_events_o[4],
  output count_t           dcache_events_o[4],

  // See tracer.sv.
  input  logic             trace_i,
  output logic             trace_valid_o[5],
  output stall_e           trace_bubble_o[5],
  output stall_e           trace_flush_o[4],
  output word_t            trace_pc_o[5],
  output word_t            trace_word_o[5],
  output stall_e           trace_stall_o,
  output bypass_e          trace_forward_id_o[2],
  output bypass_e          trace_forward_ex_o[3],
  output cache_event_e     trace_icache_o,
  output cache_event_e     trace_dcache_o,
  output logic [3:0]       trace_memory_size_o,
  output logic             trace_memory_write_o,
  output word_t            trace_memory_address_o,
  output pair_t            trace_memory_data_o,
  output logic             trace_retired_o,
  output logic             trace_taken_o,
  output logic             trace_mispredicted_o,
  output exception_e       trace_exception_o,
  output reg_t             trace_word_dest_o,
  output reg_t             trace_pair_dest_o,
  output pair_t            trace_result_o,
  output logic [8:0]       trace_requests_o
);

  /////////////////////////////
  // Configuration and reset //
  /////////////////////////////

  word_t             handler_q;
  hazard_config_t    hazards_q;
  branch_stage_e     branch_stage_q;
  logic              delay_slot_q;
  predictor_config_t predictor_q;
  latency_config_t   latency_q;
  geometry_t         icache_q, dcache_q;
  cache_policy_t     policy_q;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      handler_q      <= handler_i;
      hazards_q      <= '{forwarding_i, interlocks_i, plain_regfile_i, load_store_bypass_i,
                          alu_branch_bypass_i};
      branch_stage_q <= branch_stage_i;
      delay_slot_q   <= delay_slot_i;
      predictor_q    <= '{predictor_i, predictor_init_i, btb_entries_i, predictor_entries_i};
      latency_q      <= '{latency_i[0], latency_i[1], latency_i[2], latency_i[3], latency_i[4]};
      icache_q       <= '{ways_i[0], set_bits_i[0], block_bits_i[0]};
      dcache_q       <= '{ways_i[1], set_bits_i[1], block_bits_i[1]};
      policy_q       <= '{replacement_i, write_through_i, write_allocate_i, miss_penalty_i,
                          word_penalty_i, write_penalty_i};
    end
  end

  logic        rst_n;
  logic [15:0] sweep;
  assign ready_o = rst_n;

  // The OR of the sizes is at least the largest of them. There are eight counters.
  reset_sequencer u_reset_sequencer (
    .clk_i,
    .rst_ni,
    .entries_i(17'd8 | predictor_q.entries | predictor_q.btb_entries |
               17'(icache_q.ways) << icache_q.set_bits | 17'(dcache_q.ways) << dcache_q.set_bits),
    .rst_no   (rst_n),
    .sweep_o  (sweep)
  );

  ///////////////////////
  // Clocks and cycles //
  ///////////////////////

  // A clock advances the pipeline, or is a frozen cycle of a miss, or waits for something that the
  // timing rules give no time: a device, a syscall, or a block that outlasts its penalty.
  logic   icache_frozen, icache_ready, dcache_frozen, dcache_ready;
  logic   advance, step, counts;
  stall_e frozen;

  assign frozen = icache_frozen ? StallIcache : dcache_frozen ? StallDcache : StallNone;
  assign advance = rst_n && icache_ready && dcache_ready && !device_request_o && !syscall_request_o;
  assign counts = advance || frozen != StallNone;
  assign step = advance && !hold_i;

  //////////////////
  // The pipeline //
  //////////////////

  if_id_t  if_out, if_id_q;
  id_ex_t  id_out, id_ex_q;
  ex_mem_t ex_out, ex_mem_q;
  mem_wb_t mem_out, mem_wb_q;

  word_t       pc, next_pc;
  stall_e      stopped, stall;
  flush_t      flush;
  delay_slot_t slots;
  lesson_t     branch_lesson, jump_lesson;
  logic [4:0]  requests;
  logic        next_fetch, resolves_in_id;

  // IF

  logic         present, fetch, if_is_transfer;
  pair_t        fetched;
  cache_event_e icache_event;

  if_stage u_if_stage (
    .clk_i,
    .rst_ni         (rst_n),
    .sweep_i        (sweep),
    .config_i       (predictor_q),
    .pc_i           (pc),
    .stopped_i      (stopped),
    .present_i      (present),
    .word_i         (fetched[31:0]),
    .fetch_o        (fetch),
    .learn_i        (step),
    .branch_lesson_i(branch_lesson),
    .jump_lesson_i  (jump_lesson),
    .is_transfer_o  (if_is_transfer),
    .out_o          (if_out)
  );

  logic       unused_newer;
  logic [7:0] unused_lanes;
  word_t      unused_address, unused_word;
  pair_t      unused_data;

  cache u_icache (
    .clk_i,
    .rst_ni             (rst_n),
    .hold_i,
    .sweep_i            (sweep[13:0]),
    .geometry_i         (icache_q),
    .policy_i           (policy_q),
    .request_i          (fetch),
    .address_i          (pc),
    .double_i           (1'b0),
    .write_lanes_i      ('0),
    .write_data_i       ('0),
    .read_data_o        (fetched),
    .mapped_o           (present),
    .event_o            (icache_event),
    .frozen_o           (icache_frozen),
    .ready_o            (icache_ready),
    .finish_i           (next_fetch),
    .next_address_i     (next_pc),
    .mem_read_address_o (imem_address_o),
    .mem_read_data_i    (64'(imem_data_i)),
    .mem_mapped_i       (imem_present_i),
    .mem_write_lanes_o  (unused_lanes),
    .mem_write_address_o(unused_address),
    .mem_write_data_o   (unused_data),
    .side_request_i     (1'b0),
    .side_address_i     ('0),
    .side_write_lanes_i ('0),
    .side_write_data_i  ('0),
    .side_newer_o       (unused_newer),
    .side_read_data_o   (unused_word)
  );

  // ID

  operand_t   source_a, source_b, source_c;
  pair_t      value_a, value_b, value_c;
  logic [7:0] interrupt;
  logic       hazard;
  bypass_e    forward_a, forward_b;
  writer_t    wb_writer;
  assign wb_writer = as_writer(mem_wb_q.slot);

  id_stage u_id_stage (
    .config_i      (hazards_q),
    .branch_stage_i(branch_stage_q),
    .delay_slot_i  (delay_slot_q),
    .slot_i        (if_id_q.slot),
    .odd_slot_i    (if_is_transfer || !fetch),
    .interrupt_i   (interrupt),
    .a_o           (source_a),
    .b_o           (source_b),
    .c_o           (source_c),
    .a_i           (value_a),
    .b_i           (value_b),
    .c_i           (value_c),
    .ex_i          (as_writer(ex_out.slot)),
    .ex_result_i   (ex_out.result),
    .mem_i         (as_writer(mem_out.slot)),
    .mem_result_i  (mem_out.result),
    .wb_i          (wb_writer),
    .hazard_o      (hazard),
    .forward_a_o   (forward_a),
    .forward_b_o   (forward_b),
    .out_o         (id_out)
  );

  register_file u_register_file (
    .clk_i,
    .rst_ni       (rst_n),
    .a_i          (source_a),
    .b_i          (source_b),
    .c_i          (source_c),
    .a_o          (value_a),
    .b_o          (value_b),
    .c_o          (value_c),
    .write_i      (step),
    .dest_i       (written(wb_writer)),
    .result_i     (mem_wb_q.result),
    .write_first_i(hazards_q.forwarding || !hazards_q.plain_regfile),
    .host_write_i (register_write_i),
    .host_reg_i   (register_number_i),
    .host_data_i  (register_data_i),
    .registers_o
  );

  // EX

  word_t   cp0_data;
  logic    ex_busy;
  pair_t   ex_operand[3];
  bypass_e forward_ex[3];

  ex_stage u_ex_stage (
    .clk_i,
    .rst_ni             (rst_n),
    .step_i             (step),
    .forwarding_i       (hazards_q.forwarding),
    .load_store_bypass_i(hazards_q.load_store_bypass),
    .branch_stage_i     (branch_stage_q),
    .delay_slot_i       (delay_slot_q),
    .latency_i          (latency_q),
    .in_i               (id_ex_q),
    .stays_i            (stall == StallStructural),
    .cp0_i              (cp0_data),
    .mem_i              (as_writer(ex_mem_q.slot)),
    .ex_mem_result_i    (ex_mem_q.result),
    .memory_output_i    (mem_out.result),
    .wb_i               (wb_writer),
    .mem_wb_result_i    (mem_wb_q.result),
    .busy_o             (ex_busy),
    .operand_o          (ex_operand),
    .forward_o          (forward_ex),
    .out_o              (ex_out)
  );

  // MEM

  exception_e   exception;  // taken in WB
  logic         is_ram, dcache_request, double, accessed;
  logic [3:0]   write_lanes;
  pair_t        write_data, read_data, accessed_bytes;
  access_t      access;
  cache_event_e dcache_event;

  mem_stage u_mem_stage (
    .clk_i,
    .rst_ni         (rst_n),
    .hold_i,
    .in_i           (ex_mem_q),
    .enable_i       (exception == ExcNone && icache_ready),
    .is_ram_i       (is_ram),
    .cache_request_o(dcache_request),
    .double_o       (double),
    .write_lanes_o  (write_lanes),
    .write_data_o   (write_data),
    .read_data_i    (read_data),
    .device_request_o,
    .device_data_i  (device_read_data_i),
    .device_error_i,
    .request_o      (access),
    .done_o         (accessed),
    .bytes_o        (accessed_bytes),
    .out_o          (mem_out)
  );
  assign {device_write_o, device_size_o, device_address_o, device_write_data_o} = access;

  cache u_dcache (
    .clk_i,
    .rst_ni             (rst_n),
    .hold_i,
    .sweep_i            (sweep[13:0]),
    .geometry_i         (dcache_q),
    .policy_i           (policy_q),
    .request_i          (dcache_request),
    .address_i          (ex_mem_q.result[31:0]),
    .double_i           (double),
    .write_lanes_i      (write_lanes),
    .write_data_i       (write_data),
    .read_data_o        (read_data),
    .mapped_o           (is_ram),
    .event_o            (dcache_event),
    .frozen_o           (dcache_frozen),
    .ready_o            (dcache_ready),
    .finish_i           (advance),
    .next_address_i     (advance ? ex_out.result[31:0] : ex_mem_q.result[31:0]),
    .mem_read_address_o (dmem_read_address_o),
    .mem_read_data_i    (dmem_read_data_i),
    .mem_mapped_i       (dmem_is_ram_i),
    .mem_write_lanes_o  (dmem_write_lanes_o),
    .mem_write_address_o(dmem_write_address_o),
    .mem_write_data_o   (dmem_write_data_o),
    .side_request_i,
    .side_address_i,
    .side_write_lanes_i,
    .side_write_data_i,
    .side_newer_o,
    .side_read_data_o
  );
  assign dmem_read_o = is_access(advance ? id_ex_q.slot.control.kind : ex_mem_q.slot.control.kind);

  // WB

  control_t    wb_control;
  retirement_t retirement;
  logic        exits;
  assign wb_control = mem_wb_q.slot.control;

  wb_stage u_wb_stage (
    .clk_i,
    .rst_ni      (rst_n),
    .hold_i,
    .predictor_i (predictor_q.kind),
    .status_i    (mem_wb_q.slot.status),
    .kind_i      (wb_control.kind),
    .op_i        (wb_control.op),
    .syscall_request_o,
    .syscall_outcome_i,
    .exception_o (exception),
    .exits_o     (exits),
    .retirement_o(retirement)
  );
  assign stale_o           = advance ? mem_wb_q.slot.status.stale : '0;
  assign stale_registers_o = '{wb_control.a.num, wb_control.b.num, wb_control.c.num};

  cp0 u_cp0 (
    .clk_i,
    .rst_ni         (rst_n),
    .step_i         (step),
    .irq_i,
    .interrupt_o    (interrupt),
    .read_number_i  (id_ex_q.slot.word[15:11]),
    .read_data_o    (cp0_data),
    .exception_i    (exception),
    .mtc0_i         (wb_control.op == OpMtc0),
    .eret_i         (wb_control.op == OpEret),
    .write_number_i (mem_wb_q.slot.word[15:11]),
    .data_i         (mem_wb_q.result[31:0]),
    .pc_i           (mem_wb_q.slot.pc),
    .in_taken_slot_i(mem_wb_q.slot.status.in_taken_slot),
    .bad_vaddr_o,
    .status_o,
    .cause_o,
    .epc_o
  );

  // Between the stages

  function automatic occupant_t occupant(slot_t slot, word_t successor);
    return '{slot.control.kind, slot.status, successor, slot.pc};
  endfunction

  pipeline_control u_pipeline_control (
    .clk_i,
    .rst_ni             (rst_n),
    .step_i             (step),
    .advance_i          (advance),
    .entry_i,
    .handler_i          (handler_q),
    .branch_stage_i     (branch_stage_q),
    .delay_slot_i       (delay_slot_q),
    .exception_i        (exception != ExcNone),
    .wb_system_i        (wb_control.kind == KindSystem),
    .eret_i             (wb_control.op == OpEret),
    .epc_i              (epc_o),
    .mem_i              (occupant(ex_mem_q.slot, ex_mem_q.result[63:32])),
    .ex_i               (occupant(ex_out.slot, ex_out.result[63:32])),
    .ex_busy_i          (ex_busy),
    .id_i               (occupant(id_out.slot, id_out.successor)),
    .id_hazard_i        (hazard),
    .id_guessed_target_i(if_id_q.guessed_target),
    .if_valid_i         (fetch),
    .if_guess_i         (if_out.slot.status.guess),
    .if_guessed_target_i(if_out.guessed_target),
    .pc_o               (pc),
    .next_pc_o          (next_pc),
    .stopped_o          (stopped),
    .next_fetch_o       (next_fetch),
    .stall_o            (stall),
    .flush_o            (flush),
    .slots_o            (slots),
    .resolves_in_id_o   (resolves_in_id),
    .branch_lesson_o    (branch_lesson),
    .jump_lesson_o      (jump_lesson),
    .requests_o         (requests)
  );

  pipeline_registers u_pipeline_registers (
    .clk_i,
    .rst_ni      (rst_n),
    .step_i      (step),
    .stall_i     (stall),
    .flush_i     (flush),
    .slots_i     (slots),
    .if_i        (if_out),
    .id_i        (id_out),
    .ex_i        (ex_out),
    .mem_i       (mem_out),
    .ex_operand_i(ex_operand),
    .if_id_o     (if_id_q),
    .id_ex_o     (id_ex_q),
    .ex_mem_o    (ex_mem_q),
    .mem_wb_o    (mem_wb_q)
  );

  /////////////////
  // Observation //
  /////////////////

  logic [3:0] occupied;
  assign occupied = {mem_wb_q.slot.status.valid, ex_mem_q.slot.status.valid,
                     id_ex_q.slot.status.valid, if_id_q.slot.status.valid};

  assign oldest_pc_o = occupied[3] ? mem_wb_q.slot.pc :
                       occupied[2] ? ex_mem_q.slot.pc :
                       occupied[1] ? id_ex_q.slot.pc :
                       occupied[0] ? if_id_q.slot.pc : pc;

  halt_unit u_halt_unit (
    .clk_i,
    .rst_ni     (rst_n),
    .step_i     (step),
    .empty_i    (!fetch && occupied == '0),
    .pc_i       (pc),
    .wb_i       (mem_wb_q),
    .exception_i(exception),
    .exits_i    (exits),
    .reason_o   (halt_o),
    .exception_o(halt_exception_o),
    .last_pc_o  (halt_pc_o),
    .detail_o   (halt_detail_o)
  );

  counters u_counters (
    .clk_i,
    .rst_ni      (rst_n),
    .hold_i,
    .sweep_i     (sweep[2:0]),
    .counts_i    (counts),
    .frozen_i    (frozen),
    .retirement_i(retirement),
    .icache_i    (icache_event),
    .dcache_i    (dcache_event),
    .cycles_o,
    .outcomes_o,
    .branches_o,
    .icache_o    (icache_events_o),
    .dcache_o    (dcache_events_o)
  );

  tracer u_tracer (
    .clk_i,
    .rst_ni          (rst_n),
    .enable_i        (trace_i && !hold_i),
    .counts_i        (counts),
    .frozen_i        (frozen),
    .if_i            (if_out.slot),
    .id_i            (if_id_q.slot),
    .ex_i            (id_ex_q.slot),
    .mem_i           (ex_mem_q.slot),
    .wb_i            (mem_wb_q),
    .flush_i         (flush),
    .stall_i         (stall),
    .resolves_in_id_i(resolves_in_id),
    .id_stale_i      (id_out.slot.status.stale[1:0]),
    .forward_a_i     (forward_a),
    .forward_b_i     (forward_b),
    .forward_ex_i    (forward_ex),
    .icache_i        (icache_event),
    .dcache_i        (dcache_event),
    .accessed_i      (accessed),
    .access_i        (access),
    .bytes_i         (accessed_bytes),
    .retirement_i    (retirement),
    .exception_i     (exception),
    .requests_i      ({id_out.slot.status.exception == ExcInterrupt, requests}),
    .valid_o         (trace_valid_o),
    .bubble_o        (trace_bubble_o),
    .flush_o         (trace_flush_o),
    .pc_o            (trace_pc_o),
    .word_o          (trace_word_o),
    .stall_o         (trace_stall_o),
    .forward_id_o    (trace_forward_id_o),
    .forward_ex_o    (trace_forward_ex_o),
    .icache_o        (trace_icache_o),
    .dcache_o        (trace_dcache_o),
    .memory_size_o   (trace_memory_size_o),
    .memory_write_o  (trace_memory_write_o),
    .memory_address_o(trace_memory_address_o),
    .memory_data_o   (trace_memory_data_o),
    .retired_o       (trace_retired_o),
    .taken_o         (trace_taken_o),
    .mispredicted_o  (trace_mispredicted_o),
    .exception_o     (trace_exception_o),
    .word_dest_o     (trace_word_dest_o),
    .pair_dest_o     (trace_pair_dest_o),
    .result_o        (trace_result_o),
    .requests_o      (trace_requests_o)
  );

endmodule
