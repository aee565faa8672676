// `mipsoc cosim --random N`: random programs on random machines, each in a process of its own.
#include <fmt/core.h>

#include <algorithm>

#include "app/cosim.h"
#include "app/terminal.h"
#include "assembler/assembler.h"
#include "cosim/dice.h"
#include "cosim/random_machine.h"
#include "cosim/random_program.h"
#include "model/machine_options.h"
#include "run/figures.h"
#include "soc/memory_console.h"
#include "support/children.h"
#include "support/failure.h"
#include "support/output_file.h"
#include "support/streams.h"

namespace mipsoc {
namespace {

// With interlocks off or with noise, a program can lose its way and never end.
constexpr uint64_t cycle_limit = 200'000;
constexpr uint32_t program_length = 2000;

struct Totals {
  uint64_t cycles = 0;
  uint64_t instructions = 0;
  Coincidences coincidences;

  void add(const Totals& other) {
    cycles += other.cycles;
    instructions += other.instructions;
    coincidences.add(other.coincidences);
  }
};

// The settings of a random machine, under those that the user gave.
std::vector<IniEntry> random_entries(uint64_t seed, const std::vector<IniEntry>& given) {
  const auto is_given = [&](std::string_view key) {
    return std::ranges::find(given, key, &IniEntry::key) != given.end();
  };
  MachineConfig machine = random_machine(seed);
  if (is_given("predictor")) machine.predictor_init %= 2;  // which suits them all
  // What is random must suit whatever values are given.
  const bool table_given = is_given("predictor-entries") || is_given("history-bits");
  if (is_given("predictor") && table_given) {
    machine.predictor_entries = machine.history_bits = 1;
  } else if (is_given("predictor")) {
    machine.predictor_entries = std::min(machine.predictor_entries, 65536U >> machine.history_bits);
  } else if (table_given && machine.predictor == Predictor::correlating) {
    machine.predictor = Predictor::gshare;
  }
  if (is_given("icache") || is_given("dcache")) machine.l2 = {};
  if (is_given("l2")) {
    for (CacheGeometry* cache : {&machine.icache, &machine.dcache}) {
      if (cache->present()) *cache = {cache->size / cache->block * 4, cache->ways, 4};
    }
  }
  if (std::ranges::any_of(given, [](const IniEntry& e) { return e.key.ends_with("-latency"); })) {
    machine.units = Units::blocking;
  }
  if (is_given("predictor-init") && machine.predictor == Predictor::one_bit) {
    machine.predictor = Predictor::two_bit;
  }

  std::vector<IniEntry> entries = given;
  const auto add = [&](std::string_view key, const std::string& value) {
    if (!is_given(key)) entries.push_back({"", std::string(key), value, ""});
  };
  add("max-cycles", std::to_string(cycle_limit));
  add("seed", "0");
  add("dialect", seed % 2 == 0 ? "mars" : "mips32r2");
  if (is_given("preset")) return entries;
  for (const MachineOption& option : machine_options()) add(option.name, option.get(machine));
  return entries;
}

// Everything that decides one run.
class Trial {
 public:
  Trial(uint64_t seed, uint64_t number, const std::vector<IniEntry>& given)
      : name_(unused_name(fmt::format("cosim-{}-{}", seed, number), {".asm", ".ini", ".vcd"})) {
    Dice dice(Dice(seed).bits() + number);
    entries_ = random_entries(dice.bits(), given);
    settings_ = make_settings(entries_);
    program_seed_ = dice.bits();
    if (!dice.one_in(4)) noise_ = dice.below(1'000'000);
  }

  Program program() const {
    Sources sources;
    sources.emplace_back(name_ + ".asm", source());
    Assembly assembly = assemble(
        std::move(sources), {settings_.map, settings_.soc.machine.delay_slot, settings_.dialect});
    if (!assembly.ok) throw Failure(status::assembly_error, assembly.messages());
    return std::move(assembly.program);
  }

  // Once in a process. Throws a Difference.
  Totals run() const {
    Totals totals;
    Settings settings = settings_;
    use_lockstep(settings, {.noise = noise_, .coincidences = &totals.coincidences});
    const Program assembled = program();
    MutedConsole console;
    Simulation simulation(assembled, settings, console);
    const Statistics figures = run_in_lockstep(simulation).statistics;
    totals.cycles = figures.cycles;
    totals.instructions = figures.instructions;
    return totals;
  }

  // Runs a trial that has failed again, to say how. Returns the exit status.
  int explain(bool crashed) const {
    try {
      if (!crashed) run();
      tell("A core crashed.\n");
    } catch (const Difference& difference) {
      report_difference(difference, program(), name_ + ".vcd");
    }
    save();
    return status::difference;
  }

 private:
  void save() const {
    std::string config;
    for (const IniEntry& entry : entries_)
      config += fmt::format("{} = {}\n", entry.key, entry.value);
    write_file(name_ + ".ini", config);
    write_file(name_ + ".asm", source());
    tell(fmt::format("To see it again: {}\n", command()));
  }

  std::string command() const {
    return fmt::format("mipsoc cosim {0}.asm --config {0}.ini{1}", name_,
                       noise_ ? fmt::format(" --noise {}", *noise_) : "");
  }

  std::string source() const {
    const Isa isa = settings_.dialect == Dialect::mips32r2 ? Isa::mips32r2 : Isa::mars;
    const bool padded = !settings_.soc.machine.interlocks;
    return fmt::format("# {}\n{}", command(),
                       random_program(program_seed_, {program_length, padded, isa}));
  }

  std::string name_;
  std::vector<IniEntry> entries_;
  Settings settings_;
  uint64_t program_seed_ = 0;
  std::optional<uint64_t> noise_;
};

// The totals as bytes, or none if it fails.
std::string try_out(const Trial& trial) {
  try {
    return as_bytes(trial.run());
  } catch (const std::exception&) {
    return {};
  }
}

}  // namespace

int cosim_random(const CommandLine& line, uint64_t programs) {
  const Settings settings = line.settings();
  if (settings.map != memory_maps[0]) throw UsageError("--random needs the default memory map");

  const auto trial = [&](size_t n) {
    return Trial(settings.soc.seed, n + 1, line.setting_entries());
  };
  Totals totals;
  std::map<size_t, bool> failures;  // and whether each was a crash
  run_in_children(
      programs, host_cores(), [&](size_t n) { return try_out(trial(n)); },
      [&](size_t n, const ChildEnd& end) {
        if (end.ok() && end.output.size() == sizeof(Totals)) {
          totals.add(from_bytes<Totals>(end.output));
        } else if (end.exit_code < 0 && end.signal == 0) {
          throw Failure(status::io_error, end.cause());  // it never started
        } else {
          failures[n] = !end.ok();
        }
        return failures.empty();
      },
      stop_flag());
  if (!failures.empty()) return trial(failures.begin()->first).explain(failures.begin()->second);

  if (line.has("quiet")) return 0;
  tell(fmt::format(
      "The {} and the RTL agree on {} random programs (seed {}): {} cycles, {} "
      "instructions.\n\n{} of the {} pairs of causes that can meet did, in this many "
      "cycles:\n\n{}",
      leader_name(settings), with_commas(programs), settings.soc.seed, with_commas(totals.cycles),
      with_commas(totals.instructions), totals.coincidences.pairs_met(),
      Coincidences::pairs_possible(), totals.coincidences.table()));
  return 0;
}

}  // namespace mipsoc
