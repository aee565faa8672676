// A pipeline as a machine that does one instruction at a time.
//
// A core is at the boundary before an instruction when that will finish MEM in the next cycle. It
// cannot be on a wrong path by then, and has changed nothing but FCSR's flags. Older ones have done
// their stores, and the results that they have yet to write back are in the latches.
#pragma once

#include "model/core.h"

namespace mipsoc::gdb {

// By GDB's numbers, in which the general registers come first.
enum : uint8_t {
  status_number = 32,
  lo_number,
  hi_number,
  bad_vaddr_number,
  cause_number,
  pc_number,
  f0_number,
  fcsr_number = f0_number + 32,
  fir_number,
  epc_number,
  register_count
};
using Registers = std::array<uint32_t, register_count>;

// The features of a target description.
std::string describe_registers();

struct Boundary {
  Registers registers{};
  bool in_delay_slot = false;
  uint8_t early_flags = 0;  // that the instruction has already set in FCSR, on leaving EX
};

// The core must be a model. One that has halted for want of an instruction is at that address.
Boundary boundary_of(const Core& core);

// Flushes all that is younger than the boundary, as a trap would, and goes on from these registers.
void restart_with(Core& core, const Registers& registers);

}  // namespace mipsoc::gdb
