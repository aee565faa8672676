// The five stages, the latches between them, and the units that they share.
module pipeline
  import mipsoc_pkg::*, pipeline_pkg::*, config_pkg::*, units_pkg::*, record_pkg::*;
(
  input  logic              clk_i,
  input  logic              rst_ni,
  input  logic              hold_i,
  input  logic [15:0]       sweep_i,
  input  word_t             entry_i,
  input  word_t             handler_i,
  input  logic              mars_i,
  input  pipeline_config_t  config_i,
  input  hazard_config_t    hazards_i,
  input  predictor_config_t predictor_i,
  input  latency_config_t   latency_i,
  output logic              advance_o,  // this clock ends a cycle that is not frozen
  output verdict_t          verdict_o,

  // See memory_system.sv.
  output logic              fetch_o, fetch_ends_o,
  output word_t             pc_o, next_pc_o,
  input  logic              present_i, icache_ready_i,
  input  word_t             fetched_i,
  output logic              access_o, next_access_o,
  output word_t             address_o, next_address_o,
  output logic [3:0]        write_lanes_o,
  input  logic              is_ram_i, dcache_ready_i,
  input  pair_t             read_data_i,
  input  stall_e            frozen_i,
  input  penalty_t          penalty_i,
  input  accesses_t         accesses_i,

  // The rest are ports of mipsoc_core.sv.
  input  logic [7:0]        irq_i,
  output logic              device_request_o, device_write_o,
  output logic [3:0]        device_size_o,
  output word_t             device_address_o,
  output pair_t             device_write_data_o,
  input  pair_t             device_read_data_i,
  input  logic              device_error_i,
  output logic              syscall_request_o,
  input  logic              syscall_exits_i,
  input  exception_e        syscall_exception_i,
  input  word_t             syscall_bad_address_i,
  output registers_t        registers_o,
  input  logic              register_write_i,
  input  reg_t              register_number_i,
  input  word_t             register_data_i,
  output logic [2:0]        stale_o,
  output operand_t [2:0]    stale_operands_o,
  output word_t             oldest_pc_o,
  output halt_e             halt_o,
  output exception_e        halt_exception_o,
  output word_t             halt_pc_o, halt_detail_o,
  output word_t             bad_vaddr_o, status_o, cause_o, epc_o, fcsr_o,
  input  logic              trace_i, trace_requests_i,
  output occupants_t        trace_stages_o,
  output unit_occupants_t   trace_units_o,
  output byte_t             trace_operations_o,
  output wires_t            trace_wires_o,
  output cache_access_t     trace_icache_o, trace_dcache_o,
  output events_t           trace_events_o,
  output forwards_t         trace_forwards_o,
  output logic [14:0]       trace_requests_o
);

  // A clock advances the pipeline, or is a frozen cycle of a miss, or waits for something that the
  // timing rules give no time: a device, a syscall, or a block that outlasts its penalty.
  logic step;
  assign advance_o =
      rst_ni && icache_ready_i && dcache_ready_i && !device_request_o && !syscall_request_o;
  assign step = advance_o && !hold_i;

  if_id_t  if_out, if_id_q;
  id_ex_t  id_out, id_ex_q;
  ex_mem_t ex_out, ex_mem_q;
  mem_wb_t mem_out, mem_wb_q;

  word_t       next_pc;
  stall_e      stopped;
  hazard_e     stall;
  held_t       held;
  flush_t      flush;
  culprit_t    stopper, flusher;
  delay_slot_t slots;
  lesson_t     late_lesson, early_lesson;
  exception_e  exception;  // taken in WB

  window_t    window;
  operations_t operations;
  outcomes_t  outcomes;
  dest_t      unit_writes;

  // IF

  logic   port_taken, starved, if_is_transfer;
  count_t latest;
  assign port_taken = config_i.one_memory_port && is(ex_mem_q.slot.control.kind, AccessKinds) &&
      exception == ExcNone;

  if_stage u_if_stage (
    .clk_i, .rst_ni, .step_i(step), .sweep_i, .config_i(predictor_i),
    .delay_slot_i(config_i.delay_slot), .pc_i(pc_o), .stopped_i(stopped), .stopper_i(stopper),
    .stays_i(held.if_stage), .present_i, .word_i(fetched_i), .fetch_o, .starved_o(starved),
    .port_taken_i(port_taken), .late_lesson_i(late_lesson), .early_lesson_i(early_lesson),
    .number_o(latest), .is_transfer_o(if_is_transfer), .out_o(if_out)
  );
  assign fetch_ends_o = advance_o && !held.if_stage;
  assign next_pc_o    = advance_o ? next_pc : pc_o;

  // ID

  control_t   decoded;
  pair_t      value_a, value_b, value_c;
  word_t      branch_a, branch_b;
  route_t     id_route_a, id_route_b;
  logic [7:0] interrupt, id_latency, id_hazards;
  wait_t      id_wait, data_hazard;

  id_stage u_id_stage (
    .config_i, .hazards_i, .latency_i, .in_i(if_id_q),
    .odd_slot_i(if_is_transfer || !if_out.slot.status.valid), .interrupt_i(interrupt),
    .control_o(decoded), .a_i(value_a), .b_i(value_b), .c_i(value_c), .ex_i(ex_out),
    .mem_i(mem_out), .wb_i(mem_wb_q), .window_i(window), .operations_i(operations),
    .outcomes_i(outcomes), .starting_i(unit_writes), .latency_o(id_latency), .wait_o(id_wait),
    .data_hazard_o(data_hazard), .hazards_o(id_hazards), .branch_a_o(branch_a),
    .branch_b_o(branch_b), .route_a_o(id_route_a), .route_b_o(id_route_b), .out_o(id_out)
  );

  register_file u_register_file (
    .clk_i, .a_i(decoded.a), .b_i(decoded.b), .c_i(decoded.c), .a_o(value_a), .b_o(value_b),
    .c_o(value_c), .write_i(step), .window_i(window), .operations_i(operations),
    .outcomes_i(outcomes), .dest_i(mem_wb_q.slot.status.writes), .result_i(mem_wb_q.result),
    .write_first_i(config_i.write_first), .write_flags_i(mem_wb_q.slot.control.op == OpCtc1),
    .flags_i({mem_wb_q.result[31:25], mem_wb_q.result[23]}), .host_write_i(register_write_i),
    .host_reg_i(register_number_i), .host_data_i(register_data_i), .registers_o
  );

  // EX

  word_t       cp0_data;
  logic [15:0] ex_cycles;
  logic        ex_busy, units_outlast;
  pair_t       ex_a, ex_b, ex_c;
  route_t      ex_route_a, ex_route_b, ex_route_c;
  culprit_t    last_operation;
  fpu_flags_t  fpu_flags;

  ex_stage u_ex_stage (
    .clk_i, .rst_ni, .step_i(step), .latency_i, .config_i, .forwarding_i(hazards_i.forwarding),
    .in_i(id_ex_q), .stays_i(held.ex_stage), .cp0_i(cp0_data), .mem_i(ex_mem_q),
    .memory_output_i(mem_out.result), .wb_i(mem_wb_q), .window_i(window), .operations_i(operations),
    .outcomes_i(outcomes), .cycles_o(ex_cycles), .busy_o(ex_busy), .a_o(ex_a), .b_o(ex_b),
    .c_o(ex_c), .route_a_o(ex_route_a), .route_b_o(ex_route_b), .route_c_o(ex_route_c),
    .unit_writes_o(unit_writes), .mars_i, .fcsr_i(fcsr_o), .fpu_flags_o(fpu_flags), .out_o(ex_out)
  );

  fcsr u_fcsr (
    .clk_i, .rst_ni, .step_i(step), .mars_i, .control_i(id_ex_q.slot.control),
    .leaves_i(!held.ex_stage && flush.ex_stage == StallNone),
    .ahead_i(mem_out.slot.status.exception), .flags_i(fpu_flags), .condition_i(ex_out.result[0]),
    .write_i(mem_wb_q.slot.control.op == OpCtc1), .data_i(mem_wb_q.result[31:0]), .fcsr_o
  );

  long_operations u_long_operations (
    .clk_i, .rst_ni, .step_i(step), .enable_i(config_i.overlapped), .flush_i(flush),
    .id_i(id_out.slot), .leaves_id_i(!held.id_stage && flush.id_stage == StallNone),
    .latency_i(id_latency), .stand_in_ex_i(id_ex_q.slot.label.stand_in),
    .ex_outcome_i('{unit_writes, ex_out.result}), .stand_in_mem_i(ex_mem_q.slot.label.stand_in),
    .window_o(window), .operations_o(operations), .outcomes_o(outcomes), .outlasts_o(units_outlast),
    .last_o(last_operation)
  );

  // MEM

  pair_t read_data;

  mem_stage u_mem_stage (
    .clk_i, .rst_ni, .hold_i, .in_i(ex_mem_q), .enable_i(exception == ExcNone && icache_ready_i),
    .write_o(device_write_o), .first_o(device_address_o), .size_o(device_size_o), .write_lanes_o,
    .write_data_o(device_write_data_o), .read_data_o(read_data), .is_ram_i,
    .cache_request_o(access_o), .cache_data_i(read_data_i), .device_request_o,
    .device_data_i(device_read_data_i), .device_error_i, .out_o(mem_out)
  );
  assign address_o      = ex_mem_q.result[31:0];
  assign next_address_o = advance_o ? ex_out.result[31:0] : address_o;
  assign next_access_o  =
      is(advance_o ? id_ex_q.slot.control.kind : ex_mem_q.slot.control.kind, AccessKinds);

  // WB

  logic  exits, draining;
  word_t wb_result;

  wb_stage u_wb_stage (
    .clk_i, .rst_ni, .hold_i, .predictor_i(predictor_i.kind), .slot_i(mem_wb_q.slot),
    .result_i(mem_wb_q.result[31:0]), .syscall_request_o, .syscall_exits_i, .syscall_exception_i,
    .syscall_bad_address_i, .result_o(wb_result), .exception_o(exception), .exits_o(exits),
    .draining_i(draining), .verdict_o
  );

  assign stale_o          = advance_o ? mem_wb_q.slot.status.stale : '0;
  assign stale_operands_o =
      {mem_wb_q.slot.control.c, mem_wb_q.slot.control.b, mem_wb_q.slot.control.a};

  cp0 u_cp0 (
    .clk_i, .rst_ni, .step_i(step), .irq_i, .interrupt_o(interrupt),
    .read_i(id_ex_q.slot.control.op == OpMfc0), .read_number_i(id_ex_q.slot.word[15:11]),
    .read_data_o(cp0_data), .exception_i(exception), .op_i(mem_wb_q.slot.control.op),
    .write_number_i(mem_wb_q.slot.word[15:11]), .data_i(wb_result), .pc_i(mem_wb_q.slot.pc),
    .in_taken_slot_i(mem_wb_q.slot.status.in_taken_slot), .bad_vaddr_o, .status_o, .cause_o, .epc_o
  );

  // Between the stages

  pipeline_control u_pipeline_control (
    .clk_i, .rst_ni, .step_i(step), .entry_i, .handler_i, .delay_slot_i(config_i.delay_slot),
    .branch_stage_i(config_i.branch_stage), .units_outlast_i(units_outlast),
    .exception_i(exception != ExcNone), .wb_i(mem_wb_q.slot), .epc_i(epc_o), .mem_i(ex_mem_q),
    .ex_i(ex_out), .ex_busy_i(ex_busy), .id_i(id_out), .id_hazard_i(id_wait.kind),
    .id_is_transfer_i(is(decoded.kind, TransferKinds)), .if_i(if_out), .if_starved_i(starved),
    .pc_o, .next_pc_o(next_pc), .stopped_o(stopped), .stopper_o(stopper), .stall_o(stall),
    .held_o(held), .flush_o(flush), .flusher_o(flusher), .slots_o(slots),
    .late_lesson_o(late_lesson), .early_lesson_o(early_lesson)
  );

  pipeline_registers u_pipeline_registers (
    .clk_i, .rst_ni, .step_i(step), .stall_i(stall), .held_i(held), .flush_i(flush),
    .flusher_i(flusher), .slots_i(slots), .if_i(if_out), .id_i(id_out), .ex_i(ex_out),
    .mem_i(mem_out), .ex_a_i(ex_a), .ex_b_i(ex_b), .ex_c_i(ex_c), .if_id_o(if_id_q),
    .id_ex_o(id_ex_q), .ex_mem_o(ex_mem_q), .mem_wb_o(mem_wb_q)
  );

  // Observation

  logic empty;
  always_comb begin
    empty = 1'b0;
    if (mem_wb_q.slot.status.valid) oldest_pc_o = mem_wb_q.slot.pc;
    else if (ex_mem_q.slot.status.valid) oldest_pc_o = ex_mem_q.slot.pc;
    else if (id_ex_q.slot.status.valid) oldest_pc_o = id_ex_q.slot.pc;
    else if (if_id_q.slot.status.valid) oldest_pc_o = if_id_q.slot.pc;
    else {oldest_pc_o, empty} = {pc_o, !present_i};
  end
  assign draining = empty && window.count != '0;

  halt_unit u_halt_unit (
    .clk_i, .rst_ni, .step_i(step), .empty_i(empty && !draining), .pc_i(pc_o), .wb_i(mem_wb_q),
    .detail_i(wb_result), .exception_i(exception), .exits_i(exits), .reason_o(halt_o),
    .exception_o(halt_exception_o), .last_pc_o(halt_pc_o), .detail_o(halt_detail_o)
  );

  place_tracer u_place_tracer (
    .clk_i, .rst_ni, .hold_i, .enable_i(trace_i), .advance_i(advance_o), .held_i(held),
    .flush_i(flush), .latest_i(latest), .if_i(if_out), .id_i(id_out), .id_control_i(decoded),
    .id_a_i(value_a), .id_b_i(value_b), .id_ex_i(id_ex_q), .ex_cycles_i(ex_cycles), .ex_a_i(ex_a),
    .ex_b_i(ex_b), .ex_i(ex_out), .ex_mem_i(ex_mem_q), .mem_i(mem_out), .mem_wb_i(mem_wb_q),
    .window_i(window), .operations_i(operations), .outcomes_i(outcomes), .draining_i(draining),
    .last_i(last_operation), .stages_o(trace_stages_o), .units_o(trace_units_o),
    .operations_o(trace_operations_o), .wires_o(trace_wires_o)
  );

  event_tracer u_event_tracer (
    .clk_i, .rst_ni, .enable_i(trace_i && !hold_i), .advance_i(advance_o),
    .wants_requests_i(trace_requests_i), .interlocks_i(hazards_i.interlocks),
    .predictor_i(predictor_i.kind), .latency_i, .latest_i(latest), .frozen_i, .penalty_i,
    .accesses_i, .stall_i(stall), .held_i(held), .flush_i(flush), .flusher_i(flusher.id),
    .resolves_late_i(late_lesson.valid), .resolves_in_id_i(early_lesson.valid), .if_i(if_out.slot),
    .starved_i(starved), .id_i(id_out.slot), .wait_i(id_wait), .data_hazard_i(data_hazard),
    .hazards_i(id_hazards), .id_route_a_i(id_route_a), .id_route_b_i(id_route_b), .id_a_i(branch_a),
    .id_b_i(branch_b), .ex_i(ex_out.slot), .ex_busy_i(ex_busy), .ex_cycles_i(ex_cycles),
    .ex_route_a_i(ex_route_a), .ex_route_b_i(ex_route_b), .ex_route_c_i(ex_route_c), .ex_a_i(ex_a),
    .ex_b_i(ex_b), .ex_c_i(ex_c), .mem_i(mem_out.slot), .address_i(address_o),
    .size_i(device_size_o), .first_i(device_address_o),
    .data_i(device_write_o ? device_write_data_o : read_data), .wb_i(mem_wb_q),
    .verdict_i(verdict_o), .exception_i(exception), .icache_o(trace_icache_o),
    .dcache_o(trace_dcache_o), .events_o(trace_events_o), .forwards_o(trace_forwards_o),
    .requests_o(trace_requests_o)
  );

  // Whether EX needs what MEM is only now loading.
  function automatic logic uses_load(control_t reader, dest_t load);
    logic unused = ^reader;
    return supplies(load, reader.a) || supplies(load, reader.c) ||
        (supplies(load, reader.b) && !reader.late_store_data);
  endfunction

  `ASSERTIONS begin
    `ASSERT(a_load_is_not_used_at_once, !hazards_i.interlocks || !ex_mem_q.slot.control.loads ||
            !uses_load(id_ex_q.slot.control, ex_mem_q.slot.status.writes))
  end

endmodule
