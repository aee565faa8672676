// The lockstep checker and the RTL core on a bare platform, without SystemC.
#include "cosim/lockstep.h"

#include <gmock/gmock.h>

#include <set>

#include "cosim/dice.h"
#include "cosim/random_machine.h"
#include "cosim/random_program.h"
#include "cosim/report.h"
#include "model/isa/encoding.h"
#include "soc/rtl_core.h"
#include "testbench/tests/assembled.h"
#include "testbench/tests/support.h"

namespace mipsoc {
namespace {

using testing::HasSubstr;

constexpr MemoryMap map = memory_maps[0];

// RAM, no device, and syscalls that do nothing.
class Bare : public testing::Test, protected Platform {
 protected:
  void SetUp() override { SKIP_WITHOUT_RTL(); }

  CoreSetup setup(const std::vector<TextBlock>& text, const MachineConfig& machine = {}) const {
    CoreSetup result{machine, text, map.text.base, map.exception_handler(), {}};
    result.registers[reg::gp] = map.gp;
    result.isa = isa;
    return result;
  }

  void load(const Program& program) {
    isa = program.image.isa;
    std::ranges::fill(memory, 0);
    for (const auto& [address, page] : program.image.data) {
      std::ranges::copy(page, &memory.at(address - map.data.base));
    }
  }

  static void run(Core& core, uint64_t cycles = 100'000) {
    while (!core.halted() && core.cycles() < cycles) core.run(cycles - core.cycles());
  }

  template <class Action>
  static Difference difference_in(Action action) {
    try {
      action();
    } catch (const Difference& difference) {
      return difference;
    }
    ADD_FAILURE() << "the checker saw no difference";
    return {};
  }

  RamRegion ram(uint32_t address, bool) override {
    const RamRegion region{map.data.base, static_cast<uint32_t>(memory.size()), memory.data()};
    return region.at(address) != nullptr ? region : RamRegion{};
  }
  bool access_device(uint32_t, std::span<uint8_t>, bool) override { return false; }
  SyscallOutcome syscall(RegisterFile&) override { return {}; }
  void stale_read(uint32_t, Reg) override {}

