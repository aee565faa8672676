// For tests that run a program in their own process.
#pragma once

#include <stdexcept>

#include "assembler/assembler.h"
#include "cosim/random_program.h"
#include "model/machine_config.h"

namespace mipsoc {

inline Program assembled(const std::string& source, const AssemblerOptions& options = {}) {
  Assembly assembly = assemble({SourceFile("test.asm", source)}, options);
  if (!assembly.ok) throw std::invalid_argument(assembly.messages());
  return std::move(assembly.program);
}

// Odd seeds use all of Release 2.
inline Program assembled_at_random(uint64_t seed, uint32_t length,
                                   const MachineConfig& machine = {}) {
  const bool release2 = seed % 2 != 0;
  return assembled(
      random_program(seed, {length, !machine.interlocks, release2 ? Isa::mips32r2 : Isa::mars}),
      {.delay_slot = machine.delay_slot, .dialect = release2 ? Dialect::mips32r2 : Dialect::mars});
}

}  // namespace mipsoc
