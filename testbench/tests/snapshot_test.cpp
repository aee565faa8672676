// A run is the same with the SystemC kernel, without it, and in pieces replayed from snapshots.
#include <fmt/format.h>

#include <filesystem>

#include "assembler/assembler.h"
#include "cosim/dice.h"
#include "cosim/random_machine.h"
#include "cosim/random_program.h"
#include "peripherals/cairo_canvas.h"
#include "run/bitmap.h"
#include "run/key_script.h"
#include "soc/machine/standalone.h"
#include "soc/memory_console.h"
#include "soc/rtl_core.h"
#include "soc/soc.h"
#include "testbench/tests/assembled.h"
#include "testbench/tests/support.h"

namespace mipsoc {
namespace {

template <class T>
size_t hash_of(const T* items, size_t count) {
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(items), count * sizeof(T)});
}

// Runs on, and describes all that can be seen there in one line.
std::string look(Machine& machine, uint64_t cycle, const std::function<std::string()>& output) {
  const std::optional<Ending> ending = machine.run_until(cycle);
  const Core& core = machine.core();
  const Statistics statistics = core.statistics();
  const Statistics measured =
      machine.measure() ? machine.measure()->statistics(statistics) : statistics;
  const RegisterFile file = core.registers();
  std::vector<uint32_t> registers = {core.cp0().cause, core.cp0().epc, core.cp0().status};
  for (Reg r = 0; r < reg::count; ++r) registers.push_back(file[r]);
  std::vector<uint8_t> data;
  for (const uint32_t base : {0x10010000U, 0x10020000U, 0x10030000U}) {
    const std::vector<uint8_t> bytes = machine.read_memory(base, 0x3000);
    data.insert(data.end(), bytes.begin(), bytes.end());
  }
  const std::vector<uint8_t> stack = machine.read_memory(0x7fffe000, 0x2000);
  const std::vector<uint8_t> devices = machine.read_memory(0xffff0000, 0x100);
  const Frame frame = machine.panel().has_screen() ? machine.panel().frame(0.25) : Frame{};
  const std::string text = output();
  return fmt::format(
      "cycle {} time {} {} frames {} stale {} counters {:x} {:x} registers {:x} data {:x} "
      "stack {:x} devices {:x} picture {:x} output {:x}\n",
      core.cycles(), machine.time(), ending ? name_of(ending->reason) : "running",
      machine.panel().frames(), machine.stale_reads().size(), hash_of(&statistics, 1),
      hash_of(&measured, 1), hash_of(registers.data(), registers.size()),
      hash_of(data.data(), data.size()), hash_of(stack.data(), stack.size()),
      hash_of(devices.data(), devices.size()), hash_of(frame.colors.data(), frame.colors.size()),
      hash_of(text.data(), text.size()));
}

class Snapshots : public CommandTest {
 protected:
  // Returns the whole run's output.
  std::string expect_all_alike(const Program& program, SocOptions options, uint64_t seed) const {
    options.devices.address_of = [&](std::string_view label) { return program.address_of(label); };
    // A child has a kernel and a working directory of its own.
    const auto in_child = [&](const std::function<std::string()>& job) {
      return run_in_child([&] {
               std::filesystem::current_path(dir.path());
               return job();
             })
          .value();
    };

    const std::string whole = in_child([&] {
      MemoryConsole console;
      Soc soc(program.image, options, console);
      const std::string last = look(soc, UINT64_MAX, [&] { return console.output; });
      return last + console.output;
    });
    const size_t line_end = whole.find('\n') + 1;
    const uint64_t cycles = std::stoull(split(whole)[1]);

    Dice dice(seed);
    std::vector<uint64_t> stops = {0, UINT64_MAX};
    for (int n = 0; n < 5; ++n) {
      stops.push_back(dice.below(cycles));
      stops.push_back(stops.back() + dice.between(1, 3));
    }
    std::ranges::sort(stops);

    const std::string with_kernel = in_child([&] {
      MemoryConsole console;
      Soc soc(program.image, options, console);
      std::string lines;
      for (const uint64_t stop : stops) lines += look(soc, stop, [&] { return console.output; });
      return lines;
    });
    EXPECT_THAT(with_kernel, testing::EndsWith(whole.substr(0, line_end)));

    // Once through, and then to each stop from the one before it, in any order.
    const std::string without = in_child([&] {
      Standalone machine(program.image, options, make_cairo_canvas);
      machine.end_input();
      const auto output = [&] { return machine.transcript().text(); };
      std::string lines;
      std::vector<Snapshot> snapshots = {machine.save()};
      std::vector<size_t> order;
      for (const uint64_t stop : stops) {
        lines += look(machine, stop, output);
        snapshots.push_back(machine.save());
        order.insert(order.begin() + dice.below(order.size() + 1), order.size());
      }
      Words again(stops.size());
      for (const size_t n : order) {
        machine.restore(snapshots[n]);
        again[n] = look(machine, stops[n], output);
      }
      return lines + fmt::to_string(fmt::join(again, ""));
    });
    EXPECT_EQ(without, with_kernel + with_kernel);
    return whole.substr(line_end);
  }

