// A program as a listing, and its memory in MARS's dump formats.
#pragma once

#include <span>

#include "assembler/program.h"

namespace mipsoc {

// Its four bytes, the high one first, in three columns each.
std::string ascii_word(uint32_t word);

// Each machine word with its address, its disassembly and the source line that it came from.
std::string listing(const Program& program);

// `segment` is ".text", ".data" or "FROM-TO", where TO is left out. The result is empty if nothing
// was stored at the segment's start. Throws std::invalid_argument for an unknown segment or format.
std::string dump(const Program& program, std::string_view segment, std::string_view format);

}  // namespace mipsoc
