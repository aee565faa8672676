// Machine words in hex, as MARS dumps them and as Verilog's $readmemh and Logisim read them.
#pragma once

#include "assembler/assembler.h"

namespace mipsoc {

// By its first line.
bool is_hex_image(const SourceFile& file);

// The first file goes at the start of the text, and a second at the start of .data.
Assembly load_hex_image(Sources files, const MemoryMap& map);

}  // namespace mipsoc
