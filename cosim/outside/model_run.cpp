#include "cosim/outside/model_run.h"

#include <set>
#include <utility>

#include "soc/machine/direct_machine.h"
#include "soc/memory_console.h"

namespace mipsoc {
namespace {

class ChartWindow : public CycleListener {
 public:
  ChartWindow(Chart& chart, const RegisterFile& registers, uint64_t first_cycle)
      : chart_(chart),
        tracker_(chart.listing(), chart.machine(), registers),
        first_cycle_(first_cycle) {}

  void on_cycle(const CycleRecord& record) override {
    tracker_.advance(record, {});
    if (record.cycle >= first_cycle_) chart_.add(tracker_);
  }

 private:
  Chart& chart_;
  Tracker tracker_;
  uint64_t first_cycle_;
};

SocOptions for_reference(SocOptions options) {
  options.make_core = make_pipeline_core;
  if (options.max_cycles == UINT64_MAX) options.max_cycles = ModelRun::default_cycles;
  options.max_cycles = std::min(options.max_cycles, ModelRun::most_cycles);
  return options;
}

}  // namespace

ModelRun::ModelRun(Program assembled, SocOptions given, Shown trace)
    : program(std::move(assembled)), options(for_reference(std::move(given))), shown(trace) {
  MutedConsole console;
  DirectMachine machine(program.image, options, console, nullptr);
  first_registers = machine.core().registers();

  std::set<uint32_t> idle;  // where it has been since anything changed
  bool parked = false;
  const auto note = [&](Retired&& retired) {
    if (!retired.registers.empty() || !retired.stores.empty() ||
        retired.instruction->type == Type::system) {
      idle.clear();
    } else if (retired.instruction->transfers() && !idle.insert(retired.instruction->pc).second) {
      parked = true;
    }
    if (parked) return;
    retired.for_each_write([&](const Write& write) {
      if (shown.has(write)) writes.push_back({write, steps.size(), retired.unmoved});
    });
    steps.push_back(std::move(retired));
  };
  Retirements retirements(
      listing, first_registers, [&](uint32_t address) { return machine.read_word(address); }, note);
  machine.core().listen(retirements);
  while (!ending && !parked) ending = machine.run_until(machine.core().cycles() + 256);
  if (parked) ending.reset();
}

Chart ModelRun::chart(uint64_t first_cycle, uint64_t last_cycle) const {
  Chart chart(listing, options.machine, last_cycle + 1 - first_cycle);
  ChartWindow window(chart, first_registers, first_cycle);
  MutedConsole console;
  DirectMachine machine(program.image, options, console, nullptr);
  machine.core().listen(window);
  machine.run_until(last_cycle);
  chart.finish(machine.core().halted());
  return chart;
}

}  // namespace mipsoc
