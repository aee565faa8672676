// The clocked SystemC core does what the model does, and takes other people's units.
#include <fmt/format.h>

#include <filesystem>
#include <sstream>

#include "cosim/random_machine.h"
#include "cosim/random_program.h"
#include "model/systemc/own_units.h"
#include "model/systemc/systemc_core.h"
#include "soc/machine/standalone.h"
#include "soc/memory_console.h"
#include "soc/soc.h"
#include "testbench/tests/assembled.h"
#include "testbench/tests/support.h"

namespace mipsoc {
namespace {

struct Records : CycleListener {
  void on_cycle(const CycleRecord& record) override { all.push_back(record); }
  std::vector<CycleRecord> all;
};

// Counts the rising edges of the core's clock.
struct EdgeCounter : sc_core::sc_module {
  SC_CTOR(EdgeCounter) {
    SC_METHOD(count);
    sensitive << dynamic_cast<sc_core::sc_clock&>(*sc_core::sc_find_object("soc.core.clock"))
                     .posedge_event();
    dont_initialize();
  }
  void count() {
    ++edges;
    latest = sc_core::sc_time_stamp();
  }
  uint64_t edges = 0;
  sc_core::sc_time latest;
};

SocOptions textbook(uint64_t clock_hz = SocOptions().clock_hz) {
  SocOptions options;
  options.machine = MachineConfig::textbook();
  options.clock_hz = clock_hz;
  return options;
}

SocOptions with_core(CoreFactory make_core, SocOptions options = {}) {
  options.make_core = std::move(make_core);
  return options;
}

struct Rig {
  Rig(const std::string& source, Console& console, const SocOptions& options = {},
      CoreFactory make_core = make_systemc_core)
      : Rig(assembled(source, {memory_maps[0], options.machine.delay_slot}), console, options,
            std::move(make_core)) {}
  Rig(Program loaded, Console& console, const SocOptions& options,
      CoreFactory make_core = make_systemc_core)
      : program(std::move(loaded)),
        soc(program.image, with_core(std::move(make_core), options), console) {}

