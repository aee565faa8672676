// The values on the page's datapath are the record's, shown as what they are.
#include "waves/wire_labels.h"

#include <fmt/format.h>

#include <bit>
#include <cmath>

#include "assembler/assembler.h"
#include "cosim/random_machine.h"
#include "cosim/random_program.h"
#include "model/machine_options.h"
#include "run/simulation.h"
#include "soc/memory_console.h"
#include "testbench/tests/support.h"

namespace mipsoc {
namespace {

// Reads a label back. `field` says whether it is of two words.
bool says(const std::string& label, uint64_t value, Field field) {
  const auto is_word = [](const std::string& text, uint64_t word) {
    return static_cast<uint32_t>(std::stoll(text, nullptr, 0)) == static_cast<uint32_t>(word);
  };
  if (field == Field::hilo) {
    const Words halves = split(label, ':');
    return is_word(halves.at(0), value >> 32) && is_word(halves.at(1), value);
  }
  if (label.starts_with("0x") || label.find_first_of(".en") == std::string::npos) {
    return !is_pair(field) && is_word(label, value);
  }
  const double real = is_pair(field) ? std::bit_cast<double>(value)
                                     : std::bit_cast<float>(static_cast<uint32_t>(value));
  const long double shown = std::strtold(label.c_str(), nullptr);
  return is_float(field) && (std::isnan(real) ? std::isnan(shown)
                                              : shown == real || std::abs(shown / real - 1) < 1e-5);
}

// Its `log` has a line for each label that is wrong, or is missing from a wire that is not 0.
struct Checker : CycleListener {
  Checker(const Program& program, const MachineConfig& machine)
      : listing(program), now(listing, machine, {}) {}

  void on_cycle(const CycleRecord& record) override {
    now.advance(record, {});
    const auto labels = wire_labels(now);
    const auto check = [&](const std::string& name, uint64_t value, Field field) {
      const auto label = labels.find(name);
      const bool right = label == labels.end() ? value == 0 : says(label->second, value, field);
      if (!right) log += fmt::format("wrong: {} in cycle {}\n", name, record.cycle);
      if (label != labels.end()) seen.insert(name);
    };
    const Decoded &id = now.decoded(record.stages[stage_id]),
                  &ex = now.decoded(record.stages[stage_ex]),
                  &mem = now.decoded(record.stages[stage_mem]);
    const auto result_of = [](const Decoded& decoded) {
      const bool address = decoded.type == Type::load || decoded.type == Type::store;
      return address ? Field::rs : decoded.row().writes[0];
    };
    const WireValues& wires = record.wires;
    const bool done_in_id = ex.transfers() && now.machine().branch_stage == BranchStage::id;
    for (size_t n = 0; n < 2; ++n) {
      const std::string suffix = fmt::format("-{}", n);
      check("read" + suffix, wires.read[n], id.row().reads[n]);
      if (!done_in_id) check("operand" + suffix, wires.operands[n], ex.row().reads[n]);
      if (record.resolution.branch == 0 || record.resolution.branch != record.stages[stage_id].id)
        continue;
      const Forward& forward = record.forward_id[n];
      check("compare" + suffix, forward.writer != 0 ? forward.value : wires.read[n],
            id.row().reads[n]);
    }
    check("alu", wires.ex_result, result_of(ex));
    check("address", wires.ex_mem, result_of(mem));
    if (mem.type == Type::load) check("read-data", wires.mem_result, mem.row().writes[0]);
    if (record.memory.write) check("write-data", record.memory.data, mem.row().reads[1]);
    if (record.retired && !record.syscall && record.units.empty()) {
      const Decoded& wb = now.decoded(record.stages[stage_wb]);
      const bool only_pair = wb.dest == reg::none && wb.op == op("mul");
      check("write-back", wires.mem_wb, only_pair ? Field::hilo : wb.row().writes[0]);
    }
  }

  Listing listing;
  Tracker now;
  std::set<std::string> seen;
  std::string log;
};

TEST(WireLabels, AreTheRecordsValuesInRandomPrograms) {
  std::set<std::string> seen;
  for (uint64_t seed = 1; seed <= 25; ++seed) {
    Settings settings;
    const MachineConfig& machine = settings.soc.machine = random_machine(seed);
    settings.soc.max_cycles = 4000;
    const std::optional<std::string> log = run_in_child([&] {
      const Program program = assemble({SourceFile("a.asm", random_program(seed, {200, true}))},
                                       {memory_maps[0], machine.delay_slot})
                                  .program;
      MemoryConsole console;
      Simulation simulation(program, settings, console);
      Checker checker(program, machine);
      simulation.listen(checker);
      simulation.run();
      return fmt::format("{}\n{}", fmt::join(checker.seen, " "), checker.log);
    });
    ASSERT_THAT(log.value(), Not(HasSubstr("wrong"))) << seed << to_flags(machine);
    for (const std::string& name : split(split(*log, '\n').at(0))) seen.insert(name);
  }
  EXPECT_EQ(seen.size(), 11);
}

}  // namespace
}  // namespace mipsoc
