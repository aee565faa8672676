// Everything that a core remembers from one cycle to the next.
#pragma once

#include "model/branch_predictor.h"
#include "model/branch_unit.h"
#include "model/cache.h"
#include "model/call_level.h"
#include "model/core.h"
#include "model/instruction_memory.h"
#include "model/latches.h"
#include "model/stale_operands.h"

namespace mipsoc {

struct CoreState {
  CoreState(const CoreSetup& setup, Platform& system)
      : registers(setup.registers),
        icache(setup.machine.icache, setup.machine),
        dcache(setup.machine.dcache, setup.machine),
        predictor(setup.machine),
        text(setup.text, setup.machine),
        config(setup.machine),
        exception_handler(setup.exception_handler),
        platform(system) {
    latches.pc = text.at(setup.entry);
    redirect.tally = Tally::control;
  }

  RegisterFile registers;
  Cp0 cp0;
  Cache icache;
  Cache dcache;
  BranchPredictor predictor;
  InstructionMemory text;
  std::array<RamRegion, 3> ram;

  Latches latches;
  // Parts of EX/MEM that go no further, so they need not move every cycle.
  uint64_t store_data = 0;
  BranchOutcome branch_outcome;

  bool fetched = false;         // the instruction in IF has had its cache access
  bool data_looked_up = false;  // and so has the one in MEM, which then froze the pipeline
  uint32_t ex_cycles = 0;       // that the long operation in EX has had so far
  uint32_t frozen_cycles = 0;   // of a miss, still to come
  Tally frozen_by = Tally::empty;
  uint32_t interrupt_lines = 0;

  Slot redirect;  // the bubble left by a flush of IF; its `next` is where fetch goes
  SlotCopies copies;
  StaleOperands stale_operands;
  CallLevel call_level;

  uint64_t cycles = 0;
  std::array<uint64_t, static_cast<size_t>(Tally::count)> tallies{};
  Halt halt;

  MachineConfig config;
  uint32_t exception_handler;
  Platform& platform;

  uint64_t& tally(Tally counter) { return tallies[static_cast<size_t>(counter)]; }

  // Where the byte at `address` lives, or null if that is not RAM.
  uint8_t* ram_at(uint32_t address) const {
    for (const RamRegion& region : ram) {
      if (address - region.base < region.size) return region.bytes + (address - region.base);
    }
    return nullptr;
  }
};

}  // namespace mipsoc
