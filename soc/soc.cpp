#include "soc/soc.h"

#include "peripherals/cairo_canvas.h"

// SystemC's library refers to sc_main even when the program has a main() of its own.
[[gnu::weak]] int sc_main(int /*argc*/, char* /*argv*/[]) { return EXIT_FAILURE; }

namespace mipsoc {

Soc::Soc(const Image& image, SocOptions options, Console& console,
         const sc_core::sc_module_name& name)
    : sc_module(name), Machine(image, std::move(options), console, make_cairo_canvas) {
  bus_.connect(cpu_.bus);
  for (const Wire& wire : port_.wires) {
    targets_.push_back(std::make_unique<TargetModule>(wire.name, wire));
    bus_.attach(wire.range, targets_.back()->socket);
  }
}

// RAM has the program's data already. A target that was attached over some is offered it too.
void Soc::end_of_elaboration() {
  load([this](uint32_t address, std::span<const uint8_t> bytes) {
    while (!bytes.empty()) {
      const Route route = port_.decoder.find(address);
      const std::span piece = bytes.first(route.reach(address, bytes.size()));
      if (route.target >= targets_.size()) {
        std::vector<uint8_t> copy(piece.begin(), piece.end());
        port_.transfer(address, copy, true);
      }
      address += static_cast<uint32_t>(piece.size());
      bytes = bytes.subspan(piece.size());
    }
  });
}

}  // namespace mipsoc
