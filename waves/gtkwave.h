// The two files that make GTKWave open a waveform ready to read.
#pragma once

#include "waves/tracker.h"

namespace mipsoc {

struct GtkwavePaths {
  std::string waveform;
  std::string save_file;
  std::string names;
};

// Signals grouped by stage, zoomed to the first cycles from `first_cycle`. The paths are absolute;
// GTKWave follows the three files if they move together.
std::string gtkwave_save_file(const Tracker& start, const GtkwavePaths& paths,
                              uint64_t first_cycle);

// A translate filter: disassembly, and a word for each value of an enumeration. Of a compiled
// program it has only the instructions that the trace has `shown`, by their numbers.
std::string gtkwave_names(const Listing& listing, const std::vector<bool>& shown);

}  // namespace mipsoc