  Program program;
  Soc soc;
  EdgeCounter clock{"counter"};
};

std::string in_child(const std::function<std::string()>& job) {
  return run_in_child(job).value_or("the child failed");
}

// Empty if the two cores agree.
std::string difference_from_model(uint64_t seed) {
  SocOptions options;
  options.machine = random_machine(seed);
  options.max_cycles = 6000;
  MutedConsole console;
  Rig rig(assembled_at_random(seed, 400, options.machine), console, options);
  Standalone model(rig.program.image, options);
  Records expected, found;
  model.core().listen(expected);
  rig.soc.core().listen(found);
  model.run();
  rig.soc.run();

  const auto different = std::ranges::mismatch(expected.all, found.all).in1;
  if (different != expected.all.end()) return fmt::format("cycle {}", different->cycle);
  if (expected.all.size() < 100) return "the run is too short to tell";
  if (rig.clock.edges != expected.all.size()) return fmt::format("{} edges", rig.clock.edges);
  if (rig.soc.core().statistics() != model.core().statistics()) return "the counters";
  return rig.soc.core().registers() == model.core().registers() ? "" : "the registers";
}

TEST(SystemcCore, RandomProgramsOnRandomMachinesGiveTheModelsRecords) {
  for (uint64_t seed = 1; seed <= 60; ++seed) {
    EXPECT_EQ(in_child([&] { return difference_from_model(seed); }), "") << "seed " << seed;
  }
}

// Three instructions and a fourth behind the syscall take 12 cycles.
TEST(SystemcCore, TheClockKeepsTimeAndRestsInASleep) {
  const auto last_edge = [](uint64_t hz, double resolution, sc_core::sc_time_unit unit) {
    return in_child([&] {
      sc_core::sc_set_time_resolution(resolution, unit);
      MutedConsole console;
      Rig rig("li $a0, 5000\nli $v0, 32\nsyscall\nnop", console, textbook(hz));
      rig.soc.run();
      return fmt::format("{} at {}", rig.clock.edges, rig.clock.latest.value());
    });
  };
  EXPECT_EQ(last_edge(10'000'000, 1, sc_core::SC_NS), "12 at 5000001100");
  EXPECT_EQ(last_edge(3, 1, sc_core::SC_PS), "12 at 8666666666666");
  EXPECT_EQ(last_edge(100'000'000'000, 1, sc_core::SC_PS), "12 at 5000000000110");
  EXPECT_EQ(last_edge(10'000'000, 1, sc_core::SC_US), "12 at 5000001");  // coarser than a cycle
}

const std::string doubles_its_input =
    "li $v0, 5\nsyscall\naddu $a0, $v0, $v0\nli $v0, 1\nsyscall\n";

// Its first read throws.
template <class Trouble>
struct TroubledConsole : MemoryConsole {
  explicit TroubledConsole(const Trouble& first) : MemoryConsole("21\n"), trouble(first) {}
  size_t read(std::span<char> buffer) override {
    if (std::exchange(troubled, false)) throw Trouble(trouble);
    return MemoryConsole::read(buffer);
  }
  Trouble trouble;
  bool troubled = true;
};

TEST(SystemcCore, AHostErrorInASyscallReachesTheCaller) {
  EXPECT_EQ(in_child([] {
              TroubledConsole console(std::range_error("no disk"));
              Rig rig(doubles_its_input, console, textbook());
              try {
                rig.soc.run();
              } catch (const std::range_error& error) {
                console.output =
                    fmt::format("{} after {}, ", error.what(), rig.soc.core().cycles());
              }
              rig.soc.run();
              return fmt::format("{} after {}", console.output, rig.soc.core().cycles());
            }),
            "no disk after 5, 42 after 13");
}

TEST(SystemcCore, ItRestsBeforeASyscallThatHasNoInputYet) {
  EXPECT_EQ(in_child([] {
              TroubledConsole console(InputAwaited{});
              Rig rig(doubles_its_input, console, textbook());
              rig.soc.run_until(100);
              const uint64_t rested = rig.soc.core().cycles();
              rig.soc.run_until(100);
              return fmt::format("{} {} {}", rested, console.output, rig.soc.core().cycles());
            }),
            "5 42 13");
}

TEST(SystemcCore, RestoringLoadsTheLatches) {
  EXPECT_EQ(in_child([] {
              MutedConsole console;
              Rig rig("x: addiu $t0, $t0, 1\naddu $t1, $t1, $t0\nj x", console);
              rig.soc.run_until(30);
              const std::any saved = rig.soc.core().save();
              rig.soc.run_until(41);
              const RegisterFile first = rig.soc.core().registers();
              rig.soc.core().restore(saved);
              rig.soc.run_until(41);
              return first == rig.soc.core().registers() ? "same" : "different";
            }),
            "same");
}

struct NoForwarding : ForwardingUnitPorts {
  NoForwarding(const sc_core::sc_module_name&, const MachineConfig&) {}
};

TEST(SystemcCore, AForwardingUnitOfYourOwnDecidesTheOperands) {
  const std::string source = "li $t0, 7\naddiu $a0, $t0, 1\nli $v0, 1\nsyscall";
  const auto output = [&](const OwnUnits& units) {
    return in_child([&] {
      MemoryConsole console;
      Rig(source, console, {}, systemc_core_with(units)).soc.run();
      return console.output;
    });
  };
  EXPECT_EQ(output({}), "8");
  EXPECT_EQ(output({.forwarding_unit = make_unit<NoForwarding>}), "1");
}

TEST(SystemcCore, WithoutTheKernelThereAreNoModules) {
  const Program program = assembled("nop");
  EXPECT_THROW(Standalone(program.image, with_core(systemc_core_with({}))), std::invalid_argument);
  Standalone plain(program.image, with_core(make_systemc_core));
  EXPECT_THROW(sc_trace(nullptr, plain.core(), "core"), std::invalid_argument);
}

TEST(SystemcCore, AWirePrintsItsFields) {
  std::ostringstream text;
  text << CacheWires{{}, {.event = CacheEvent::miss, .address = 64}, Stall::dcache};
  EXPECT_EQ(text.str(),
            "icache.event=0 icache.address=0 dcache.event=2 dcache.address=64 frozen=6");
}

class SystemcCommand : public CommandTest {
 protected:
  void expect_as_on_the_model(const std::string& program, const std::string& flags,
                              const Words& files, const std::string& input = "") const {
    SCOPED_TRACE(program + " " + flags);
    const auto results = [&](const std::string& core) {
      const Outcome outcome = run_file(source_path(program), flags + " --core " + core, input);
      EXPECT_FALSE(outcome.stats.empty()) << outcome.errors;
      Flat all = outcome.stats;
      all["output"] = outcome.output;
      for (const std::string& file : files) {
        all[file] = std::to_string(std::hash<std::string>()(dir.read(file)));
        EXPECT_TRUE(std::filesystem::remove(dir.path(file)));
      }
      return all;
    };
    EXPECT_EQ(results("systemc"), results("model"));
  }
};

TEST_F(SystemcCommand, TracesLimitsAndGamesAreTheModels) {
  expect_as_on_the_model("programs/games/hanoi.asm",
                         "--seed 1 --clock 7MHz --vcd a.vcd --kanata a.log --profile a.csv",
                         {"a.vcd", "a.log", "a.csv"}, "3\n");
  expect_as_on_the_model("testbench/bench/sort.asm", "--seed 1 --max-cycles 5003 --profile a.csv",
                         {"a.csv"});
  // The model's VCD reuses text, in loops, at returns and around misses of both caches.
  expect_as_on_the_model("testbench/bench/fibonacci.asm",
                         "--seed 1 --max-cycles 20000 --vcd a.vcd --icache 32:1:8 --dcache 32:1:8",
                         {"a.vcd"});
  expect_as_on_the_model("testbench/bench/sort.asm", "--seed 1 --max-time 700 --clock 3kHz", {});
  expect_as_on_the_model("programs/games/miner.asm",
                         "--headless --max-time 3000 --screenshot a.png --keys " +
                             source_path("testbench/cases/keys/miner-win.keys"),
                         {"a.png"});
}

TEST_F(SystemcCommand, ItRunsInLockstepWithTheRtl) {
  SKIP_WITHOUT_RTL();
  const ProcessResult result =
      mipsoc("cosim --core systemc --random 6 --seed 3 --max-cycles 20000");
  EXPECT_THAT(result.errors, HasSubstr("The SystemC core and the RTL agree on 6 random programs"));
  EXPECT_EQ(result.status, 0);
}

// What a signal holds at each time that it changes. SystemC gives each a code of five letters.
std::map<uint64_t, uint64_t> changes(const std::string& vcd, const std::string& scope,
                                     const std::string& name) {
  const size_t declared = vcd.find(" " + name + " ", vcd.find("$scope module " + scope + " "));
  const std::string code = vcd.substr(vcd.find_last_not_of(' ', declared) - 4, 5);
  std::map<uint64_t, uint64_t> found;
  uint64_t time = 0;
  for (const std::string& line : split(vcd.substr(vcd.find("$dumpvars")), '\n')) {
    if (line.starts_with('#')) time = std::stoull(line.substr(1));
    if (!line.ends_with(code)) continue;
    found[time] = std::stoull(line.substr(line.starts_with('b') ? 1 : 0), nullptr, 2);
  }
  return found;
}

TEST_F(SystemcCommand, TheExamplesHazardUnitStallsOnceMore) {
  const std::string source = source_path("examples/own_hazard_unit.asm");
  const Outcome ours = run_file(source, "--core systemc --preset textbook --branch-stage mem");
  EXPECT_EQ(ours["cycles"], 19);
  EXPECT_EQ(ours["stalls.data"], 1);

  const std::string example =
      std::filesystem::path(mipsoc_path()).replace_filename("own_hazard_unit");
  EXPECT_THAT(dir.run({example, source, "core"}).output,
              testing::EndsWith("42\n20 cycles, 2 data stalls\n"));

  // The move waits in cycle 4, and the last load in cycle 7. A cycle takes 100,000 ps.
  const std::string vcd = dir.read("core.vcd");
  using Changes = std::map<uint64_t, uint64_t>;
  EXPECT_EQ(changes(vcd, "hazards", "cause"),
            (Changes{{0, 0}, {300'000, 1}, {400'000, 0}, {600'000, 1}, {700'000, 0}}));
  EXPECT_EQ(changes(vcd, "registers", "a0").rbegin()->second, 42);
  EXPECT_EQ(changes(vcd, "core", "clock").size(), 2 * 20);
}

}  // namespace
}  // namespace mipsoc