  Isa isa = Isa::mars;
  std::vector<uint8_t> memory = std::vector<uint8_t>(0x40000);
};

TEST_F(Bare, ADifferenceShowsItsCycleSignalSourceAndPast) {
  const Program program = assembled("li $t0, 5\nnop\nli $t1, 7\naddu $t2, $t1, $t1  # the reader");
  const CoreFactory without_forwarding = [](CoreSetup other, Platform& platform) {
    other.machine.forwarding = false;
    return make_model_core(other, platform);
  };
  const auto core = make_lockstep(setup(program.image.text, MachineConfig::textbook()), *this,
                                  {.noise = {}, .make_model = without_forwarding});
  const Difference difference = difference_in([&] { run(*core); });

  const std::string report = describe(difference, program);
  EXPECT_THAT(report, HasSubstr("differ in cycle 5:"));
  EXPECT_THAT(report, HasSubstr("hazard_unit.stall   1 (data)   0 (none)"));
  EXPECT_THAT(report, HasSubstr("test.asm:4: addu $t2, $t1, $t1  # the reader"));
  EXPECT_THAT(report, testing::ContainsRegex("\n +4 +addu +addiu +nop +addiu +-\n +5 model"));

  std::string vcd;
  SideBySideVcd writer([&](std::string_view text) { vcd += text; });
  writer.write(difference.model.back(), difference.rtl.back(), true);
  writer.finish();
  EXPECT_THAT(vcd, HasSubstr("$scope module model $end"));
  EXPECT_THAT(vcd, HasSubstr("$scope module rtl $end"));
}

// A target buffer that was trained on another program guesses a target that the jump does not have.
TEST_F(Bare, AFailedAssertionIsNamedOnlyIfTheyAreOn) {
  const Program trainer = assembled("top: nop\nnop\nj top");
  const Program program = assembled("nop\nnext: nop\nj next");
  MachineConfig machine = MachineConfig::textbook();
  machine.btb_entries = 4;
  const auto trained = make_rtl_core(setup(trainer.image.text, machine), *this);
  run(*trained, 20);

  const auto core = make_rtl_core(setup(program.image.text, machine), *this);
  core->restore(trained->save());
  run(*core, 40);
  EXPECT_EQ(core->failed_assertion(), "");
  core->restore(trained->save());  // for the stale target has been replaced
  core->check_assertions();
  run(*core, 40);

  Difference difference;
  difference.cycle = 42;
  difference.assertion = core->failed_assertion();
  EXPECT_EQ(describe(difference, program),
            "The RTL's assertion a_guess_leads_to_the_real_target fails in cycle 42.\n");
}

TEST(Difference, AFieldThatNoWaveformHasIsNamedToo) {
  const auto named = [](auto change) {
    CycleRecord model;
    model.units.resize(2);
    CycleRecord rtl = model;
    change(rtl);
    const Disagreement found = compare(model, rtl).at(0);
    return found.signal + " " + found.model + " " + found.rtl;
  };
  EXPECT_EQ(named([](CycleRecord& r) { r.stall.culprit = 7; }), "stall.culprit 0 7");
  EXPECT_EQ(named([](CycleRecord& r) { r.stages[stage_mem].id = 2; }), "stages[MEM].id 0 2");
  EXPECT_EQ(named([](CycleRecord& r) { r.units[1].place.step = 3; }), "units[1].place.step 0 3");
  EXPECT_EQ(named([](CycleRecord& r) { r.units.pop_back(); }), "units.size 2 1");
  EXPECT_EQ(named([](CycleRecord& r) { r.forward_ex[2].value = 1ULL << 40; }),
            "forward_ex[2].value 0x0 0x10000000000");
}

// The default machine, which has a build of its own, is the first.
TEST_F(Bare, RecordsAreRightWhenListeningStartsInMidRun) {
  struct Recorded : CycleListener {
    void on_cycle(const CycleRecord& record) override { records.push_back(record); }
    std::vector<CycleRecord> records;
  };

  size_t compared = 0;
  for (uint64_t seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    MachineConfig machine = seed == 0 ? MachineConfig{} : random_machine(seed);
    machine.interlocks = true;
    const Program program = assembled_at_random(seed, 2000);
    const auto records = [&](const CoreFactory& make) {
      load(program);
      Recorded recorded;
      const auto core = make(setup(program.image.text, machine), *this);
      run(*core, 4000 + seed);
      core->listen(recorded);
      run(*core, 4300 + seed);
      return recorded.records;
    };
    const std::vector<CycleRecord> model = records(make_pipeline_core);
    EXPECT_TRUE(records(make_rtl_core) == model);
    compared += model.size();
  }
  EXPECT_GT(compared, 5000);  // a few programs have ended by then
}

TEST_F(Bare, TheDefaultMachinesOwnBuildAgreesOnRandomPrograms) {
  for (uint64_t seed = 0; seed < 8; ++seed) {
    const Program program = assembled_at_random(seed, 2000);
    load(program);
    const auto core = make_lockstep(setup(program.image.text), *this, {.noise = seed});
    ASSERT_NO_THROW(run(*core, 40'000)) << seed;
    ASSERT_NO_THROW(core->compare_state()) << seed;
  }
}

TEST_F(Bare, TheRtlHasItsOwnMemory) {
  const Program program = assembled("li $t0, 5\nsw $t0, 0($gp)");
  const auto core = make_lockstep(setup(program.image.text), *this);
  run(*core);
  core->compare_state();

  memory[map.gp - map.data.base] = 6;
  const Disagreement found = difference_in([&] { core->compare_state(); }).signals.at(0);
  EXPECT_EQ(found.signal + " " + found.model + " " + found.rtl, "byte at 0x10008000 0x6 0x5");
}

TEST_F(Bare, ARegisterThatNoCycleShowsIsCompared) {
  const CoreFactory with_other_hi = [](CoreSetup other, Platform& platform) {
    other.registers[reg::hi] = 1;
    return make_model_core(other, platform);
  };
  for (const char* source : {"nop", "syscall"}) {
    const auto core = make_lockstep(setup(assembled(source).image.text), *this,
                                    {.noise = {}, .make_model = with_other_hi});
    const Difference difference = difference_in([&] {
      run(*core);
      core->compare_state();
    });
    EXPECT_EQ(difference.signals.at(0).signal, "hi");
  }
}

// No assembler makes these words: every instruction with each of its bits flipped.
TEST_F(Bare, TheDecodersAgreeOnWhatIsNoInstruction) {
  Dice dice(1);
  for (const Instruction& row : instruction_table) {
    for (int bit = 0; bit < 32; ++bit) {
      const uint32_t word = row.opcode ^ 1U << bit;
      if (identify(word) == &row && !has_odd_pair(row, word) && (row.ignored >> bit & 1) == 0)
        continue;
      SCOPED_TRACE(disassemble(word, 0));
      MachineConfig machine = MachineConfig::textbook();
      machine.predictor = Predictor::stall;  // which shows what IF takes for a branch
      machine.delay_slot = dice.one_in(2);
      const std::vector<TextBlock> text = {{map.text.base, {table::primary(0x05), word, 0, 0}}};
      const auto core = make_lockstep(setup(text, machine), *this);
      ASSERT_NO_THROW(core->run(20));
    }
  }
}

TEST_F(Bare, WithTimeForItsBlocksEveryClockIsACycle) {
  const Program program = assembled(
      "li $t0, 400\nx: sw $t0, 0($gp)\nlw $t1, 8($gp)\naddiu $gp, $gp, 64\naddiu $t0, $t0, -1\n"
      "bnez $t0, x");
  const auto wait_clocks = [&](const MachineConfig& machine) {
    const auto core = make_rtl_core(setup(program.image.text, machine), *this);
    run(*core);
    EXPECT_EQ(core->statistics().instructions, 2001);
    return core->wait_clocks();
  };
  EXPECT_EQ(wait_clocks({}), 0);
  EXPECT_EQ(wait_clocks(MachineConfig::textbook()), 0);
  EXPECT_GT(wait_clocks({.miss_penalty = 4}), 0);
}

TEST_F(Bare, RandomProgramsExecuteEveryInstructionAndEveryFault) {
  struct Seen : CycleListener {
    void on_cycle(const CycleRecord& record) override {
      if (record.exception != Exception::none) exceptions.insert(record.exception);
      if (record.retired || record.exception == Exception::breakpoint ||
          record.exception == Exception::trap) {
        rows.insert(identify(record.stages[stage_wb].word));
      }
    }
    std::set<const Instruction*> rows;
    std::set<Exception> exceptions;
  } seen;

  for (uint64_t seed = 0; seed < 40; ++seed) {
    const Program program = assembled_at_random(seed, 2000);
    load(program);
    const auto core =
        make_lockstep(setup(program.image.text, MachineConfig::textbook()), *this, {.noise = seed});
    core->listen(seen);
    run(*core, 40'000);
  }
  for (const Instruction& row : instruction_table)
    EXPECT_TRUE(seen.rows.contains(&row)) << row.name;
  using enum Exception;
  EXPECT_THAT(seen.exceptions,
              testing::ElementsAre(interrupt, load_address, store_address, breakpoint,
                                   reserved_instruction, overflow, trap));
}

}  // namespace
}  // namespace mipsoc
