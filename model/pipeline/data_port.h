// MEM's way to the outside: RAM, or else a device.
#pragma once

#include "model/cycle_record.h"
#include "model/isa/instruction_table.h"
#include "model/memory/data_memory.h"

namespace mipsoc {

// What MEM did, besides filling its latch.
struct MemoryEffect {
  MemoryAccess access;
  bool used_device = false;  // so the system may have to react before the next cycle

  bool operator==(const MemoryEffect&) const = default;
};

// Null unless the address is in RAM, and aligned for the instruction.
uint8_t* in_ram(Op code, uint32_t address, DataMemory& ram);

// These carry out a load or store, and return its result. There is none if the address is bad.
uint64_t transfer_in_ram(Op code, uint8_t* at, uint32_t address, uint64_t data,
                         MemoryAccess& access);
std::optional<uint64_t> transfer(Op code, uint32_t address, uint64_t data, DataMemory& ram,
                                 Platform& platform, MemoryEffect& effect);

}  // namespace mipsoc
