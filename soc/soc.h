// The machine as a SystemC system: the CPU, a TLM-2.0 bus, and a module for each row of the table
// in machine/wiring.cpp. machine/machine.h has the rest of its interface.
//
// SystemC elaborates once in a process, so a process builds one Soc. Fork to run another.
#pragma once

#include "soc/bus.h"
#include "soc/cpu.h"
#include "soc/machine/machine.h"
#include "soc/target_module.h"

namespace mipsoc {

class Soc : public sc_core::sc_module, public Machine {
 public:
  // `image` and `console` must outlive it.
  Soc(const Image& image, SocOptions options, Console& console,
      const sc_core::sc_module_name& name = "soc");

  // Before the run, a device of your own can join the bus or raise interrupts.
  Bus& bus() { return bus_; }
  Cpu& cpu() { return cpu_; }

 private:
  void end_of_elaboration() override;

  Cpu cpu_{"cpu", processor_, port_};
  Bus bus_{"bus", port_.decoder};
  std::vector<std::unique_ptr<TargetModule>> targets_;
};

}  // namespace mipsoc