  // `keys` names a script in testbench/cases/keys.
  std::string play(const std::string& game, const std::string& keys, std::string input = "") const {
    const std::string path = source_path("programs/games/" + game + ".asm");
    const Program program = assemble({SourceFile::read(path)}).program;
    MemoryConsole console;
    SocOptions options;
    options.devices.bitmap = bitmap_in_comments(program, console);
    options.input = std::move(input);
    if (!keys.empty()) {
      const KeyScript script = read_key_script(source_path("testbench/cases/keys/" + keys));
      options.devices.keys = script.keys;
      options.input = script.input;
      for (const IniEntry& entry : script.settings) {
        if (entry.key == "seed") options.seed = std::stoull(entry.value);
      }
    }
    return expect_all_alike(program, options, 1);
  }
};

// A loop over the devices and the syscalls that remember things. It leaves interrupts coming.
std::string device_traffic(Dice& dice) {
  const auto call = [](int service, uint32_t argument) {
    return fmt::format("li $a0, {}\nli $v0, {}\nsyscall\naddu $t1, $a0, $v0", argument, service);
  };
  std::string text = "lui $s6, 0xffff\nli $s7, 12\ntraffic:\n";
  for (int n = 0; n < 40; ++n) {
    const std::vector<std::string> choices = {
        fmt::format("lw $t1, {}($s6)", 4 * dice.below(8)),
        fmt::format("li $t1, {}\nsw $t1, {}($s6)", dice.below(4), 8 * dice.below(2)),
        fmt::format("li $t1, {}\nsb $t1, 12($s6)", dice.between('a', 'z')),
        fmt::format("li $t1, {}\nsb $t1, {}($s6)", dice.below(256), dice.between(16, 18)),
        fmt::format("li $t1, {}\nsb $t1, 19($s6)", dice.below(2)),
        fmt::format("sw $s5, {}($s6)", 32 + 4 * dice.below(4)),
        fmt::format("sw $s5, {:#x}", 0x10030000 + 1028 * dice.below(12)),
        call(32, dice.pick({0U, 1U, 40U})),
        call(dice.pick({5, 9, 30, 41, 51}), 0x10),
    };
    text += dice.pick(choices) + "\nsll $t2, $s5, 5\nsubu $s5, $t2, $s5\naddu $s5, $s5, $t1\n";
  }
  return text + "addiu $s7, $s7, -1\nbgtz $s7, traffic\nnop\nsw $s5, ($sp)\n";
}

TEST_F(Snapshots, RandomProgramsWithDevices) {
  size_t printed = 0;
  for (uint64_t seed = 1; seed <= 40; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    SocOptions options;
    options.machine = random_machine(seed);
    options.seed = seed;
    options.clock_hz = dice.pick({50'000U, 3'000'001U, 10'000'000U});
    options.max_cycles = 60'000;
    options.self_modifying = seed % 8 == 1;
    if (has_rtl && seed % 4 == 0) options.make_core = make_rtl_core;
    if (seed % 3 == 0) options.measure.emplace(0x00400008, 0x00400080);
    for (uint64_t time = 0; time < 2'000'000; time += dice.below(dice.pick({100U, 100'000U}))) {
      options.devices.keys.push_back({time, dice.pick({'0', '7', 'f', 'x'})});
    }
    for (int line = 0; line < 500; ++line) options.input += fmt::format("{}\n", dice.below(99));

    const std::string source =
        device_traffic(dice) + random_program(seed, {100, !options.machine.interlocks});
    const Program program = assembled(source, {memory_maps[0], options.machine.delay_slot});
    printed += expect_all_alike(program, options, seed).size();
  }
  EXPECT_GT(printed, 2000) << "the programs end too soon";
}

TEST_F(Snapshots, CodeThatRewritesItself) {
  const std::string source = R"(
          li $t0, 40
          la $t1, patch
    loop: lw $t2, ($t1)
          addiu $t2, $t2, 1
          sw $t2, ($t1)
          nop
          nop
          nop
          nop
    patch: addiu $a0, $a0, 0
          addiu $t0, $t0, -1
          bnez $t0, loop
          li $v0, 1
          syscall)";
  SocOptions options;
  options.self_modifying = true;
  EXPECT_EQ(expect_all_alike(assembled(source), options, 1), "820");
}

TEST_F(Snapshots, Hanoi) { EXPECT_THAT(play("hanoi", "", "8\n"), HasSubstr("disk 8")); }

TEST_F(Snapshots, Life) {
  dir.write("life-input.txt", read_file(source_path("programs/games/life-input.txt")));
  play("life", "", "9\n");
  const std::string replayed = dir.read("life-output.txt");
  run_file(source_path("programs/games/life.asm"), "", "9\n");
  EXPECT_NE(replayed, "");
  EXPECT_EQ(replayed, dir.read("life-output.txt"));
}

TEST_F(Snapshots, Snake) { EXPECT_THAT(play("snake", "snake.keys"), HasSubstr("Bye.")); }

TEST_F(Snapshots, ConnectFour) {
  EXPECT_THAT(play("connect-four", "", "1\n2\n1\n1\n2\n2\n3\n3\n4\nn\n"), HasSubstr("1 wins!"));
}

TEST_F(Snapshots, Ninja) { EXPECT_THAT(play("ninja", "ninja-win.keys"), HasSubstr("You win")); }

TEST_F(Snapshots, Invaders) {
  EXPECT_THAT(play("invaders", "invaders-win.keys"), HasSubstr("You win"));
}

TEST_F(Snapshots, Miner) { EXPECT_THAT(play("miner", "miner-win.keys"), HasSubstr("You win")); }

}  // namespace
}  // namespace mipsoc
