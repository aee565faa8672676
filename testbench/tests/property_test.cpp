// Laws that hold for every program on every machine, tried on seeded random ones.
#include <fmt/format.h>

#include "assembler/assembler.h"
#include "cosim/dice.h"
#include "cosim/random_machine.h"
#include "cosim/random_program.h"
#include "model/machine_options.h"
#include "run/figures.h"
#include "run/simulation.h"
#include "soc/memory_console.h"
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

// What --measure should give, counted from the record of each cycle.
struct Stopwatch : CycleListener {
  void on_cycle(const CycleRecord& record) override {
    if (record.retired && record.stages[stage_wb].pc == to) running = false;
    if (record.retired && record.stages[stage_wb].pc == from) running = true;
    if (!running) return;
    ++cycles;
    instructions += record.retired ? 1 : 0;
    misses += record.dcache.missed() ? 1 : 0;
  }

  uint32_t from = 0, to = 0;
  bool running = false;
  uint64_t cycles = 0, instructions = 0, misses = 0;
};

class Measuring : public CommandTest {};

TEST_F(Measuring, AgreesWithTheCycleRecordsOnEveryCore) {
  uint64_t passages = 0;
  for (uint64_t seed = 1; seed <= 2 * programs; ++seed) {
    Settings settings;
    MachineConfig& machine = settings.soc.machine = random_machine(seed);
    machine.interlocks = true;
    Words lines = split(random_program(seed), '\n');
    Dice dice(seed);
    for (const char* label : {"from:\n", "to:\n"}) {
      std::string* line = nullptr;
      do {
        line = &lines[dice.below(static_cast<uint32_t>(lines.size()))];
      } while (line->find('$') == std::string::npos);
      line->insert(0, label);
    }
    const std::string source = fmt::format("{}\n", fmt::join(lines, "\n"));
    const std::optional<std::string> expected = run_in_child([&] {
      const Program program =
          assemble({SourceFile("a.asm", source)}, {memory_maps[0], machine.delay_slot}).program;
      MemoryConsole console;
      Simulation simulation(program, settings, console);
      Stopwatch watch;
      watch.from = instruction_at_label(program, "from");
      watch.to = instruction_at_label(program, "to");
      simulation.listen(watch);
      simulation.run();
      return fmt::format("{} {} {}", watch.cycles, watch.instructions, watch.misses);
    });

    const std::string flags = to_flags(machine) + " --measure from:to --seed 0";
    SCOPED_TRACE(fmt::format("program {}: {}", seed, flags));
    const Outcome model = run(source, flags);
    EXPECT_EQ(
        fmt::format("{} {} {}", model["cycles"], model["instructions"], model["dcache.misses"]),
        expected);
    passages += model["measure.passages"];
    if (!has_rtl) continue;
    for (const std::string other : {"run --core rtl", "cosim"}) {
      mipsoc(fmt::format("{} test.asm --stats other.json {}", other, flags));
      const Outcome figures{{}, flatten_json(dir.read("other.json"))};
      for (const char* key : {"cycles", "stalls.data", "icache.hits", "branches.total"})
        EXPECT_EQ(figures[key], model[key]) << other << ": " << key;
    }
  }
  EXPECT_GT(passages, 2 * programs);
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
