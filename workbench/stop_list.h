// The breakpoints and watchpoints that the person has set.
#pragma once

#include <array>
#include <set>

#include "waves/listing.h"
#include "workbench/editor.h"

namespace mipsoc {

struct StopList {
  std::set<std::array<uint32_t, 2>> lines;  // a file's index among the sources, and a line
  std::set<uint32_t> registers;
  std::set<uint32_t> words;

  // A flag for the first instruction of each of the lines, and of each use of a macro on one.
  // Empty if there are no lines.
  std::vector<bool> breakpoint_flags(const Listing& listing) const;

  // Moves each breakpoint to where its line is in the edited program.
  void follow_edits(const Sources& before, const Sources& after, const Editor& editor);
  void drop_lines_without_code(const Listing& listing);

  // As JSON, with each line where it is in its document now; empty if there are no stops. A line
  // that no longer has the same text is not loaded.
  std::string save(const Sources& sources, const Editor& editor) const;
  void load(const std::string& saved, const Sources& sources, const Editor& editor);
};

}  // namespace mipsoc
