// What each load and store does with the bytes at its address. Memory is little-endian.
#pragma once

#include <bit>
#include <cstring>
#include <optional>
#include <span>

#include "model/isa/instruction_table.h"

namespace mipsoc {

static_assert(std::endian::native == std::endian::little, "simulated words are host words");

struct ByteRange {
  uint32_t address = 0;
  uint32_t size = 0;
};

inline bool aligned(Op code, uint32_t address) {
  return (address & (instruction_table[code].alignment - 1U)) == 0;
}

// The bytes that an access moves.
inline ByteRange bytes_touched(Op code, uint32_t address) {
  switch (code) {
    case op("lwl"):
    case op("swl"): return {address & ~3U, address % 4 + 1};
    case op("lwr"):
    case op("swr"): return {address, 4 - address % 4};
    default: return {address, instruction_table[code].alignment};
  }
}

template <class T>
T read_as(const uint8_t* at) {
  T value;
  std::memcpy(&value, at, sizeof value);
  return value;
}

template <class T>
void write_as(uint8_t* at, uint64_t value) {
  std::memcpy(at, &value, sizeof(T));
}

// `at` is where the byte at `address` lives. lwl and lwr merge into `old`.
inline uint64_t load(Op code, const uint8_t* at, uint32_t address, uint64_t old) {
  const uint32_t lane = address % 4;
  switch (code) {
    case op("lb"): return static_cast<uint32_t>(read_as<int8_t>(at));
    case op("lbu"): return read_as<uint8_t>(at);
    case op("lh"): return static_cast<uint32_t>(read_as<int16_t>(at));
    case op("lhu"): return read_as<uint16_t>(at);
    case op("lwl"):
      return read_as<uint32_t>(at - lane) << (24 - 8 * lane) |
             (static_cast<uint32_t>(old) & (0x00ffffffU >> 8 * lane));
    case op("lwr"):
      return read_as<uint32_t>(at - lane) >> 8 * lane |
             (static_cast<uint32_t>(old) & ~(0xffffffffU >> 8 * lane));
    case op("ldc1"):
    case op("ldxc1"): return read_as<uint64_t>(at);
    default: return read_as<uint32_t>(at);
  }
}

// Returns what `sc` yields: with one core, it always succeeds.
inline uint64_t store(Op code, uint8_t* at, uint32_t address, uint64_t data) {
  const uint32_t lane = address % 4;
  switch (code) {
    case op("sb"): write_as<uint8_t>(at, data); break;
    case op("sh"): write_as<uint16_t>(at, data); break;
    case op("swl"):
      for (uint32_t i = 0; i <= lane; ++i) write_as<uint8_t>(at - i, data >> (24 - 8 * i));
      break;
    case op("swr"):
      for (uint32_t i = 0; i < 4 - lane; ++i) write_as<uint8_t>(at + i, data >> 8 * i);
      break;
    case op("sdc1"):
    case op("sdxc1"): write_as<uint64_t>(at, data); break;
    default: write_as<uint32_t>(at, data); break;
  }
  return 1;
}

// The same for a device. `answer(address, bytes)` fills or takes the bytes that move, and returns
// false if nothing is there.
std::optional<uint64_t> through_bus(Op code, uint32_t address, uint64_t data, auto answer) {
  const bool write = instruction_table[code].type == Type::store;
  const ByteRange range = bytes_touched(code, address);
  std::array<uint8_t, 8> lanes{};
  uint8_t* const at = &lanes[address % 8];
  const uint64_t stored = write ? store(code, at, address, data) : 0;
  if (!answer(range.address, std::span(&lanes[range.address % 8], range.size))) return std::nullopt;
  return write ? stored : load(code, at, address, data);
}

}  // namespace mipsoc
