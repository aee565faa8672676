// `mipsoc cosim --random N`: random programs on random machines, each in a process of its own.
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <system_error>

#include "app/cosim.h"
#include "app/failure.h"
#include "app/figures.h"
#include "app/output_file.h"
#include "assembler/assembler.h"
#include "model/machine_options.h"
#include "testbench/cosim/dice.h"
#include "testbench/cosim/random_machine.h"
#include "testbench/cosim/random_program.h"

namespace mipsoc {
namespace {

// With interlocks off or with noise, a program can lose its way and never end.
constexpr uint64_t cycle_limit = 200'000;
constexpr uint32_t program_length = 2000;

struct Totals {
  uint64_t cycles = 0;
  uint64_t instructions = 0;
  Coincidences coincidences;
};

struct Silence final : Console {
  void write(Stream /*stream*/, std::string_view /*bytes*/) override {}
  size_t read(std::span<char> /*buffer*/) override { return 0; }
  void warn(std::string_view /*message*/) override {}
};

// The settings of a random machine, under those that the user gave.
std::vector<IniEntry> random_entries(uint64_t seed, const std::vector<IniEntry>& given) {
  const auto is_given = [&](std::string_view key) {
    return std::ranges::find(given, key, &IniEntry::key) != given.end();
  };
  MachineConfig machine = random_machine(seed);
  if (is_given("predictor")) machine.predictor_init %= 2;  // which suits them all
  if (is_given("predictor-init") && machine.predictor == Predictor::one_bit) {
    machine.predictor = Predictor::two_bit;
  }

  std::vector<IniEntry> entries = given;
  const auto add = [&](std::string_view key, const std::string& value) {
    if (!is_given(key)) entries.push_back({"", std::string(key), value, ""});
  };
  add("max-cycles", std::to_string(cycle_limit));
  add("seed", "0");
  if (is_given("preset")) return entries;
  for (const MachineOption& option : machine_options()) add(option.name, option.get(machine));
  return entries;
}

// Everything that decides one run.
class Trial {
 public:
  Trial(std::string name, Dice& dice, const std::vector<IniEntry>& given)
      : name_(std::move(name)),
        entries_(random_entries(dice.bits(), given)),
        settings_(make_settings(entries_)),
        program_seed_(dice.bits()) {
    if (!dice.one_in(4)) noise_ = dice.below(1'000'000);
  }

  // Returns the exit status.
  int run(Totals& totals) {
    Sources sources;
    sources.emplace_back(name_ + ".asm", source());
    const Assembly assembly =
        assemble(std::move(sources), {settings_.map, settings_.soc.machine.delay_slot});
    if (!assembly.ok) throw Failure(status::assembly_error, assembly.messages());

    use_lockstep(settings_, {.noise = noise_, .coincidences = &totals.coincidences});
    Silence console;
    Simulation simulation(assembly.program, settings_, console);
    try {
      const Statistics figures = run_in_lockstep(simulation).statistics;
      totals.cycles += figures.cycles;
      totals.instructions += figures.instructions;
      return 0;
    } catch (const Difference& difference) {
      return report_difference(difference, assembly.program, name_ + ".vcd");
    }
  }

  void save() const {
    std::string config;
    for (const IniEntry& entry : entries_)
      config += fmt::format("{} = {}\n", entry.key, entry.value);
    write_file(name_ + ".ini", config);
    write_file(name_ + ".asm", source());
    fmt::print(stderr, "To see it again: {}\n", command());
  }

 private:
  std::string command() const {
    return fmt::format("mipsoc cosim {0}.asm --config {0}.ini{1}", name_,
                       noise_ ? fmt::format(" --noise {}", *noise_) : "");
  }

  std::string source() const {
    const bool padded = !settings_.soc.machine.interlocks;
    return fmt::format("# {}\n{}", command(),
                       random_program(program_seed_, {program_length, padded}));
  }

  std::string name_;
  std::vector<IniEntry> entries_;
  Settings settings_;
  uint64_t program_seed_;
  std::optional<uint64_t> noise_;
};

// SystemC elaborates once in a process. Returns the exit status.
int run_in_child(Trial& trial, Totals& totals) {
  const pid_t child = fork();
  if (child == 0) std::exit(trial.run(totals));
  int how = 0;
  if (child < 0 || waitpid(child, &how, 0) < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot run a random program");
  }
  if (WIFEXITED(how)) return WEXITSTATUS(how);
  fmt::print(stderr, "A core crashed with signal {}.\n", WTERMSIG(how));
  return status::difference;
}

}  // namespace

int cosim_random(const CommandLine& line, uint64_t programs) {
  const Settings settings = line.settings();
  if (settings.map.compact()) throw UsageError("--random needs the default memory map");

  void* const shared =
      mmap(nullptr, sizeof(Totals), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) throw std::bad_alloc();
  Totals& totals = *new (shared) Totals;

  Dice dice(settings.soc.seed);
  for (uint64_t n = 1; n <= programs; ++n) {
    Trial trial(fmt::format("cosim-{}-{}", settings.soc.seed, n), dice, line.setting_entries());
    const int exit_status = run_in_child(trial, totals);
    if (exit_status == status::difference) trial.save();
    if (exit_status != 0) return exit_status;
  }

  if (line.has("quiet")) return 0;
  fmt::print(stderr,
             "The model and the RTL agree on {} random programs (seed {}): {} cycles, {} "
             "instructions.\n\n{} of the {} pairs of causes that can meet did, in this many "
             "cycles:\n\n{}",
             with_commas(programs), settings.soc.seed, with_commas(totals.cycles),
             with_commas(totals.instructions), totals.coincidences.pairs_met(),
             Coincidences::pairs_possible(), totals.coincidences.table());
  return 0;
}

}  // namespace mipsoc
