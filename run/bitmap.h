// The bitmap display's settings, from --bitmap or from a program's header comment.
#pragma once

#include "assembler/program.h"
#include "peripherals/bitmap_settings.h"
#include "peripherals/display_clues.h"
#include "soc/console.h"

namespace mipsoc {

// WIDTHxHEIGHT[:UNIT[xUNIT]][@BASE]. These two throw std::invalid_argument.
BitmapSettings parse_bitmap(std::string_view text);
void check_base(const BitmapSettings& bitmap, const MemoryMap& map);

// As parse_bitmap() reads it.
std::string bitmap_text(const BitmapSettings& bitmap);

// Course templates state them in comments, such as "# - Unit width in pixels: 8". Settings that
// make no sense get a warning.
std::optional<BitmapSettings> bitmap_in_comments(const Program& program, Console& console);

// The same, as far as they stand together, and without MARS's defaults for what they leave out.
StatedDisplay header_of(const Program& program);

}  // namespace mipsoc
