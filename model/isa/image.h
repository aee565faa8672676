// A program as the hardware sees it: what memory holds before the first cycle.
#pragma once

#include <algorithm>
#include <map>
#include <optional>

#include "model/isa/memory_map.h"
#include "model/isa/text_block.h"

namespace mipsoc {

constexpr uint32_t page_size = 4096;
using Page = std::array<uint8_t, page_size>;

struct Image {
  MemoryMap map = memory_maps[0];
  std::vector<TextBlock> text;
  std::map<uint32_t, Page> data;  // the pages that were written, by address

  // The instruction there.
  std::optional<uint32_t> word_at(uint32_t address) const {
    const auto block = std::partition_point(text.begin(), text.end(),
                                            [&](const TextBlock& b) { return b.end() <= address; });
    if (block == text.end() || address < block->base || address % 4 != 0) return std::nullopt;
    return block->words[(address - block->base) / 4];
  }
};

}  // namespace mipsoc
