// A five-stage MIPS32 core with its caches: the top level. docs/timing.md says what it must do in
// each cycle, and docs/rtl.md describes these ports.
//
// Every input goes straight to a register, so the outputs depend on state alone.

`include "assertions.svh"
`include "pipeline_pkg.svh"
`include "config_pkg.svh"
`include "units_pkg.svh"
`include "record_pkg.svh"

module mipsoc_core
  import mipsoc_pkg::*, pipeline_pkg::*, config_pkg::*, units_pkg::*, record_pkg::*;
#(
  parameter int DefaultMachine = 0  // see configuration.sv
) (
  input  logic            clk_i,
  input  logic            rst_ni,
  input  logic            hold_i,   // nothing moves, and the side and register ports work
  output logic            ready_o,  // reset is over
  input  logic [7:0]      irq_i,

  // The machine, sampled during reset.
  input  word_t           entry_i,
  input  word_t           handler_i,
  input  logic            mars_i,  // where MARS departs from the architecture, follow MARS
  input  logic            forwarding_i,
  input  logic            interlocks_i,
  input  logic            plain_regfile_i,
  input  logic            load_store_bypass_i,
  input  branch_stage_e   branch_stage_i,
  input  logic            alu_branch_bypass_i,
  input  predictor_e      predictor_i,
  input  logic [16:0]     predictor_entries_i,
  input  logic [1:0]      predictor_init_i,
  input  logic [4:0]      history_bits_i,
  input  logic [16:0]     btb_entries_i,
  input  logic [6:0]      return_stack_i,
  input  logic            delay_slot_i,
  input  logic            overlapped_i,
  input  logic            own_result_port_i,
  input  logic [15:0]     latency_i[5],  // mul, div, fadd, fmul, fdiv
  input  logic            one_memory_port_i,
  input  logic [4:0]      ways_i[3],     // of the instruction cache, the data cache and the L2
  input  logic [4:0]      set_bits_i[3],
  input  logic [3:0]      block_bits_i[3],
  input  replacement_e    replacement_i,
  input  logic            write_through_i,
  input  logic            write_allocate_i,
  input  logic [15:0]     miss_penalty_i,
  input  logic [15:0]     word_penalty_i,
  input  logic [15:0]     write_penalty_i,
  input  logic [15:0]     l2_penalty_i,
  input  logic [15:0]     writeback_penalty_i,

  // Instruction memory.
  output word_t           imem_address_o,
  input  word_t           imem_data_i,
  input  logic            imem_present_i,

  // Data memory.
  output logic            dmem_read_o,
  output word_t           dmem_read_address_o,
  input  pair_t           dmem_read_data_i,
  input  logic            dmem_is_ram_i,
  output logic [7:0]      dmem_write_lanes_o,
  output word_t           dmem_write_address_o,
  output pair_t           dmem_write_data_o,

  // Devices.
  output logic            device_request_o,
  output logic            device_write_o,
  output logic [3:0]      device_size_o,
  output word_t           device_address_o,
  output pair_t           device_write_data_o,
  input  pair_t           device_read_data_i,
  input  logic            device_error_i,

  // The trap unit, with its ways into the registers and the caches.
  output logic            syscall_request_o,
  input  logic            syscall_exits_i,
  input  exception_e      syscall_exception_i,
  input  word_t           syscall_bad_address_i,
  output registers_t      registers_o,
  input  logic            register_write_i,
  input  reg_t            register_number_i,
  input  word_t           register_data_i,
  input  logic            side_request_i,
  input  word_t           side_address_i,
  input  logic [3:0]      side_write_lanes_i,
  input  word_t           side_write_data_i,
  output logic            side_newer_o,
  output word_t           side_read_data_o,

  // With interlocks off: the instruction that WB finishes read operands C, B, A too early.
  output logic [2:0]      stale_o,
  output operand_t [2:0]  stale_operands_o,
  output word_t           oldest_pc_o,  // of the instructions that have not retired

  output halt_e           halt_o,
  output exception_e      halt_exception_o,
  output word_t           halt_pc_o,
  output word_t           halt_detail_o,

  output word_t           bad_vaddr_o,
  output word_t           status_o,
  output word_t           cause_o,
  output word_t           epc_o,
  output word_t           fcsr_o,

  // See counters.sv.
  output count_t          cycles_o,
  output count_t          instructions_o,
  output bank_t           stalls_o,
  output bank_t           hazards_o,
  output count_t          branches_o,
  output count_t          taken_o,
  output count_t          mispredicted_o,
  output bank_t           icache_o,
  output bank_t           dcache_o,
  output bank_t           l2_o,

  // See assertions.svh.
  input  logic            check_i,
  output logic [383:0]    failed_assertion_o,

  // The cycle that has just ended. See record_pkg.svh.
  input  logic            trace_i,
  output occupants_t      trace_stages_o,
  output unit_occupants_t trace_units_o,
  output byte_t           trace_operations_o,  // how many of those there are
  output wires_t          trace_wires_o,
  output cache_access_t   trace_icache_o,
  output cache_access_t   trace_dcache_o,
  output events_t         trace_events_o,
  output forwards_t       trace_forwards_o,
  input  logic            trace_requests_i,
  output logic [14:0]     trace_requests_o
);

  /////////////////////////////
  // Configuration and reset //
  /////////////////////////////

  word_t             handler;
  logic              mars;
  pipeline_config_t  pipeline_config;
  hazard_config_t    hazard_config;
  predictor_config_t predictor_config;
  latency_config_t   latencies;
  geometry_t         icache, dcache, l2;
  cache_policy_t     policy;
  logic [16:0]       entries;

  configuration #(.DefaultMachine(DefaultMachine != 0)) u_configuration (
    .handler_o  (handler),
    .mars_o     (mars),
    .pipeline_o (pipeline_config),
    .hazards_o  (hazard_config),
    .predictor_o(predictor_config),
    .latency_o  (latencies),
    .icache_o   (icache),
    .dcache_o   (dcache),
    .l2_o       (l2),
    .policy_o   (policy),
    .entries_o  (entries),
    .*
  );

  logic        rst_n;
  logic [15:0] sweep;
  assign ready_o = rst_n;

  reset_sequencer u_reset_sequencer (
    .clk_i, .rst_ni,
    .entries_i(entries),
    .rst_no   (rst_n),
    .sweep_o  (sweep)
  );

  always @(posedge clk_i) if (!rst_ni) failed_assertion_o <= '0;

  ///////////////////////////////////////////
  // The pipeline, its caches and counters //
  ///////////////////////////////////////////

  logic       advance, fetch, fetch_ends, present, icache_ready;
  logic       access, next_access, is_ram, dcache_ready;
  word_t      pc, next_pc, fetched, address, next_address;
  logic [3:0] write_lanes;
  pair_t      read_data;
  stall_e     frozen;
  penalty_t   penalty;
  accesses_t  accesses;
  verdict_t   verdict;

  // `.*` joins the ports that go straight out of the core.
  pipeline u_pipeline (
    .rst_ni        (rst_n),
    .sweep_i       (sweep),
    .handler_i     (handler),
    .mars_i        (mars),
    .config_i      (pipeline_config),
    .hazards_i     (hazard_config),
    .predictor_i   (predictor_config),
    .latency_i     (latencies),
    .advance_o     (advance),
    .verdict_o     (verdict),
    .fetch_o       (fetch),
    .fetch_ends_o  (fetch_ends),
    .pc_o          (pc),
    .next_pc_o     (next_pc),
    .present_i     (present),
    .icache_ready_i(icache_ready),
    .fetched_i     (fetched),
    .access_o      (access),
    .next_access_o (next_access),
    .address_o     (address),
    .next_address_o(next_address),
    .write_lanes_o (write_lanes),
    .is_ram_i      (is_ram),
    .dcache_ready_i(dcache_ready),
    .read_data_i   (read_data),
    .frozen_i      (frozen),
    .penalty_i     (penalty),
    .accesses_i    (accesses),
    .*
  );

  memory_system #(.WithL2(DefaultMachine == 0)) u_memory_system (
    .rst_ni        (rst_n),
    .sweep_i       (sweep),
    .icache_i      (icache),
    .dcache_i      (dcache),
    .l2_i          (l2),
    .policy_i      (policy),
    .fetch_i       (fetch),
    .pc_i          (pc),
    .fetch_ends_i  (fetch_ends),
    .next_pc_i     (next_pc),
    .present_o     (present),
    .fetched_o     (fetched),
    .icache_ready_o(icache_ready),
    .access_i      (access),
    .address_i     (address),
    .double_i      (device_size_o == 4'd8),
    .write_lanes_i (write_lanes),
    .write_data_i  (device_write_data_o),
    .access_ends_i (advance),
    .next_access_i (next_access),
    .next_address_i(next_address),
    .is_ram_o      (is_ram),
    .read_data_o   (read_data),
    .dcache_ready_o(dcache_ready),
    .frozen_o      (frozen),
    .penalty_o     (penalty),
    .accesses_o    (accesses),
    .*
  );

  counters u_counters (
    .rst_ni    (rst_n),
    .sweep_i   (sweep[2:0]),
    .advance_i (advance),
    .frozen_i  (frozen),
    .verdict_i (verdict),
    .accesses_i(accesses),
    .*
  );

endmodule
