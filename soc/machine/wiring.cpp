#include "soc/machine/wiring.h"

namespace mipsoc {
namespace {

class Memory final : public Target {
 public:
  Memory(Ram& ram, AddressRange range, Parts::Watcher watcher, bool direct_writes)
      : ram_(ram), range_(range), watcher_(std::move(watcher)), direct_writes_(direct_writes) {}

  void access(uint32_t offset, std::span<uint8_t> bytes, bool write) override {
    if (write) {
      ram_.write(range_.base + offset, bytes);
    } else {
      ram_.read(range_.base + offset, bytes);
    }
    if (watcher_) watcher_(range_.base + offset, bytes, write);
  }

  void debug(uint32_t offset, std::span<uint8_t> bytes, bool write) override {
    access(offset, bytes, write);
  }

  RamRegion direct(uint32_t offset, bool write) override {
    if (write && !direct_writes_) return {};
    const uint32_t address = range_.base + offset, page = address - address % page_size;
    const uint32_t first = std::max(page, range_.base);
    const uint32_t last = std::min(page + page_size - 1, range_.last());
    return {first - range_.base, last - first + 1, &ram_.page(address, write)[first - page]};
  }

 private:
  Ram& ram_;
  AddressRange range_;
  Parts::Watcher watcher_;
  bool direct_writes_;
};

class Registers final : public Target {
 public:
  Registers(Peripheral& device, Board& board) : device_(device), board_(board) {}

  void access(uint32_t offset, std::span<uint8_t> bytes, bool write) override {
    device_.access(offset, bytes, write, board_);
  }

  // A debugger can read the registers, but not write them.
  void debug(uint32_t offset, std::span<uint8_t> bytes, bool write) override {
    if (!write) std::copy_n(&device_.bytes[offset], bytes.size(), bytes.begin());
  }

  RamRegion direct(uint32_t offset, bool write) override {
    if (write || offset >= device_.quiet_bytes()) return {};
    return {0, device_.quiet_bytes(), device_.bytes.data()};
  }

 private:
  Peripheral& device_;
  Board& board_;
};

}  // namespace

std::vector<Wire> wire_up(const Parts& parts, const MemoryMap& map,
                          const std::optional<BitmapSettings>& bitmap) {
  const auto cached = [&](const char* name, AddressRange range) {
    return Wire{name, range, std::make_shared<Memory>(parts.ram, range, parts.snoop, true), true};
  };
  const auto uncached = [&](const char* name, AddressRange range, const Parts::Watcher& watcher) {
    return Wire{name, range, std::make_shared<Memory>(parts.ram, range, watcher, !watcher)};
  };
  const auto device = [&](const char* name, uint32_t offset, Peripheral& part, uint32_t cause_bit) {
    // A bitmap display in the device range would draw on all but the keyboard's few pixels.
    const bool covered = offset != 0 && bitmap && map.devices.contains(bitmap->base);
    const bool absent = covered || offset >= map.devices.size;
    const AddressRange range{map.devices.base + offset,
                             absent ? 0 : static_cast<uint32_t>(part.bytes.size())};
    return Wire{name,  range, std::make_shared<Registers>(part, parts.board),
                false, &part, cause_bit};
  };

  std::vector<Wire> wires = {
      cached("data", map.data),
      cached("heap", map.heap),
      cached("stack", map.stack),
      cached("kernel_data", map.kernel_data),
      uncached("device_space", map.devices, nullptr),
      uncached("text", parts.text_accessed ? map.text : AddressRange{}, parts.text_accessed),
      device("keyboard", 0x00, parts.state.keyboard, 0x100),
      device("transmitter", 0x08, parts.state.transmitter, 0x200),
      device("lab_sim", 0x10, parts.state.lab_sim, 0x400),
      device("mars_bot", MarsBot::offset, parts.state.mars_bot, 0),
  };
  std::erase_if(wires, [](const Wire& wire) { return wire.range.size == 0; });
  return wires;
}

}  // namespace mipsoc
