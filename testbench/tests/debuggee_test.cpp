// What GDB is shown is what a machine that does one instruction at a time would show, and however a
// run is stopped, it ends as a plain one does.
#include "gdb/debuggee.h"

#include <fmt/core.h>

#include <random>

#include "cosim/random_machine.h"
#include "cosim/random_program.h"
#include "model/isa/decoded.h"
#include "soc/memory_console.h"
#include "testbench/tests/assembled.h"
#include "testbench/tests/support.h"
#include "workbench/history.h"

namespace mipsoc::gdb {
namespace {

// An instruction that a run executes, and what it finds.
struct Executed {
  Decoded instruction;
  MemoryAccess access;
  RegisterFile registers = {};
  uint64_t retired = 0;
  std::vector<uint8_t> memory = {};  // where it will load or store
};

// From the records of the default machine, on which each instruction writes back in its turn.
class Reference : CycleListener {
 public:
  Reference(const Program& program, bool delay_slot) {
    Settings settings;
    settings.soc.machine.delay_slot = delay_slot;
    settings.soc.make_core = make_pipeline_core;
    for (int pass = 0; pass < 2; ++pass) {  // the second knows where each will store
      machine_ = make_machine(program, settings);
      registers_ = machine_->core().registers();
      reached_ = retired_ = 0;
      machine_->core().listen(*this);
      machine_->run();
    }
  }

  std::vector<Executed> run;

 private:
  void on_cycle(const CycleRecord& record) override {
    for (const auto& [r, value] : record.writes) registers_[r] = value;
    retired_ += record.retired ? 1 : 0;
    if (!reaches_instruction(record)) return;
    const Occupant& mem = record.stages[stage_mem];
    if (reached_++ == run.size())
      run.push_back({decode_word(mem.word, mem.pc), record.memory, registers_, retired_});
    if (reached_ == run.size()) return;
    Executed& next = run[reached_];
    next.memory = machine_->read_memory(next.access.address, next.access.size);
  }

  std::unique_ptr<Standalone> machine_;
  RegisterFile registers_;
  size_t reached_ = 0;
  uint64_t retired_ = 0;
};

class RandomSession {
 public:
  explicit RandomSession(uint32_t seed)
      : random_(seed),
        settings_(settings_for(seed)),
        program_(assembled(random_program(seed, {.length = 150}), settings_.assembler_options())),
        run_(Reference(program_, settings_.soc.machine.delay_slot).run),
        debuggee_(program_, settings_, console_) {}

  // Returns false once the program has ended.
  bool move(std::map<Stop::Reason, int>& tally) {
    choose_points();
    const bool step = random_() % 2 == 0, forward = random_() % 5 < 3;
    if (forward && !step && !first_stop(1)) return true;  // it would end too soon
    const std::optional<size_t> due = first_stop(forward ? 1 : -1);
    const Stop stop = forward ? debuggee_.forward(step) : debuggee_.backward(step);
    if (stop.reason >= Stop::cannot_go_on) return false;
    ++tally[stop.reason];
    const size_t from = std::exchange(now_, find_place());
    if (stop.reason == Stop::stepped) {
      EXPECT_TRUE(forward ? now_ > from : now_ < from);
      EXPECT_TRUE(only_slots_between(std::min(from, now_), std::max(from, now_) - 1));
      EXPECT_TRUE(!due || (forward ? *due >= now_ : *due < now_));
    } else if (stop.reason == Stop::breakpoint) {
      EXPECT_EQ(due, now_);
    } else if (stop.reason == Stop::beginning) {
      EXPECT_EQ(now_, 0U);
      EXPECT_EQ(due, std::nullopt);
    } else {
      EXPECT_EQ(stop.reason, Stop::watchpoint);
      EXPECT_TRUE(sets_off(due.value()));
      EXPECT_TRUE(forward ? only_slots_between(now_, *due) : only_slots_between(*due, now_ - 1));
    }
    return true;
  }

  void check_the_end() {
    debuggee_.points = {};
    while (debuggee_.forward(false).reason != Stop::ended) {
    }
    const std::unique_ptr<Standalone> plain = make_machine(program_, settings_);
    EXPECT_EQ(debuggee_.result().ending.pc, plain->run().pc);
    EXPECT_EQ(debuggee_.result().statistics, plain->core().statistics());
    EXPECT_EQ(debuggee_.machine().core().registers(), plain->core().registers());
    EXPECT_EQ(console_.output, plain->transcript().text());
  }

 private:
  static Settings settings_for(uint32_t seed) {
    Settings settings;
    settings.soc.machine = random_machine(seed);
    settings.soc.machine.interlocks = true;
    return settings;
  }

  void choose_points() {
    const auto near = [&]() -> const Executed& {
      return run_[(now_ + run_.size() * 100 - 40 + random_() % 120) % run_.size()];
    };
    debuggee_.points = {};
    if (random_() % 2 == 0) debuggee_.points.breakpoints = {near().instruction.pc};
    for (int tries = 0; tries < 3; ++tries) {
      const MemoryAccess& access = near().access;
      if (access.size == 0 || !program_.image.map.data.contains(access.address)) continue;
      debuggee_.points.watchpoints.insert(
          {static_cast<Watchpoint::Kind>(random_() % 3), access.address, 1U << random_() % 5});
    }
  }

  bool sets_off(size_t n) const {
    const MemoryAccess& access = run_[n].access;
    return std::ranges::any_of(debuggee_.points.watchpoints, [&](const Watchpoint& watch) {
      return access.size != 0 && access.address < watch.address + watch.size &&
             watch.address < access.address + access.size &&
             (watch.kind == Watchpoint::access ||
              (watch.kind == Watchpoint::write) == access.write);
    });
  }

