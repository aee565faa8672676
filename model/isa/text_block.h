// Machine words at consecutive addresses.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace mipsoc {

// A program's blocks are in address order, with a gap between each and the next.
struct TextBlock {
  uint32_t base = 0;
  std::vector<uint32_t> words;

  uint32_t end() const { return base + 4 * static_cast<uint32_t>(words.size()); }
};

inline std::optional<uint32_t> word_at(std::span<const TextBlock> text, uint32_t address) {
  const auto block = std::partition_point(text.begin(), text.end(),
                                          [&](const TextBlock& b) { return b.end() <= address; });
  if (block == text.end() || address < block->base || address % 4 != 0) return std::nullopt;
  return block->words[(address - block->base) / 4];
}

}  // namespace mipsoc
