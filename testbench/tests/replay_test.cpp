// Replay changes no result: the default core and the plain pipeline are driven side by side, and
// stopped at random cycles.
#include <fmt/format.h>

#include "cosim/dice.h"
#include "cosim/random_machine.h"
#include "cosim/random_program.h"
#include "model/cycle_counter.h"
#include "model/isa/decoded.h"
#include "model/machine_options.h"
#include "model/replay/replay_core.h"
#include "testbench/tests/bare_system.h"
#include "waves/miss_classifier.h"
#include "waves/signals.h"

namespace mipsoc {
namespace {

// What a profile would hear.
struct Sums final : CycleCounter {
  Sums(const Program& program, const MachineConfig& config)
      : image(program.image), machine(config) {}

  void count_cycles(const Tally& t, uint64_t cycles) override {
    sums[{0, t.pc, t.callee, t.retired ? 1U : 0U, static_cast<uint32_t>(t.stall),
          static_cast<uint32_t>(t.hazard),
          (t.branch ? 4U : 0U) + (t.taken ? 2U : 0U) + (t.mispredicted ? 1U : 0U)}] += cycles;
    if (cycles > 1) replayed += cycles;
  }
  void count_freeze(Stall cache, uint32_t pc, uint32_t cycles) override {
    sums[{1, pc, static_cast<uint32_t>(cache)}] += cycles;
  }
  void count_fetch(const CacheAccess& access) override {
    const MissKind kind = icache.access(access.address, true);
    if (access.missed()) ++sums[{2, access.address, access.l2_hits, access.l2_misses, kind}];
  }
  void count_access(uint32_t pc, const CacheAccess& access, uint32_t frozen) override {
    if (frozen != 0) count_freeze(Stall::dcache, pc, frozen);
    const bool loads = decode_word(image.word_at(pc).value(), pc).type == Type::load;
    const MissKind kind = dcache.access(access.address, loads || machine.write_allocate);
    if (!access.missed() && access.l2_hits + access.l2_misses == 0) return;
    ++sums[{3, pc, access.address, static_cast<uint32_t>(access.event), access.l2_hits,
            access.l2_misses, access.missed() ? uint32_t{kind} : 0U}];
  }

  const Image& image;
  MachineConfig machine;
  MissClassifier icache{machine.icache}, dcache{machine.dcache};
  std::map<std::array<uint32_t, 7>, uint64_t> sums;
  uint64_t replayed = 0;  // only replay counts cycles of one kind together
};

class SideBySide {
 public:
  SideBySide(const Program& program, const MachineConfig& machine, uint64_t seed,
             const Breakpoints& breakpoints, const replay::Limits& limits)
      : dice_(seed),
        plain_(program, machine, make_pipeline_core, breakpoints),
        replay_(
            program, machine,
            [&](const CoreSetup& setup, Platform& platform) {
              return replay::make_core(setup, platform, limits);
            },
            breakpoints),
        may_count_(limits.unshared_links > 0),
        plain_sums_(program, machine),
        replay_sums_(program, machine) {}

  // Each pass starts the core afresh, on the memory and the blocks that the one before has left.
  void run(int passes) {
    const std::any start = replay_.core->save();
    for (int pass = 0; pass < passes && !testing::Test::HasFailure(); ++pass) {
      both([&](BareSystem& system) { system.core->restore(start); });
      longest_ = dice_.pick({30U, 300U, 3'000U, 30'000U});
      records_all_ = dice_.one_in(4);
      const bool counts = may_count_ && dice_.one_in(3);
      plain_.counting = counts ? &plain_sums_ : nullptr;
      replay_.counting = counts ? &replay_sums_ : nullptr;
      while (!plain_.core->halted() && plain_.core->cycles() < 20'000 &&
             !testing::Test::HasFailure())
        step();
      compare();
    }
    EXPECT_TRUE(plain_.pages == replay_.pages);
    EXPECT_TRUE(plain_sums_.sums == replay_sums_.sums);
  }

  uint64_t replayed() const { return replay_sums_.replayed; }

 private:
  void both(const std::function<void(BareSystem&)>& action) {
    action(plain_);
    action(replay_);
  }

  void step() {
    const bool interrupts = dice_.one_in(30), records = records_all_ || dice_.one_in(8),
               forgets = dice_.one_in(20);
    const uint32_t cycles =
        1 + dice_.below(interrupts || (records && !records_all_) ? 12 : longest_);
    both([&](BareSystem& system) {
      if (forgets) system.core->forget_ram();
      system.recording = records;
      system.core->set_interrupt_lines(interrupts ? 0x100 : 0);
      system.core->run(cycles);
    });
    ASSERT_EQ(replay_.core->cycles(), plain_.core->cycles());
    // Looking makes replay catch up, so it must also be right when nobody looks.
    if (dice_.one_in(2)) compare();
  }

