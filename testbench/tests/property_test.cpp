// Laws that hold for every program on every machine, tried on seeded random ones.
#include <fmt/format.h>

#include "app/children.h"
#include "app/figures.h"
#include "assembler/assembler.h"
#include "model/machine_options.h"
#include "soc/memory_console.h"
#include "testbench/cosim/random_machine.h"
#include "testbench/cosim/random_program.h"
#include "testbench/tests/support.h"

namespace mipsoc {
namespace {

constexpr uint64_t programs = 12;

struct Trial {
  std::string state;  // a hash of registers, memory and output
  Outcome figures;
};

struct Idle : CycleListener {
  void on_cycle(const CycleRecord& /*record*/) override {}
};

Program make_program(uint64_t seed, bool delay_slot) {
  return assemble({SourceFile("random.asm", random_program(seed))}, {memory_maps[0], delay_slot})
      .program;
}

Trial try_machine(const Program& program, const MachineConfig& machine,
                  uint64_t quantum = SocOptions().quantum, bool traced = false) {
  const std::string text =
      run_in_child([&] {
        Settings settings;
        settings.soc.machine = machine;
        settings.soc.quantum = quantum;
        settings.soc.max_cycles = 20'000'000;
        MemoryConsole console;
        Simulation simulation(program, settings, console);
        Idle listener;
        if (traced) simulation.listen(listener);
        const RunResult result = simulation.run();

        std::string state = console.output;
        const RegisterFile registers = simulation.core().registers();
        for (Reg r = 0; r < reg::count; ++r) state += fmt::format(" {}", registers[r]);
        for (const AddressRange& range :
             {settings.map.data, settings.map.stack, settings.map.kernel_data}) {
          const std::vector<uint8_t> bytes = simulation.read_memory(range.base, range.size);
          state.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
        }
        return fmt::format("{:016x}", std::hash<std::string>()(state)) +
               stats_text(result, program, settings);
      }).value();
  return {text.substr(0, 16), {{}, flatten_json(text.substr(16))}};
}

uint64_t cache_stalls(const Outcome& figures) {
  return figures["stalls.icache"] + figures["stalls.dcache"];
}

TEST(Properties, EveryMachineWithInterlocksComputesTheSame) {
  uint64_t instructions = 0;
  for (uint64_t seed = 1; seed <= programs; ++seed) {
    MachineConfig reference = MachineConfig::textbook();
    reference.delay_slot = seed % 2 == 0;
    const Program program = make_program(seed, reference.delay_slot);
    const Trial expected = try_machine(program, reference);
    ASSERT_NE(expected.figures.stats.at("exit.reason"), "max-cycles");
    instructions += expected.figures["instructions"];

    for (uint64_t n = 0; n < 8; ++n) {
      MachineConfig machine = random_machine(seed * 100 + n);
      machine.interlocks = true;
      machine.delay_slot = reference.delay_slot;
      SCOPED_TRACE(fmt::format("program {}: {}", seed, to_flags(machine)));
      const auto [state, figures] = try_machine(program, machine);
      EXPECT_EQ(state, expected.state);
      EXPECT_EQ(figures["instructions"], expected.figures["instructions"]);
      EXPECT_EQ(figures["branches.taken"], expected.figures["branches.taken"]);
      EXPECT_EQ(figures["cycles"], figures["instructions"] + 4 + figures["stalls.data"] +
                                       figures["stalls.control"] + figures["stalls.structural"] +
                                       figures["stalls.trap"] + cache_stalls(figures));
    }
  }
  EXPECT_GT(instructions, 1000 * programs);
}

TEST(Properties, NeitherYieldingNorTracingChangesACount) {
  for (uint64_t seed = 1; seed <= programs; ++seed) {
    MachineConfig machine = random_machine(seed);
    machine.interlocks = true;
    SCOPED_TRACE(fmt::format("program {}: {}", seed, to_flags(machine)));
    const Program program = make_program(seed, machine.delay_slot);
    const Trial ahead = try_machine(program, machine);
    for (const Trial& other : {try_machine(program, machine, 1), try_machine(program, machine, 7),
                               try_machine(program, machine, 1000, true)}) {
      EXPECT_EQ(other.state, ahead.state);
      EXPECT_EQ(other.figures.stats, ahead.figures.stats);
    }
  }
}

TEST(Properties, CachesOnlyAddTheirOwnStalls) {
  for (uint64_t seed = 1; seed <= programs; ++seed) {
    MachineConfig machine = random_machine(seed + 1000);
    machine.interlocks = true;
    const Program program = make_program(seed, machine.delay_slot);
    const Outcome with = try_machine(program, machine).figures;
    machine.icache = machine.dcache = {};
    EXPECT_EQ(with["cycles"] - cache_stalls(with), try_machine(program, machine).figures["cycles"]);
  }
}

}  // namespace
}  // namespace mipsoc
