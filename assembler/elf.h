// Loads a static, little-endian MIPS32 ELF file, such as a C compiler makes.
#pragma once

#include "assembler/program.h"

namespace mipsoc {

inline bool is_elf(std::string_view bytes) { return bytes.starts_with("\177ELF"); }

// Throws std::runtime_error with why it cannot be run.
Program load_elf(const SourceFile& file);

}  // namespace mipsoc
