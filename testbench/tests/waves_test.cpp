// Waveforms and the Kanata log, read back and held against the run's figures.
#include <filesystem>
#include <random>

#include "testbench/tests/support.h"
#include "waves/fst_writer.h"
#include "waves/trace_window.h"

namespace mipsoc {
namespace {

// For each cycle, each signal's value in the middle of it.
using Values = std::map<std::string, uint64_t>;
using Cycles = std::map<uint64_t, Values>;

Cycles read_vcd(const std::string& text) {
  std::istringstream in(text);
  Words scopes;
  std::map<std::string, std::string> names;
  Values values;
  Cycles cycles;
  bool defined = false;
  for (std::string word, id, name; in >> word;) {
    if (word == "$scope") {
      in >> word >> scopes.emplace_back();
    } else if (word == "$upscope") {
      scopes.pop_back();
    } else if (word == "$var") {
      in >> word >> word >> id >> name;
      names[id] = scopes.back() + "." + name;
    } else if (!defined) {
      defined = word == "$enddefinitions";
    } else if (word[0] == '#' && word.back() == '5') {
      cycles[std::stoull(word.substr(1)) / 10] = values;
    } else if (word[0] == 'b') {
      in >> id;
      values[names.at(id)] = word[1] == 'x' ? UINT64_MAX : std::stoull(word.substr(1), nullptr, 2);
    } else if (word[0] == '0' || word[0] == '1' || word[0] == 'x') {
      values[names.at(word.substr(1))] = word[0] - '0';
    }
  }
  return cycles;
}

uint64_t count(const Cycles& cycles, const std::string& signal, uint64_t value) {
  return std::ranges::count_if(cycles,
                               [&](auto& cycle) { return cycle.second.at(signal) == value; });
}

class Waves : public CommandTest {
 protected:
  // Through GTKWave's own converters.
  Cycles read_back(const std::string& name) const {
    if (name.ends_with(".vcd")) {
      EXPECT_EQ(dir.run({"vcd2fst", name, name + ".fst"}).status, 0);
    }
    return read_vcd(dir.run({"fst2vcd", name.ends_with(".vcd") ? name + ".fst" : name}).output);
  }

  // The first and last cycle that these flags capture.
  std::pair<uint64_t, uint64_t> window(const std::string& source, const std::string& flags) const {
    run(source, "--preset textbook --vcd w.vcd " + flags);
    const Cycles cycles = read_vcd(dir.read("w.vcd"));
    if (cycles.empty()) return {};
    EXPECT_EQ(cycles.size(), cycles.rbegin()->first - cycles.begin()->first + 1);
    return {cycles.begin()->first, cycles.rbegin()->first};
  }

