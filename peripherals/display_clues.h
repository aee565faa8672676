// What a program's text and its README say of its bitmap display.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace mipsoc {

struct StatedDisplay {
  std::optional<uint32_t> width, height, unit_width, unit_height, base;
  std::string origin;  // FILE:LINE

  bool has_sizes() const { return width && height && unit_width; }
};

struct DisplayClues {
  StatedDisplay stated;
  bool in_header = false;           // all of it, as course templates have it
  std::vector<uint32_t> constants;  // those that the code writes in hex, sorted
  bool names_heap = false;          // by its address
};

}  // namespace mipsoc
