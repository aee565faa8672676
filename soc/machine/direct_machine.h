// The machine with a function call for its bus, in place of the SystemC kernel.
#pragma once

#include "soc/machine/machine.h"

namespace mipsoc {

class DirectMachine : public Machine, private Host {
 public:
  // `image` and `console` must outlive it.
  DirectMachine(const Image& image, SocOptions options, Console& console,
                CanvasFactory make_canvas);

 private:
  void run_processor() override { processor_.run_ahead(); }
  bool transport(uint32_t address, std::span<uint8_t> bytes, bool write) override;
  size_t debug(uint32_t address, std::span<uint8_t> bytes, bool write) override;
  RamRegion direct(uint32_t address, bool write) override;
};

}  // namespace mipsoc
