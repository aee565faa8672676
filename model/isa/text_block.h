// Machine words at consecutive addresses.
#pragma once

#include <cstdint>
#include <vector>

namespace mipsoc {

// A program's blocks are in address order, with a gap between each and the next.
struct TextBlock {
  uint32_t base = 0;
  std::vector<uint32_t> words;

  uint32_t end() const { return base + 4 * static_cast<uint32_t>(words.size()); }
};

}  // namespace mipsoc
