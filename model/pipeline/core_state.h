// Everything that a core remembers from one cycle to the next, and what it is connected to.
#pragma once

#include "model/core.h"
#include "model/memory/data_memory.h"
#include "model/memory/hierarchy.h"
#include "model/pipeline/branch_predictor.h"
#include "model/pipeline/call_level.h"
#include "model/pipeline/instruction_memory.h"
#include "model/pipeline/latches.h"

namespace mipsoc {

// A miss takes its cycles first, and then the cycle that caused it completes.
struct Freeze {
  Stall cause = Stall::none;
  uint64_t cycles = 0;  // still to come

  // The cycle that waits to complete has had these accesses.
  bool icache_done = false;
  bool dcache_done = false;
};

// A plain value: a copy of it is a snapshot.
struct CoreState {
  explicit CoreState(const CoreSetup& setup)
      : registers(setup.registers), predictor(setup.machine), caches(setup.machine) {
    latches.pc.address = setup.entry;
    cp0.isa = setup.isa;
  }

  Latches latches;
  RegisterFile registers;
  Cp0 cp0;
  BranchPredictor predictor;
  Hierarchy caches;
  Freeze freeze;
  CallLevel call_level;
  uint32_t interrupt_lines = 0;
  Statistics counters;  // but for the caches' own
  Halt ending;          // the core halts with it once every long operation is written back

  uint32_t pending_interrupts() const { return cp0.interrupts_enabled() ? interrupt_lines : 0; }
  bool is_ending() const { return ending.reason != Halt::Reason::running; }
};

struct Connections {
  Connections(const CoreSetup& setup, Platform& system)
      : config(setup.machine),
        exception_handler(setup.exception_handler),
        text(setup.text, setup.live_text),
        ram(system),
        platform(system) {}

  MachineConfig config;
  uint32_t exception_handler;
  InstructionMemory text;
  DataMemory ram;
  Platform& platform;
};

}  // namespace mipsoc
