// Sets the RTL core's configuration ports. The enumerations of its packages have the values of
// their C++ namesakes.
#pragma once

#include <bit>

#include "model/core.h"

namespace mipsoc {

// For a port of up to eight bits.
template <class Value>
uint8_t code(Value value) {
  return static_cast<uint8_t>(value);
}

template <class Top>
void configure(Top& top, const CoreSetup& setup) {
  const auto cycles = [](uint32_t count) { return static_cast<uint16_t>(count); };
  const MachineConfig& m = setup.machine;
  top.entry_i = setup.entry;
  top.handler_i = setup.exception_handler;
  top.mars_i = code(setup.isa == Isa::mars);
  top.forwarding_i = code(m.forwarding);
  top.interlocks_i = code(m.interlocks);
  top.plain_regfile_i = code(m.regfile);
  top.load_store_bypass_i = code(m.load_store_bypass);

  top.branch_stage_i = code(m.branch_stage);
  top.alu_branch_bypass_i = code(m.branch_bypass);
  top.predictor_i = code(m.predictor);
  top.predictor_entries_i = m.predictor_entries;
  top.predictor_init_i = code(m.predictor_init);
  top.history_bits_i = code(m.history_bits);
  top.btb_entries_i = m.btb_entries;
  top.return_stack_i = code(m.return_stack);
  top.delay_slot_i = code(m.delay_slot);

  top.overlapped_i = code(m.units);
  top.own_result_port_i = code(m.result_port);
  for (size_t n = 0; const uint32_t latency : {m.mul_latency, m.div_latency, m.fadd_latency,
                                               m.fmul_latency, m.fdiv_latency}) {
    top.latency_i[n++] = cycles(latency);
  }

  top.one_memory_port_i = code(m.memory_ports == 1);
  for (size_t n = 0; const CacheGeometry& cache : {m.icache, m.dcache, m.l2}) {
    top.ways_i[n] = code(cache.ways);
    top.set_bits_i[n] = code(cache.present() ? std::countr_zero(cache.sets()) : 0);
    top.block_bits_i[n++] = code(cache.present() ? std::countr_zero(cache.block / 4) : 0);
  }
  top.replacement_i = code(m.replacement);
  top.write_through_i = code(m.write_policy);
  top.write_allocate_i = code(m.write_allocate);
  top.miss_penalty_i = cycles(m.miss_penalty);
  top.word_penalty_i = cycles(m.word_penalty);
  top.write_penalty_i = cycles(m.write_penalty);
  top.l2_penalty_i = cycles(m.l2_penalty);
  top.writeback_penalty_i = cycles(m.writeback_penalty.value_or(m.miss_penalty));
}

}  // namespace mipsoc
