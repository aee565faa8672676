// An assembled program as an ELF file, so that GDB knows its labels, lines and calls.
#pragma once

#include "assembler/program.h"

namespace mipsoc::gdb {

std::string elf_for_gdb(const Program& program, bool delay_slots);

}  // namespace mipsoc::gdb