  const std::string hanoi = source_path("programs/games/hanoi.asm");
};

TEST_F(Waves, AgreeWithTheFiguresAfterGtkwaveHasReadThem) {
  const Outcome traced = run_file(hanoi, "--vcd h.vcd --fst h.fst", "3\n");
  EXPECT_EQ(traced.stats, run_file(hanoi, "", "3\n").stats);

  const Cycles cycles = read_back("h.vcd");
  EXPECT_TRUE(cycles == read_back("h.fst"));
  EXPECT_EQ(count(cycles, "core.clk", 1), traced["cycles"]);
  EXPECT_EQ(count(cycles, "wb_stage.retired", 1), traced["instructions"]);
  EXPECT_EQ(count(cycles, "branch_predictor.branch", 1), traced["branches.total"]);
  EXPECT_EQ(count(cycles, "wb_stage.mispredicted", 1), traced["branches.mispredicted"]);
  EXPECT_EQ(count(cycles, "hazard_unit.stall", 5), traced["stalls.icache"]);
  EXPECT_EQ(count(cycles, "dcache.access", 1), traced["dcache.hits"]);
  EXPECT_EQ(count(cycles, "dcache.access", 2), traced["dcache.misses"]);
  EXPECT_EQ(count(cycles, "trap_unit.syscall", 1), traced["stalls.trap"] / 4 + 1);
  EXPECT_EQ(cycles.rbegin()->second.at("trap_unit.service"), 10);
}

TEST_F(Waves, InFstKeepEveryWidthOverBlocksAndGaps) {
  std::vector<Signal> signals;
  for (const unsigned width : {1, 2, 7, 8, 9, 32, 33, 64})
    signals.push_back({"top", "w" + std::to_string(width), width});
  FstWriter writer(signals, {dir.path("a.fst"), "a.fst"});
  std::mt19937_64 random(1);
  Values values = {{"top.clk", 1}};
  Cycles written;
  for (uint64_t cycle = 5; cycle < 12'000; cycle += cycle % 4100 == 0 ? 3 : 1) {
    writer.write_changes(cycle, [&](const auto& put) {
      for (size_t n = 0; n < signals.size(); ++n) {
        // The first is busy, and the last rests through whole blocks.
        if (written.contains(cycle - 1) && random() % (1 << 2 * n) != 0) continue;
        const unsigned width = signals[n].width;
        put(n, width, values["top." + signals[n].name] = random() >> (64 - width));
      }
    });
    written[cycle] = values;
  }
  writer.finish();
  EXPECT_TRUE(read_back("a.fst") == written);
  EXPECT_THAT(dir.run({"fst2vcd", "a.fst"}).output,
              testing::ContainsRegex("#41010\n(b?x+ ?.\n){9}#41030\n"));
}

TEST_F(Waves, AreTheSameFromBothCores) {
  SKIP_WITHOUT_RTL();
  run_file(hanoi, "--vcd model.vcd --profile model.csv", "3\n");
  run_file(hanoi, "--vcd rtl.vcd --profile rtl.csv --core rtl", "3\n");
  EXPECT_TRUE(dir.read("model.vcd") == dir.read("rtl.vcd"));
  EXPECT_EQ(dir.read("model.csv"), dir.read("rtl.csv"));
}

TEST_F(Waves, OfTheInsideOfTheRtlLineUpWithThem) {
  SKIP_WITHOUT_RTL();
  const Outcome traced = run_file(hanoi, "--rtl-vcd in.vcd --trace-from 500 --trace-to 600", "3\n");
  EXPECT_EQ(traced.stats, run_file(hanoi, "", "3\n").stats);
  ASSERT_EQ(dir.run({"vcd2fst", "in.vcd", "in.fst"}).status, 0);
  const std::string text = dir.run({"fst2vcd", "in.fst"}).output;
  EXPECT_THAT(text, HasSubstr("$scope module u_hazard_unit $end"));
  EXPECT_THAT(text, HasSubstr("\n#500000\n"));
  EXPECT_THAT(text, HasSubstr("\n#600500\n"));
  EXPECT_THAT(text, Not(HasSubstr("\n#499500\n")));
  EXPECT_THAT(text, Not(HasSubstr("\n#601500\n")));
  EXPECT_EQ(run_file(hanoi, "--rtl-vcd /dev/full", "3\n").status, 74);
}

TEST_F(Waves, ShowValuesOnTheirWayThroughLatchesBusAndCp0) {
  run("lui $t0, 0xffff\naddi $t1, $t2, 5\nsw $t1, 0x100($t0)\nbreak",
      "--preset textbook --reg t2=37 --vcd a.vcd");
  const Cycles cycles = read_back("a.vcd");
  EXPECT_EQ(cycles.at(1).at("register_file.t2"), 37);
  EXPECT_EQ(cycles.at(4).at("ex_stage.result"), 42);
  EXPECT_EQ(cycles.at(5).at("pipeline_registers.ex_mem_result"), 42);
  EXPECT_EQ(cycles.at(5).at("pipeline_registers.id_ex_b"), 0);  // stale, and so overridden
  EXPECT_EQ(cycles.at(5).at("ex_stage.operand_b"), 42);
  EXPECT_EQ(cycles.at(5).at("register_file.t1"), 0);
  EXPECT_EQ(cycles.at(6).at("register_file.t1"), 42);
  EXPECT_EQ(cycles.at(6).at("bus.address"), 0xffff0100);
  EXPECT_EQ(count(cycles, "bus.request", 1), 1);
  EXPECT_EQ(cycles.at(8).at("cp0.epc"), 0x0040000c);
}

TEST_F(Waves, AreBoundedByCyclesAndLabels) {
  using Window = std::pair<uint64_t, uint64_t>;
  // `done` is fetched on a wrong path in cycles 5 and 9, and for real in cycle 13.
  const std::string loop =
      "li $t0, 3\nloop: addi $t0, $t0, -1\nbnez $t0, loop\ndone: nop\nnever: .text";
  EXPECT_EQ(window(loop, "--trace-from 3 --trace-to 7"), Window(3, 7));
  EXPECT_EQ(window(loop, "--trace-from done"), Window(12, 17));
  EXPECT_EQ(window(loop, "--trace-from loop --trace-to loop"), Window(2, 10));
  EXPECT_EQ(window(loop, "--trace-last 4"), Window(14, 17));
  EXPECT_EQ(window(loop, "--trace-last 3 --trace-to 9"), Window(7, 9));
  EXPECT_THAT(run(loop, "--vcd w.vcd --trace-from 99").errors, HasSubstr("the trace is empty"));
  for (const auto& [flags, complaint] : Flat{{"--trace-from lop", "did you mean 'loop'"},
                                             {"--trace-to never", "no instruction stands"},
                                             {"--trace-from 9 --trace-to 3", "is before"},
                                             {"--trace-from frame:x", "--trace-from cannot be"},
                                             {"--trace-last 0", "--trace-last cannot be"},
                                             {"--fst -", "regular file"}}) {
    const Outcome refused = run(loop, flags);
    EXPECT_EQ(refused.status, 64) << flags;
    EXPECT_THAT(refused.errors, HasSubstr(complaint));
  }
}

TEST_F(Waves, ShowAKeysInterruptAndAreBoundedByFrames) {
  dir.write("keys", "25 k\n");
  run("lui $s0, 0xffff\nli $t0, 2\nsw $t0, ($s0)\nframe: li $a0, 10\nli $v0, 32\nsyscall\nj frame\n"
      ".ktext 0x80000180\nlw $s1, 4($s0)\neret",
      "--preset textbook --keys keys --max-time 100 --vcd a.vcd --trace-from frame:3 --trace-to "
      "frame:4");
  const Cycles cycles = read_back("a.vcd");
  EXPECT_EQ(cycles.begin()->second.at("display.frame"), 2);
  EXPECT_EQ(count(cycles, "display.frame", 4), 1);
  EXPECT_GT(count(cycles, "cp0.irq", 1), 0);
  EXPECT_GT(count(cycles, "keyboard.ready", 1), 0);
  EXPECT_EQ(count(cycles, "wb_stage.exception", 0), 1);
  EXPECT_EQ(count(cycles, "bus.data", 'k'), 1);
  EXPECT_EQ(cycles.rbegin()->second.at("keyboard.key"), 'k');
  EXPECT_EQ(cycles.rbegin()->second.at("keyboard.ready"), 0);
}

TEST_F(Waves, KeepTheLastCyclesBeforeAFaultAsAFullTraceHasThem) {
  const std::string source = "li $s0, 7\nloop: addi $t0, $t0, 1\nblt $t0, 50, loop\nlw $t1, ($s0)";
  ASSERT_EQ(run(source, "--vcd all.vcd").status, 70);
  run(source, "--vcd last.vcd --trace-last 20");
  Cycles all = read_back("all.vcd");
  all.erase(all.begin(), std::prev(all.end(), 20));
  EXPECT_TRUE(read_back("last.vcd") == all);
}

// So many are held packed.
TEST_F(Waves, KeepAVeryLongTailAsAWindowHasIt) {
  const std::string source = "x: add.d $f0, $f0, $f2\nsw $t0, ($gp)\naddi $t0, $t0, 1\nj x";
  const std::string flags = "--units overlapped --max-cycles 220000 --trace-limit 5 ";
  run(source, flags + "--vcd a.vcd --kanata a.log --trace-last 110000");
  run(source, flags + "--vcd b.vcd --kanata b.log --trace-from 110001");
  EXPECT_THAT(dir.read("a.vcd"), HasSubstr("\n#1100010\n"));
  EXPECT_TRUE(dir.read("a.vcd") == dir.read("b.vcd"));
  EXPECT_TRUE(dir.read("a.log") == dir.read("b.log"));
}

TEST_F(Waves, OfALateWindowAreTheSameWhetherOrNotTheStartWasWatched) {
  const std::string sort = source_path("testbench/bench/sort.asm");
  const std::string flags = "--trace-from 900000 --trace-to 900200 --max-cycles 1200000 --vcd ";
  EXPECT_EQ(run_file(sort, flags + "a.vcd").stats,
            run_file(sort, flags + "b.vcd --profile p").stats);
  EXPECT_EQ(read_vcd(dir.read("a.vcd")).size(), 201);
  EXPECT_TRUE(dir.read("a.vcd") == dir.read("b.vcd"));
}

TEST(TraceWindow, IsToggled) {
  std::vector<uint64_t> captured;
  TraceWindow window({.to = {TraceBound::Kind::cycle, 2}}, [&](auto& record, auto&, bool on) {
    if (on) captured.push_back(record.cycle);
  });
  CycleRecord record;
  while (++record.cycle < 10) {
    if (record.cycle == 5 || record.cycle == 7) window.toggle();
    window.add(record, {});
  }
  EXPECT_THAT(captured, testing::ElementsAre(1, 2, 5, 6));
}

TEST_F(Waves, EndCleanlyAtTheirSizeLimit) {
  const Outcome result =
      run("loop: addi $t0, $t0, 12345\nmul $t1, $t0, $t0\nj loop",
          "--vcd a.vcd --fst a.fst --kanata a.log --trace-limit 1 --max-cycles 300000");
  EXPECT_EQ(result["cycles"], 300000);
  for (const std::string name : {"a.vcd", "a.fst", "a.log"}) {
    EXPECT_THAT(result.errors, HasSubstr(name + " is full at 1 MB"));
    EXPECT_LT(std::filesystem::file_size(dir.path(name)), name == "a.fst" ? 2'000'000 : 1'010'000);
  }
  EXPECT_EQ(dir.run({"vcd2fst", "a.vcd", "b.fst"}).status, 0);
  EXPECT_EQ(dir.run({"fst2vcd", "a.fst", "-o", "/dev/null"}).status, 0);
}

TEST_F(Waves, HaveASaveFileThatNamesTheirSignalsAndSparesTheUsersOwn) {
  run("top: add $t0, $t1, $t2\nbnez $t0, top", "--vcd a.vcd");
  const Values values = read_back("a.vcd").at(1);
  int shown = 0;
  for (const std::string& line : split(dir.read("a.gtkw"), '\n')) {
    if (!line.starts_with("core.") && !line.starts_with("soc.")) continue;
    const Words path = split(split(line, '[')[0], '.');
    EXPECT_TRUE(values.contains(path[path.size() - 2] + "." + path.back())) << line;
    ++shown;
  }
  EXPECT_GT(shown, 100);
  EXPECT_EQ(values.at("if_stage.asm"), 8);
  EXPECT_THAT(dir.read("a.gtkw-names"),
              HasSubstr("000008 add $t0, $t1, $t2\n000009 bne $t0, $zero, top\n"));

  dir.write("a.gtkw", "mine");
  run("nop", "--vcd a.vcd");
  EXPECT_EQ(dir.read("a.gtkw"), "mine");
}

TEST_F(Waves, KanataLogAgreesWithTheFigures) {
  const Outcome traced = run_file(hanoi, "--kanata h.log --branch-stage mem", "3\n");
  const Words lines = split(dir.read("h.log"), '\n');
  ASSERT_EQ(lines.at(0), "Kanata\t0004");
  uint64_t cycles = 0, started = 0, retired = 0, flushed = 0, dcache_stalls = 0;
  bool missing = false;
  std::set<std::string> alive;
  for (size_t n = 2; n < lines.size(); ++n) {
    const Words f = split(lines[n], '\t');
    if (f[0] == "C") {
      cycles += std::stoull(f[1]);
      dcache_stalls += missing ? 1 : 0;
      continue;
    }
    if (f[0] == "I") {
      EXPECT_EQ(std::stoull(f[1]), started++);
      alive.insert(f[1]);
    }
    ASSERT_TRUE(alive.contains(f[1]) && (f[0] != "W" || alive.contains(f[2]))) << lines[n];
    if (f[3] == "dcache") missing = f[0] == "S";
    if (f[0] == "R") {
      ++(f[3] == "0" ? retired : flushed);
      alive.erase(f[1]);
    }
  }
  EXPECT_EQ(cycles, traced["cycles"]);
  EXPECT_EQ(retired, traced["instructions"]);
  EXPECT_EQ(retired + flushed, traced["icache.hits"] + traced["icache.misses"]);
  EXPECT_EQ(dcache_stalls, traced["stalls.dcache"]);
}

}  // namespace
}  // namespace mipsoc
