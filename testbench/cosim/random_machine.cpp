#include "testbench/cosim/random_machine.h"

#include "soc/rtl_core.h"
#include "testbench/cosim/dice.h"

namespace mipsoc {
namespace {

CacheGeometry random_cache(Dice& dice) {
  if (dice.one_in(4)) return {};
  const bool large = dice.one_in(16);
  const uint32_t ways = dice.one_in(3) ? dice.between(1, rtl_max_ways) : dice.pick({1U, 2U, 4U});
  const uint32_t block = 4U << dice.below(large ? 7 : 4);
  uint32_t size = ways * block << dice.below(large ? 15 : 5);
  while (size > rtl_max_cache_size) size /= 2;
  return {size, ways, block};
}

uint32_t random_entries(Dice& dice) {
  return dice.one_in(64) ? dice.pick({4099U, 65536U}) : dice.pick({1U, 2U, 3U, 7U, 16U, 64U, 100U});
}

}  // namespace

MachineConfig random_machine(uint64_t seed) {
  Dice dice(seed);
  MachineConfig m;
  m.forwarding = !dice.one_in(4);
  m.interlocks = !dice.one_in(6);
  m.regfile = dice.pick({Regfile::split, Regfile::plain});
  m.load_store_bypass = dice.one_in(2);

  m.branch_stage = dice.pick({BranchStage::id, BranchStage::ex, BranchStage::mem});
  m.branch_bypass = dice.pick({BranchBypass::latch, BranchBypass::alu});
  m.predictor = dice.pick({Predictor::stall, Predictor::not_taken, Predictor::taken,
                           Predictor::btfn, Predictor::one_bit, Predictor::two_bit});
  m.predictor_entries = random_entries(dice);
  m.predictor_init = dice.below(m.predictor == Predictor::one_bit ? 2 : 4);
  m.btb_entries = dice.one_in(2) ? 0 : random_entries(dice);
  m.delay_slot = dice.one_in(2);

  for (uint32_t* latency :
       {&m.mul_latency, &m.div_latency, &m.fadd_latency, &m.fmul_latency, &m.fdiv_latency}) {
    *latency = dice.pick({1U, 1U, 1U, 2U, 2U, 3U, 4U, 9U});
  }

  m.icache = random_cache(dice);
  m.dcache = random_cache(dice);
  m.replacement = dice.pick({Replacement::lru, Replacement::fifo, Replacement::random});
  m.write_policy = dice.one_in(3) ? WritePolicy::through : WritePolicy::back;
  m.write_allocate = !dice.one_in(3);
  m.miss_penalty = dice.pick({0U, 1U, 1U, 2U, 3U, 10U});
  m.word_penalty = dice.pick({0U, 0U, 0U, 0U, 1U, 2U});
  m.write_penalty = dice.pick({0U, 0U, 1U, 3U});
  return m;
}

}  // namespace mipsoc
