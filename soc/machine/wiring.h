// The one table of what answers on the bus. Both hosts are built from it.
#pragma once

#include <functional>
#include <memory>

#include "model/platform.h"
#include "peripherals/bitmap_settings.h"
#include "soc/machine/ram.h"
#include "soc/machine/state.h"

namespace mipsoc {

// Addresses are from the base of its range, and inside it.
class Target {
 public:
  virtual ~Target() = default;

  virtual void access(uint32_t offset, std::span<uint8_t> bytes, bool write) = 0;

  // As a debugger or a syscall does, setting nothing off.
  virtual void debug(uint32_t offset, std::span<uint8_t> bytes, bool write) = 0;

  // The bytes round `offset` that may be used directly in that way, if any.
  virtual RamRegion direct(uint32_t offset, bool write) = 0;
};

struct Wire {
  const char* name;
  AddressRange range;
  std::shared_ptr<Target> target;
  bool cached = false;
  Peripheral* peripheral = nullptr;
  uint32_t cause_bit = 0;  // of its first interrupt, if it has any; the others follow it
};

// What the table wires together.
struct Parts {
  using Watcher = std::function<void(uint32_t address, std::span<uint8_t> bytes, bool write)>;

  MachineState& state;
  Ram& ram;
  Board& board;
  Watcher snoop;          // hears of each access to cached RAM that is not the core's own
  Watcher text_accessed;  // if the text is on the bus
};

// Where ranges overlap, the later one answers.
std::vector<Wire> wire_up(const Parts& parts, const MemoryMap& map,
                          const std::optional<BitmapSettings>& bitmap);

}  // namespace mipsoc
