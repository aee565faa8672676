#include "model/pipeline/data_port.h"

#include "model/pipeline/load_store_unit.h"

namespace mipsoc {
namespace {

MemoryAccess access_of(bool write, uint32_t address, std::span<const uint8_t> bytes) {
  uint64_t data = 0;
  for (size_t n = 0; n < bytes.size(); ++n) data |= uint64_t{bytes[n]} << 8 * n;
  return {static_cast<uint8_t>(bytes.size()), write, address, data};
}

}  // namespace

uint8_t* in_ram(Op code, uint32_t address, DataMemory& ram) {
  if (!aligned(code, address)) return nullptr;
  return ram.at(address, instruction_table[code].type == Type::store);
}

uint64_t transfer_in_ram(Op code, uint8_t* at, uint32_t address, uint64_t data,
                         MemoryAccess& access) {
  const bool write = instruction_table[code].type == Type::store;
  const uint64_t result = write ? store(code, at, address, data) : load(code, at, address, data);
  const ByteRange range = bytes_touched(code, address);
  access = access_of(write, range.address, {at - (address - range.address), range.size});
  return result;
}

std::optional<uint64_t> transfer(Op code, uint32_t address, uint64_t data, DataMemory& ram,
                                 Platform& platform, MemoryEffect& effect) {
  if (!aligned(code, address)) return std::nullopt;
  const bool write = instruction_table[code].type == Type::store;
  if (uint8_t* const at = ram.at(address, write))
    return transfer_in_ram(code, at, address, data, effect.access);
  return through_bus(code, address, data, [&](uint32_t first, std::span<uint8_t> bytes) {
    effect.used_device = write || !platform.peek_device(first, bytes);
    if (effect.used_device && !platform.access_device(first, bytes, write)) return false;
    effect.access = access_of(write, first, bytes);
    return true;
  });
}

}  // namespace mipsoc
