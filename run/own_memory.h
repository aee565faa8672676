// The memories of a course's own core, laid over one of MARS's maps.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/isa/memory_map.h"

namespace mipsoc {

struct OwnMemory {
  std::optional<AddressRange> text, data;
  std::optional<uint32_t> handler;

  // The name and value of each setting that was given.
  std::vector<std::pair<std::string, std::string>> settings() const;
};

// These throw std::invalid_argument.
AddressRange parse_memory(std::string_view text);  // "0x3000:16K"
uint32_t parse_handler(std::string_view text);
MemoryMap with_own_memory(MemoryMap map, const OwnMemory& own);

}  // namespace mipsoc
