// rtl/pipeline.sv among all that can happen to it: any options, words, data, guesses, interrupts
// and misses. This file is all that the proof assumes, and pipeline_properties.svh all that it
// claims. docs/proof.md says both in words.
//
// An input of this module is free in every clock, and so is each signal that prove.sh cuts loose.
module pipeline_proof
  import mipsoc_pkg::*, pipeline_pkg::*, config_pkg::*, units_pkg::*, decoded_pkg::*;
(
  input logic             clk_i,
  input logic             rst_ni,
  input logic             hold_i,
  input logic [7:0]       irq_i,

  // Sampled during reset.
  input word_t            entry_i, handler_i,
  input logic             mars_i, forwarding_i, interlocks_i, plain_regfile_i, load_store_bypass_i,
  input logic             alu_branch_bypass_i, delay_slot_i, overlapped_i, own_result_port_i,
  input logic             one_memory_port_i,
  input branch_stage_e    branch_stage_i,
  input latency_config_t  latencies_i,
  input reg_t             watched_i,
  input word_t            watched_pc_i, watched_word_i,

  // prove.sh puts these in place of what the two branch units compare, and of what a load loads.
  input word_t            any_id_a_i, any_id_b_i, any_ex_a_i, any_ex_b_i,
  input pair_t            any_loaded_i,

  // Memory, devices and the trap unit.
  input word_t            fetched_i,
  input logic             next_present_i, next_is_ram_i, icache_answers_i, dcache_answers_i,
  input pair_t            read_data_i, device_read_data_i,
  input logic             device_error_i, syscall_exits_i,
  input exception_e       syscall_exception_i,
  input word_t            syscall_bad_address_i,
  input logic             register_write_i,
  input reg_t             register_number_i,
  input word_t            register_data_i
);

  word_t            handler;
  logic             mars;
  pipeline_config_t options;
  hazard_config_t   hazards;
  latency_config_t  latencies;

  configuration u_configuration (
    .latency_i('{latencies_i.mul, latencies_i.div, latencies_i.fadd, latencies_i.fmul,
                 latencies_i.fdiv}),
    .handler_o(handler), .mars_o(mars), .pipeline_o(options), .hazards_o(hazards),
    .latency_o(latencies), .clk_i, .rst_ni, .handler_i, .mars_i, .forwarding_i, .interlocks_i,
    .plain_regfile_i, .load_store_bypass_i, .branch_stage_i, .alu_branch_bypass_i, .delay_slot_i,
    .overlapped_i, .own_result_port_i, .one_memory_port_i
  );

  logic present, is_ram, icache_ready, dcache_ready;

  pipeline dut (
    .handler_i(handler), .mars_i(mars), .config_i(options), .hazards_i(hazards),
    .latency_i(latencies), .present_i(present), .is_ram_i(is_ram), .icache_ready_i(icache_ready),
    .dcache_ready_i(dcache_ready), .clk_i, .rst_ni, .hold_i, .irq_i, .entry_i, .fetched_i,
    .read_data_i, .device_read_data_i, .device_error_i, .syscall_exits_i, .syscall_exception_i,
    .syscall_bad_address_i, .register_write_i, .register_number_i, .register_data_i
  );

  // What the four latches hold.
  slot_t id, ex, mem, wb;
  assign {id, ex, mem, wb} =
      {dut.if_id_q.slot, dut.id_ex_q.slot, dut.ex_mem_q.slot, dut.mem_wb_q.slot};

  kind_e id_kind;
  predecoder u_predecoder (.word_i(id.word), .kind_o(id_kind));

  // One register, and one word of the program, stand for all.
  reg_t  watched;
  word_t watched_pc, watched_word;
  always_ff @(posedge clk_i) begin
    if (!rst_ni) {watched, watched_pc, watched_word} <= {watched_i, watched_pc_i, watched_word_i};
  end

  /////////////////
  // Assumptions //
  /////////////////

  // What stands at an address does not come and go while a stage looks at it. A cache is ready if
  // it is asked nothing, and once ready it stays so for the cycle, as cache_proof.sv shows.
  logic icache_done, started;
  assign icache_ready = !dut.fetch_o || icache_done || icache_answers_i;
  assign dcache_ready = !dut.access_o || dcache_answers_i;

  always_ff @(posedge clk_i) begin
    if (!rst_ni || (dut.step && dut.next_pc != dut.pc_o)) present <= next_present_i;
    if (!rst_ni || dut.step) is_ram <= next_is_ram_i;
    if (!rst_ni || !hold_i) icache_done <= rst_ni && icache_ready && !dut.step;
    started <= rst_ni && (started || dut.step);
  end

  function automatic logic in_range(latency_config_t all, logic overlapped);
    in_range = 1'b1;
    for (int n = 0; n < 5; n++) begin
      in_range &= all[16*n+:16] != '0 && (!overlapped || all[16*n+:16] <= MaxOverlappedLatency);
    end
  endfunction

  logic assumed;
  always_comb begin
    if (!rst_ni) begin
      assumed = branch_stage_i != NoBranch && in_range(latencies_i, overlapped_i) &&
          watched_i <= RegUserLocal && !register_write_i;
    end else begin
      // Registers are written from outside only before the run, or for a syscall.
      assumed = !register_write_i || (hold_i && (!started || dut.syscall_request_o));
      assumed &= dut.pc_o != watched_pc || fetched_i == watched_word;
      assumed &= decodes(id.word, id_kind, dut.decoded, dut.u_id_stage.reserved,
                         options.branch_stage, options.load_store_bypass);
      // The predictor and the ALU are black boxes. Lockstep checks these three on the real ones.
      assumed &= dut.u_if_stage.guess inside {GuessNotTaken, GuessTaken, GuessNone} &&
          dut.u_if_stage.only_a_branch_waits_for_its_outcome.holds &&
          dut.u_if_stage.a_guess_leads_to_the_real_target.holds &&
          dut.u_ex_stage.only_arithmetic_faults_in_ex.holds;
    end
  end

  logic running, from_reset_q;
  assign running = rst_ni && assumed;
  always_ff @(posedge clk_i) from_reset_q <= assumed && (!rst_ni || from_reset_q);

  `include "reference.svh"
  `include "stage_lemmas.svh"
  `include "path_lemmas.svh"
  `include "ring_lemmas.svh"
  `include "operand_lemmas.svh"
  `include "pipeline_properties.svh"
  `include "pipeline_covers.svh"

endmodule