  void compare() {
    const Core &expected = *plain_.core, &actual = *replay_.core;
    SCOPED_TRACE(fmt::format("after cycle {}", expected.cycles()));
    EXPECT_TRUE(actual.statistics() == expected.statistics());
    EXPECT_TRUE(actual.registers() == expected.registers());
    EXPECT_TRUE(actual.cp0() == expected.cp0());
    EXPECT_TRUE(actual.halt() == expected.halt());
    EXPECT_EQ(actual.next_pc(), expected.next_pc());
    EXPECT_TRUE(replay_.requests == plain_.requests);
    EXPECT_TRUE(replay_.records == plain_.records);
    for (const CycleRecord& record : replay_.records) check_pattern(record);
    both([](BareSystem& system) {
      system.requests.clear();
      system.records.clear();
    });
  }

  void check_pattern(const CycleRecord& record) {
    if (record.pattern.number == 0) return;
    std::vector<uint64_t> fixed;
    for_each_signal(record, [&]<class Value>(const char*, const char*, unsigned, Value value) {
      if (!std::is_same_v<Value, Varying>) fixed.push_back(static_cast<uint64_t>(value));
    });
    EXPECT_EQ(patterns_.try_emplace(record.pattern.number, fixed).first->second, fixed);
  }

  Dice dice_;
  std::map<uint32_t, std::vector<uint64_t>> patterns_;
  uint32_t longest_ = 0;
  bool records_all_ = false;
  BareSystem plain_, replay_;
  bool may_count_;  // a counter would put an end to shared links
  Sums plain_sums_, replay_sums_;
};

// Some runs share links from the start, and some soon fill their memory.
replay::Limits limits_for(uint64_t seed) {
  replay::Limits limits;
  if (seed % 3 == 0) limits.unshared_links = 0;
  if (seed % 5 == 0) limits.bytes = 20'000;
  return limits;
}

// MIPSOC_SEEDS=N tries more.
uint64_t seeds(uint64_t usual) {
  const char* const wanted = std::getenv("MIPSOC_SEEDS");
  return wanted != nullptr ? std::stoull(wanted) : usual;
}

TEST(Replay, ChangesNothingInRandomPrograms) {
  uint64_t replayed = 0;
  for (uint64_t seed = 1; seed <= seeds(150) && !HasFailure(); ++seed) {
    const MachineConfig machine = random_machine(seed);
    SCOPED_TRACE(fmt::format("seed {}: {}", seed, to_flags(machine)));
    const Program program = assembled_at_random(seed, 150, machine);
    Breakpoints breakpoints;
    if (seed % 4 == 0)
      breakpoints.addresses = {program.address_of("main").value() +
                               4 * static_cast<uint32_t>(seed % 90)};
    SideBySide cores(program, machine, seed, breakpoints, limits_for(seed));
    cores.run(5);
    replayed += cores.replayed();
  }
  EXPECT_GT(replayed, 20'000);
}

// The same instructions meet RAM, devices and bad addresses in turn, and fault on some trips only.
TEST(Replay, ChangesNothingWhenALearnedBlockMeetsTheUnusual) {
  const std::string source = R"(
        .data
places: .word 0x10020000, 0x10020040, 0x10021000, 0xffff0000, 0x10020008, 0xffff8000, 0x10020001
        .word 0x10020000, 0x10020400, 0x00000010, 0x10020800, 0xffff8008, 0xffff0008, 0x10020010
        .word 0x10020000, 0x10020000
        .text
main:   li    $s0, 150
        li    $s7, 1103515245
        la    $s2, places
loop:   mul   $s1, $s1, $s7
        lw    $t0, 0($gp)
        addu  $s1, $s1, $t0
        addiu $s1, $s1, 12345
        sw    $s1, 0($gp)
        srl   $t0, $s1, 26
        andi  $t0, $t0, 60
        addu  $t0, $t0, $s2
        lw    $t1, 0($t0)
        mtc1  $s1, $f2
        cvt.d.w $f4, $f2
        addiu $t3, $t3, 1
        lw    $t2, 0($t1)
        addiu $t3, $t3, 1
        mul.d $f6, $f4, $f4
        sra   $t4, $s1, 1
        sb    $t3, 1($t1)
        add   $t5, $t4, $s1
        andi  $t6, $t0, 12
        sdc1  $f6, 0($t1)
        bgezal $s1, leaf
        addiu $t3, $t3, 1
        div   $t3, $t6
        lwl   $t2, 2($t1)
        beq   $t6, $zero, skip
        mflo  $t7
        li    $v0, 1
        syscall
        la    $t9, leaf
        jalr  $t9
        nop
skip:   addiu $s0, $s0, -1
        bne   $s0, $zero, loop
        nop
        move  $ra, $zero
leaf:   jr    $ra
        addu  $s3, $s3, $t2
        .ktext 0x80000180
        mfc0  $k0, $14
        addiu $k0, $k0, 4
        mtc0  $k0, $14
        eret
)";
  uint64_t replayed = 0;
  for (uint64_t seed = 1; seed <= seeds(150) && !HasFailure(); ++seed) {
    const MachineConfig machine = random_machine(seed);
    SCOPED_TRACE(fmt::format("seed {}: {}", seed, to_flags(machine)));
    const Program program = assembled(source, {.delay_slot = machine.delay_slot});
    SideBySide cores(program, machine, seed, {}, limits_for(seed));
    cores.run(2);
    replayed += cores.replayed();
  }
  EXPECT_GT(replayed, 1'000);
}

// Short handlers that each jump to any other, so that several jumps are in flight at once.
std::string threaded_code(Dice& dice) {
  constexpr int handlers = 12;
  std::string source = ".data\ncode:\n";
  for (int n = 0; n < 1500; ++n) source += fmt::format(".word h{}\n", dice.below(handlers));
  source += ".word end\n.text\nmain: la $s0, code\nlui $s1, 0xffff\nli $s2, 0x40000000\n";
  const std::vector<std::string> work = {"",
                                         "",
                                         "addiu $t1, $t1, 3",
                                         "addiu $t1, $t1, 5",
                                         "sw $t1, 0($gp)",
                                         "sw $t1, 64($gp)",
                                         "lw $t2, 0($gp)",
                                         "add $t1, $t1, $s2",
                                         "lw $t1, 0($s1)",
                                         "mul $t1, $t1, $t2",
                                         "bltz $t1, h0"};
  for (int n = 0; n < handlers; ++n) {
    source += fmt::format("h{}: {}\nlw $t0, 0($s0)\naddiu $s0, $s0, 4\n{}\n{} $t0\n{}\n", n,
                          dice.pick(work), dice.pick(work), dice.one_in(6) ? "jalr" : "jr",
                          dice.pick({"nop", "nop", "addiu $t3, $t3, 1"}));
  }
  return source + "end: li $v0, 10\nsyscall\n.ktext 0x80000180\nmfc0 $k0, $14\nli $t1, 0\neret\n";
}

TEST(Replay, ChangesNothingWhenJumpsShareTheirLinks) {
  for (uint64_t seed = 1; seed <= seeds(100) && !HasFailure(); ++seed) {
    const MachineConfig machine = random_machine(seed);
    SCOPED_TRACE(fmt::format("seed {}: {}", seed, to_flags(machine)));
    Dice dice(seed);
    const Program program = assembled(threaded_code(dice), {.delay_slot = machine.delay_slot});
    Breakpoints breakpoints;
    if (seed % 4 == 0)
      breakpoints.addresses = {program.address_of("h3").value() + 4 * dice.below(4)};
    SideBySide(program, machine, seed, breakpoints, {.unshared_links = 0}).run(1);
  }
}

TEST(Replay, ARunGoesOnAfterAListenerHasThrown) {
  struct Thrower : CycleListener {
    void on_cycle(const CycleRecord& record) override {
      if (record.cycle == 203) throw std::runtime_error("enough");
    }
    bool wants_until(uint64_t cycle) const override { return cycle < 1000; }
  } thrower;

  const Program program =
      assembled("li $t0, 99\nx: addu $t1, $t1, $t0\naddiu $t0, $t0, -1\nbnez $t0, x");
  BareSystem plain(program, {}, make_pipeline_core), stopped(program, {}, make_model_core);
  stopped.core->listen(thrower);
  EXPECT_THROW(stopped.core->run(500), std::runtime_error);
  stopped.core->run(5000);
  plain.core->run(5000);
  EXPECT_EQ(stopped.core->registers()[9], 4950);
  EXPECT_TRUE(stopped.core->statistics() == plain.core->statistics());
}

}  // namespace
}  // namespace mipsoc
