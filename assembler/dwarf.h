// A compiled program's source lines, from the DWARF in its ELF file.
#pragma once

#include "assembler/program.h"

namespace mipsoc {

// Gives the file at an absolute path, or nothing if that is not one of the program's own. `is_unit`
// if it was compiled, and not included.
using SourceFinder =
    std::function<std::optional<SourceFile>(const std::string& path, bool is_unit)>;

// Code from other files has no line, unless it was inlined: then it has the line that called it.
// Whatever is damaged is left out.
SourceLines read_dwarf(const Program& program, const SourceFinder& find);

}  // namespace mipsoc
