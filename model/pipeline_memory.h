// The pipeline's two memory ports, and the freeze that a cache miss causes.
//
// A miss takes its cycles first, and then the cycle that caused it completes. If the run's cycles
// are used up meanwhile, the next run starts that cycle again, without a second cache access.
#pragma once

#include <algorithm>
#include <utility>

#include "model/load_store_unit.h"
#include "model/pipeline.h"

namespace mipsoc {

template <class Probe>
bool Pipeline<Probe>::access_icache() {
  const uint32_t penalty = s_.icache.read(pc->pc);
  probe_.cache_accessed();
  if (penalty == 0) [[likely]]
    return true;
  s_.fetched = true;
  return freeze(Tally::icache, penalty);
}

// `result` arrives as the address and leaves as the loaded value.
template <class Probe>
bool Pipeline<Probe>::load_or_store(uint64_t& result) {
  const Slot& slot = *ex_mem.slot;
  const auto address = static_cast<uint32_t>(result);
  uint8_t* const at = s_.ram_at(address);
  if (at == nullptr || (address & slot.alignment_mask) != 0) [[unlikely]] {
    access_device(result);
    return true;
  }

  const bool write = slot.has(control::mem_write);
  if (!s_.data_looked_up) [[likely]] {
    const uint32_t penalty = write ? s_.dcache.write(address) : s_.dcache.read(address);
    probe_.cache_accessed();
    if (penalty > 0 && !freeze(Tally::dcache, penalty)) {
      s_.fetched = s_.data_looked_up = true;
      return false;
    }
  } else {
    s_.data_looked_up = false;
  }
  result = write ? store(slot, at, address, s_.store_data) : load(slot, at, address, s_.store_data);
  probe_.memory(slot, address, at);
  return true;
}

// An access that is not to RAM: a device answers it, or it faults.
template <class Probe>
void Pipeline<Probe>::access_device(uint64_t& result) {
  const Slot& slot = *ex_mem.slot;
  const auto address = static_cast<uint32_t>(result);
  const bool write = slot.has(control::mem_write);

  std::array<uint8_t, 8> lanes{};
  uint8_t* const at = &lanes[address % 8];
  bool answered = (address & slot.alignment_mask) == 0;
  if (answered) {
    if (write) result = store(slot, at, address, s_.store_data);
    const ByteRange range = bytes_touched(slot, address);
    yield();
    answered =
        s_.platform.access_device(range.address, {&lanes[range.address % 8], range.size}, write);
  }
  if (!answered) {
    return raise(ex_mem.slot, write ? Exception::store_address : Exception::load_address, address);
  }
  if (!write) result = load(slot, at, address, s_.store_data);
  probe_.memory(slot, address, at);
}

// Returns true if a cycle is left after the freeze.
template <class Probe>
bool Pipeline<Probe>::freeze(Tally cache, uint32_t cycles) {
  s_.frozen_by = cache;
  s_.frozen_cycles = cycles;
  sit_out_miss();
  return cycles_left_ > 0;
}

template <class Probe>
void Pipeline<Probe>::sit_out_miss() {
  const auto cycles = static_cast<uint32_t>(std::min<uint64_t>(s_.frozen_cycles, cycles_left_));
  s_.tally(s_.frozen_by) += cycles;
  s_.frozen_cycles -= cycles;
  cycles_left_ -= cycles;
  probe_.frozen(static_cast<Stall>(s_.frozen_by), cycles);
}

}  // namespace mipsoc
