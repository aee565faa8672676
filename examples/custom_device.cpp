// A course's own device on the bus: a coprocessor that takes 2 microseconds to find a greatest
// common divisor, and then interrupts. Nothing in the core or the SoC changes.
//
//     build/custom_device examples/custom_device.asm
#include <fmt/core.h>

#include <numeric>

#include "assembler/assembler.h"
#include "soc/memory_console.h"
#include "soc/soc.h"

namespace {

// Four words: A, B, the result, and 1 when that is ready. A store to B starts it.
class GcdUnit : public mipsoc::Device {
 public:
  mipsoc::InterruptRequest interrupt{"interrupt"};

  explicit GcdUnit(const sc_core::sc_module_name& name) : Device(name, 16) {
    SC_METHOD(finish);
    sensitive << done_;
    dont_initialize();
  }

 private:
  SC_HAS_PROCESS(GcdUnit);

  enum Offset : uint8_t { a = 0, b = 4, result = 8, ready = 12 };

  void on_store(const Access& access) override {
    if (!access.touches(b)) return;
    set_word(ready, 0);
    done_.notify(access.delay + sc_core::sc_time(2, sc_core::SC_US));
  }

  void finish() {
    set_word(result, std::gcd(word(a), word(b)));
    set_word(ready, 1);
    interrupt.write(true);
  }

  sc_core::sc_event done_;
};

int run(const char* path) {
  const mipsoc::Assembly assembly = mipsoc::assemble({mipsoc::SourceFile::read(path)});
  fmt::print(stderr, "{}", assembly.messages());
  if (!assembly.ok) return 1;

  mipsoc::MemoryConsole console;
  mipsoc::Soc soc(assembly.program.image, {}, console);
  GcdUnit gcd("gcd");
  soc.bus().attach({0xffff0100, gcd.size()}, gcd.socket);
  soc.cpu().connect_interrupt(gcd.interrupt, 0x1000);

  const mipsoc::Ending ending = soc.run();
  fmt::print("{}\n{} cycles\n", console.output, soc.core().cycles());
  return ending.reason == mipsoc::Ending::Reason::exit ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc == 2) return run(argv[1]);
    std::fputs("usage: custom_device FILE\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
  }
  return 1;
}
