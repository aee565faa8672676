// Random assembly programs, dense with hazards, drawn from the instruction table.
#pragma once

#include <cstdint>
#include <string>

#include "model/isa/isa.h"

namespace mipsoc {

struct ProgramStyle {
  // Roughly the instructions in the text. Loops run each about ten times.
  uint32_t length = 400;

  // Spaces out the loop counters and the exception handler, so they work with interlocks off too.
  bool padded = false;

  // Release 2's needs the dialect of that name.
  Isa isa = Isa::mars;
};

// A few registers and cache sets take nearly all the traffic. There are chains of long
// operations, nested calls, branches in delay slots, faults in every stage, syscalls, and a handler
// that skips a faulting instruction and returns from an interrupt. The program reads no input and
// no clock.
//
// With interlocks on and no interrupts it ends, and in the same registers, memory and output on
// every machine that has the same --delay-slot.
std::string random_program(uint64_t seed, const ProgramStyle& style = {});

}  // namespace mipsoc
