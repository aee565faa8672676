// The ELF file that GDB gets. One is written for assembly, with its labels, lines and calls.
#pragma once

#include "assembler/program.h"

namespace mipsoc::gdb {

std::string elf_for_gdb(const Program& program, bool delay_slots);

}  // namespace mipsoc::gdb
