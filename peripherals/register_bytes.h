// A device's registers: bytes, little-endian.
#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

namespace mipsoc {

struct RegisterBytes {
  std::vector<uint8_t> bytes;

  uint32_t word(uint32_t offset) const {
    uint32_t value = 0;
    std::memcpy(&value, &bytes[offset], sizeof value);
    return value;
  }
  void set_word(uint32_t offset, uint32_t value) {
    std::memcpy(&bytes[offset], &value, sizeof value);
  }
};

}  // namespace mipsoc