  std::optional<size_t> first_stop(int way) const {
    for (size_t n = way > 0 ? now_ : now_ - 1; n < run_.size(); n += way) {
      if (sets_off(n) ||
          (n != now_ && debuggee_.points.breakpoints.contains(run_[n].instruction.pc)))
        return n;
    }
    return std::nullopt;
  }

  // Of those after `first`, up to `last`.
  bool only_slots_between(size_t first, size_t last) const {
    for (size_t n = first; n < last; ++n) {
      if (!settings_.soc.machine.delay_slot || !run_[n].instruction.transfers()) return false;
    }
    return first <= last;
  }

  size_t find_place() {
    const Registers& shown = debuggee_.registers();
    const uint64_t retired = debuggee_.result().statistics.instructions;
    const auto place = std::ranges::find_if(run_, [&](const Executed& executed) {
      return executed.retired == retired && executed.instruction.pc == shown[pc_number];
    });
    if (place == run_.end())
      throw std::logic_error(fmt::format("no run is at {:#x} after {} instructions; it has {}",
                                         shown[pc_number], retired, run_.back().retired));
    for (Reg r = 0; r < reg::lo; ++r)
      EXPECT_EQ(shown[r < reg::f0 ? r : r - reg::f0 + f0_number], place->registers[r]) << +r;
    EXPECT_EQ(shown[lo_number], place->registers[reg::lo]);
    EXPECT_EQ(shown[hi_number], place->registers[reg::hi]);
    EXPECT_EQ(shown[fcsr_number] >> 23 & 1, place->registers[reg::flag0]);
    if (program_.image.map.data.contains(place->access.address) && place != run_.begin()) {
      EXPECT_EQ(debuggee_.read(place->access.address, place->access.size),
                std::string(place->memory.begin(), place->memory.end()));
    }
    return static_cast<size_t>(place - run_.begin());
  }

  std::mt19937 random_;
  Settings settings_;
  Program program_;
  std::vector<Executed> run_;
  MemoryConsole console_;
  Debuggee debuggee_;
  size_t now_ = 0;
};

TEST(Debuggee, StopsWhereItShouldAndChangesNoCount) {
  std::map<Stop::Reason, int> tally;
  for (uint32_t seed = 1; seed <= 40 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomSession session(seed);
    for (int moves = 0; moves < 150 && !HasFailure() && session.move(tally); ++moves) {
    }
    session.check_the_end();
  }
  for (const auto reason : {Stop::stepped, Stop::breakpoint, Stop::watchpoint, Stop::beginning})
    EXPECT_GT(tally[reason], 100) << reason;
}

// A restart flushes the pipeline, but must lose nothing that is in it.
TEST(Debuggee, SettingARegisterChangesNoOther) {
  for (uint32_t seed = 1; seed <= 30; ++seed) {
    Settings settings;
    settings.soc.machine = random_machine(seed);
    settings.soc.machine.interlocks = true;
    const Program program =
        assembled(random_program(seed, {.length = 100}), settings.assembler_options());
    MemoryConsole console;
    Debuggee debuggee(program, settings, console);
    for (int steps = 0; debuggee.forward(steps < 300).reason != Stop::ended; ++steps) {
      Registers registers = debuggee.registers();
      registers[bad_vaddr_number] ^= 1;
      if (steps % 3 != 0) continue;
      const Registers original = debuggee.registers();
      debuggee.set_registers(registers);
      ASSERT_EQ(debuggee.backward(true).reason, Stop::beginning);
      ASSERT_EQ(debuggee.registers(), registers) << seed;
      debuggee.set_registers(original);
    }
    const std::unique_ptr<Standalone> plain = make_machine(program, settings);
    plain->run();
    const Statistics counts = debuggee.result().statistics;
    EXPECT_EQ(debuggee.machine().core().registers(), plain->core().registers()) << seed;
    EXPECT_EQ(counts.instructions, plain->core().statistics().instructions) << seed;
    EXPECT_EQ(console.output, plain->transcript().text()) << seed;
  }
}

// The loop is replayed by then, and not clocked.
TEST(Debuggee, FindsOneAccessAmongMillions) {
  const Settings settings;
  const Program program = assembled(R"(
        .data
      a: .space 4000000
        .text
        la $t0, a
        li $t1, 1000000
      loop: lw $t2, 0($t0)
        sw $t1, 0($t0)
        addi $t0, $t0, 4
        addi $t1, $t1, -1
        bnez $t1, loop)");
  MemoryConsole console;
  Debuggee debuggee(program, settings, console);
  const uint32_t array = program.address_of("a").value(), loop = program.address_of("loop").value();
  constexpr Reg t0 = 8;
  debuggee.points.watchpoints = {{Watchpoint::read, array + 3'000'002, 1}};
  ASSERT_EQ(debuggee.forward(false).reason, Stop::watchpoint);
  EXPECT_EQ(debuggee.registers()[t0], array + 3'000'000);
  EXPECT_EQ(debuggee.registers()[pc_number], loop);

  debuggee.points.watchpoints = {{Watchpoint::write, array + 400'000, 4}};
  ASSERT_EQ(debuggee.backward(false).reason, Stop::watchpoint);
  EXPECT_EQ(debuggee.registers()[t0], array + 400'000);
  EXPECT_EQ(debuggee.registers()[pc_number], loop + 8);

  debuggee.points = {};
  debuggee.interrupted = [] { return true; };
  EXPECT_EQ(debuggee.forward(false).reason, Stop::interrupted);
  EXPECT_GT(debuggee.registers()[t0], array + 400'000);
}

}  // namespace
}  // namespace mipsoc::gdb
