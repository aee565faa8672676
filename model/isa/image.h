// A program as the hardware sees it: what memory holds before the first cycle.
#pragma once

#include <map>

#include "model/isa/isa.h"
#include "model/isa/memory_map.h"
#include "model/isa/text_block.h"

namespace mipsoc {

constexpr uint32_t page_size = 4096;
using Page = std::array<uint8_t, page_size>;

struct Image {
  MemoryMap map = memory_maps[0];
  std::vector<TextBlock> text;
  std::map<uint32_t, Page> data;  // the pages that were written, by address

  std::optional<uint32_t> entry;
  Isa isa = Isa::mars;
  bool spim_syscalls = false;    // or else MARS's
  bool text_holds_data = false;  // so loads and stores must reach it

  // Only an ELF file has them. It starts as on Linux, and may make Linux's calls.
  struct ProgramHeaders {
    uint32_t address = 0;
    uint32_t count = 0;
  };
  std::optional<ProgramHeaders> program_headers;

  uint32_t start() const { return entry.value_or(map.text.base); }

  // The instruction there.
  std::optional<uint32_t> word_at(uint32_t address) const { return mipsoc::word_at(text, address); }
};

}  // namespace mipsoc
