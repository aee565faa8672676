#include "run/own_memory.h"

#include <fmt/core.h>

#include <stdexcept>

#include "assembler/lexer.h"
#include "model/machine_options.h"

namespace mipsoc {
namespace {

constexpr uint32_t end_of_memory = memory_maps[0].devices.base;
constexpr uint32_t handler_offset = 0x180;  // into .ktext

uint64_t parse_memory_size(std::string_view text) {
  const std::string size = to_lower(text);
  for (const auto& [suffix, shift] : {std::pair("k", 10), {"kib", 10}, {"m", 20}, {"mib", 20}}) {
    if (size.ends_with(suffix))
      return parse_number(size.substr(0, size.rfind(suffix)), 0, UINT32_MAX) << shift;
  }
  return parse_number(size, 0, UINT32_MAX);
}

}  // namespace

std::vector<std::pair<std::string, std::string>> OwnMemory::settings() const {
  std::vector<std::pair<std::string, std::string>> given;
  const auto spelled = [](AddressRange range) {
    return fmt::format("{:#x}:{}", range.base, range.size);
  };
  if (text) given.emplace_back("instruction-memory", spelled(*text));
  if (data) given.emplace_back("data-memory", spelled(*data));
  if (handler) given.emplace_back("exception-handler", fmt::format("{:#x}", *handler));
  return given;
}

AddressRange parse_memory(std::string_view text) {
  const size_t colon = text.find(':');
  uint64_t base = 0, size = 0;
  try {
    base = parse_number(text.substr(0, colon), 0, UINT32_MAX);
    size = parse_memory_size(colon == std::string_view::npos ? "" : text.substr(colon + 1));
  } catch (const std::invalid_argument&) {
    throw std::invalid_argument("it takes an address and a size in bytes, such as 0x3000:16K");
  }
  if (size < 32 || size > 64 << 20)
    throw std::invalid_argument("a memory holds from 32 bytes to 64M");
  if (base % 8 != 0 || size % 8 != 0)
    throw std::invalid_argument("its address and its size are multiples of 8");
  if (base + size > end_of_memory)
    throw std::invalid_argument(fmt::format("a memory ends at or before {:#x}", end_of_memory));
  return {static_cast<uint32_t>(base), static_cast<uint32_t>(size)};
}

uint32_t parse_handler(std::string_view text) {
  const uint64_t address = parse_number(text, handler_offset, end_of_memory - 0x1000);
  if (address % 4 != 0) throw std::invalid_argument("an instruction's address is a multiple of 4");
  return static_cast<uint32_t>(address);
}

MemoryMap with_own_memory(MemoryMap map, const OwnMemory& own) {
  if (own.text) map.text = *own.text;
  if (own.handler) map.kernel_text = {*own.handler - handler_offset, 0x1000};
  if (!own.data) return map;
  if (own.data->overlaps(map.devices)) {
    throw std::invalid_argument(fmt::format(
        "data-memory covers the devices of memory map {}, at {:#x}", map.name, map.devices.base));
  }
  // In the proportions of compact-data-at-zero.
  const auto sixths = [&](uint32_t n) { return own.data->base + own.data->size * n / 6 / 8 * 8; };
  map.data = *own.data;
  map.stack = {};
  map.data_base = sixths(0);
  map.extern_base = sixths(2);
  map.gp = sixths(3);
  map.heap_base = sixths(4);
  map.sp = map.stack_top();
  return map;
}

}  // namespace mipsoc
