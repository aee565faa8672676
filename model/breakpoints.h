// Addresses at which Core::run returns early, before the instruction there can retire.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace mipsoc {

struct Breakpoints {
  std::vector<uint32_t> addresses;

  bool contains(uint32_t pc) const { return std::ranges::find(addresses, pc) != addresses.end(); }
};

}  // namespace mipsoc
