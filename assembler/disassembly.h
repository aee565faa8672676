// What stands in for the source of a compiled program that has no lines of its own.
#pragma once

#include "assembler/program.h"

namespace mipsoc {

// A line for each label and instruction. A program that is too long to be read in that way gets one
// file that says so, and no statements.
SourceLines disassembly_of(const Program& program);

}  // namespace mipsoc
