// MARS's three memory maps. run/own_memory.h makes a course's own from one of them.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string_view>

namespace mipsoc {

struct AddressRange {
  uint32_t base = 0;
  uint32_t size = 0;

  constexpr bool contains(uint32_t address) const { return address - base < size; }
  constexpr uint32_t last() const { return base + size - 1; }
  constexpr bool overlaps(const AddressRange& other) const {
    return size != 0 && other.size != 0 && (contains(other.base) || other.contains(base));
  }
  auto operator<=>(const AddressRange&) const = default;
};

struct MemoryMap {
  std::string_view name;       // as --memory-map spells it
  std::string_view mars_name;  // as MARS does
  AddressRange text, kernel_text;
  AddressRange data, stack, kernel_data, devices;
  uint32_t extern_base, data_base, heap_base, gp, sp;
  AddressRange heap = {};  // for a compiled program's malloc

  constexpr uint32_t exception_handler() const { return kernel_text.base + 0x180; }
  constexpr bool compact() const { return stack.size == 0; }  // its stack is inside `data`
  constexpr bool is_text(uint32_t address) const {
    return text.contains(address) || kernel_text.contains(address);
  }
  constexpr bool is_data(uint32_t address) const {
    return data.contains(address) || stack.contains(address) || kernel_data.contains(address) ||
           devices.contains(address) || heap.contains(address);
  }
  constexpr uint32_t stack_top() const { return (compact() ? data : stack).last() - 3; }

  // Every label fits in an instruction's 16 bits.
  constexpr bool short_addresses() const {
    return compact() &&
           (text.last() | kernel_text.last() | data.last() | kernel_data.last()) < 0x8000;
  }

  // Instructions and data are in separate memories, and one address can be in both.
  constexpr bool shares_addresses() const { return text.overlaps(data) || text.overlaps(stack); }

  auto operator<=>(const MemoryMap&) const = default;
};

inline constexpr std::array memory_maps = {
    MemoryMap{.name = "default",
              .mars_name = "Default",
              .text = {0x00400000, 0x400000},
              .kernel_text = {0x80000000, 0x400000},
              .data = {0x10000000, 0x400000},
              .stack = {0x7fc00000, 0x400000},
              .kernel_data = {0x90000000, 0x400000},
              .devices = {0xffff0000, 0x10000},
              .extern_base = 0x10000000,
              .data_base = 0x10010000,
              .heap_base = 0x10040000,
              .gp = 0x10008000,
              .sp = 0x7fffeffc},
    MemoryMap{.name = "compact-data-at-zero",
              .mars_name = "CompactDataAtZero",
              .text = {0x3000, 0xffc},
              .kernel_text = {0x4000, 0xffc},
              .data = {0x0000, 0x3000},
              .stack = {},
              .kernel_data = {0x5000, 0x2f00},
              .devices = {0x7f00, 0x100},
              .extern_base = 0x1000,
              .data_base = 0x0000,
              .heap_base = 0x2000,
              .gp = 0x1800,
              .sp = 0x2ffc},
    MemoryMap{.name = "compact-text-at-zero",
              .mars_name = "CompactTextAtZero",
              .text = {0x0000, 0xffc},
              .kernel_text = {0x4000, 0xffc},
              .data = {0x1000, 0x3000},
              .stack = {},
              .kernel_data = {0x5000, 0x2f00},
              .devices = {0x7f00, 0x100},
              .extern_base = 0x1000,
              .data_base = 0x2000,
              .heap_base = 0x3000,
              .gp = 0x1800,
              .sp = 0x3ffc},
};

}  // namespace mipsoc
