// --measure, sweeps, MARS's command line and C programs.
#include "testbench/tests/support.h"

namespace mipsoc {
namespace {

using Course = CommandTest;

TEST_F(Course, MeasureCountsOnlyBetweenTheLabels) {
  const std::string source =
      "li $s0, 3\nagain: li $v0, 1\nsyscall\nfrom: lw $t0, 0($gp)\naddu $t0, $t0, $t0\n"
      "to: subi $s0, $s0, 1\nbnez $s0, again";
  const Outcome outcome = run(source, "--preset textbook --measure from:to");
  EXPECT_EQ(outcome["cycles"], 9);
  EXPECT_EQ(outcome["instructions"], 6);
  EXPECT_EQ(outcome["stalls.data"], 3);
  EXPECT_EQ(outcome["stalls.trap"], 0);
  EXPECT_EQ(outcome["measure.passages"], 3);
  EXPECT_EQ(outcome["measure.whole_run_cycles"], run(source, "--preset textbook")["cycles"]);
}

TEST_F(Course, MeasureSeesALabelRetireWhileADivisionHoldsEx) {
  const Outcome outcome = run("nop\nnop\nnop\nfrom: nop\ndiv $sp, $gp\nnop\nto: nop",
                              "--preset textbook --div-latency 10 --measure from:to");
  EXPECT_EQ(outcome["instructions"], 3);
  EXPECT_EQ(outcome["cycles"], 12);
}

TEST_F(Course, MeasuringEverythingGivesTheRunsOwnFigures) {
  const std::string source =
      "first: li $t0, 9\nx: subi $t0, $t0, 1\nbnez $t0, x\nbeqz $t0, y\ny: nop\nsw $t0, "
      "0($gp)\nteq $0, $0\nlast:\n"
      ".ktext 0x80000180\nmul $t0, $t0, $t0";
  for (const std::string flags : {"--icache off", "--icache off --delay-slot on"}) {
    const Outcome whole = run(source, flags),
                  measured = run(source, flags + " --measure first:last");
    EXPECT_EQ(measured["cycles"] + 4, whole["cycles"]);
    for (const auto& [key, value] : whole.stats) {
      if (key != "cycles" && key != "cpi") {
        EXPECT_EQ(measured.stats.at(key), value) << key;
      }
    }
  }
}

TEST_F(Course, ASweepAgreesWithSingleRuns) {
  dir.write("life-input.txt", "0100\n0010\n1110\n0000\n");
  dir.write("<life>.asm", read_file(source_path("programs/games/life.asm")));
  const ProcessResult sweep = mipsoc(
      "sweep <life>.asm --dcache 64,128:1,2:16 --forwarding on,off --csv s.csv --svg s.svg", "3\n");
  EXPECT_EQ(sweep.status, 0) << sweep.errors;
  EXPECT_EQ(split(sweep.output, '\n').size(), 9);
  EXPECT_FALSE(dir.has("life-output.txt"));

  const Words rows = split(dir.read("s.csv"), '\n');
  ASSERT_EQ(rows.size(), 9);
  EXPECT_THAT(rows[0], testing::StartsWith("dcache,forwarding,cycles,instructions,cpi,"));
  EXPECT_THAT(rows[8], testing::StartsWith("128:2:16,off,"));
  for (size_t i = 1; i < rows.size(); ++i) {
    const Words cells = split(rows[i], ',');
    EXPECT_EQ(cells[2],
              run_file("<life>.asm", "--dcache " + cells[0] + " --forwarding " + cells[1], "3\n")
                  .stats.at("cycles"));
  }
  EXPECT_THAT(dir.read("s.svg"), testing::AllOf(HasSubstr("&#60;life&#62;.asm"),
                                                HasSubstr(">dcache ways 2, forwarding off<")));
}

TEST_F(Course, ASweepSaysWhichRunsFailed) {
  dir.write("a.asm", "lw $t1, 0($t0)");
  const ProcessResult sweep = mipsoc("sweep a.asm --reg t0=0x10010000,0");
  EXPECT_EQ(sweep.status, 70);
  EXPECT_THAT(split(sweep.output, '\n'),
              testing::ElementsAre(testing::_, Not(HasSubstr("stopped")),
                                   HasSubstr("stopped at a.asm:1: bad load")));
  EXPECT_THAT(mipsoc("sweep a.asm").errors, HasSubstr("several values"));
  EXPECT_THAT(mipsoc("sweep a.asm --predictor taken,wrong").errors, HasSubstr("cannot be 'wrong'"));
}

// Each row's output and status are those of MARS 4.5.
TEST_F(Course, MarsScriptsSeeWhatMarsPrints) {
  const std::vector<Words> rows = read_table("mars-commands.tsv");
  ASSERT_GT(rows.size(), 20);
  const auto unescaped = [this](std::string text) {
    for (const auto& [from, to] :
         {std::pair<std::string, std::string>("\\n", "\n"), {"\\t", "\t"}, {"DIR/", dir.path()}}) {
      for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    }
    return text;
  };
  for (const Words& row : rows) {
    SCOPED_TRACE(row[0] + ": " + row[1]);
    dir.write("a.asm", unescaped(row[1]));
    const ProcessResult result = mipsoc("mars nc a.asm " + row[0], "five\n");
    EXPECT_EQ(std::to_string(result.status), row[2]);
    EXPECT_EQ(result.output, unescaped(row.at(3)));
  }
}

TEST_F(Course, MarsDumpsProjectsErrorsAndOurOwnOptions) {
  dir.write("p/a.asm", "jal f\nsw $ra, 0x10011000\nli $v0, 10\nsyscall\n.data\n.word 1");
  dir.write("p/b.s", ".globl f\nf: jr $ra");
  EXPECT_EQ(
      mipsoc("mars nc p p/a.asm dump .data HexText d --preset textbook --stats s.json").output,
      "\n");
  EXPECT_EQ(split(dir.read("d"), '\n').size(), 2048);
  EXPECT_EQ(split(dir.read("d"), '\n').at(1024), "00400004");
  EXPECT_EQ(flatten_json(dir.read("s.json")).at("cycles"), "12");

  const ProcessResult error = mipsoc("mars me ae7 p/a.asm dump .text HexText t");
  EXPECT_EQ(error.status, 7);
  EXPECT_EQ(error.output, "");
  EXPECT_THAT(error.errors, HasSubstr("Error in " + dir.path("p/a.asm") + " line 1 column 5: "));
  EXPECT_THAT(error.errors, testing::EndsWith("\n\nProcessing terminated due to errors.\n"));
  EXPECT_FALSE(dir.has("t"));

  dir.write("pseudo.asm", "break\nli $t0, 1");
  EXPECT_THAT(mipsoc("mars nc np a pseudo.asm").output,
              testing::ContainsRegex("^Error in [^\n]* line 2 [^\n]*\n\n"));
  dir.write("warned.asm", ".set noat\nnop");
  EXPECT_EQ(mipsoc("mars we ae1 warned.asm").status, 1);
}

class CPrograms : public CommandTest {
 protected:
  void compile(const std::string& source, const std::string& flags) const {
    dir.write("a.c", source);
    const ProcessResult result = dir.run(split("mipsel-linux-gnu-gcc -O1 a.c -o a.elf " + flags));
    ASSERT_EQ(result.status, 0) << result.errors;
  }

  void make(const std::string& name, const std::string& source) const {
    dir.write(name + ".c", source);
    const ProcessResult result = dir.run({"make", "-f", source_path("programs/c/Makefile"),
                                          "CFLAGS=-O2 -Wall -Wextra -Werror", name + ".elf"});
    ASSERT_EQ(result.status, 0) << result.errors;
  }
};

TEST_F(CPrograms, TheExampleRunsOnBothCoresWithItsSymbols) {
  make("primes", read_file(source_path("programs/c/primes.c")));
  const ProcessResult lockstep = mipsoc(checked_run() + " primes.elf --headless", "x");
  EXPECT_EQ(lockstep.output, "309 primes, one number in 6.627832\nPress a key.\n");
  EXPECT_EQ(lockstep.status, 0) << lockstep.errors;
  EXPECT_THAT(mipsoc("run primes.elf --profile -", "x").output,
              testing::ContainsRegex("\n *sieve "));
  EXPECT_THAT(mipsoc("diagram primes.elf --trace-from main", "x").output, HasSubstr("jal sieve"));

  dir.write("k.keys", "1 x");
  EXPECT_EQ(mipsoc("run primes.elf --headless --keys k.keys --stats k.keys").status, 64);
  EXPECT_EQ(dir.read("k.keys"), "1 x");
}

TEST_F(CPrograms, WhatACompilerEmitsWorks) {
  make("a", R"(#include "mipsoc.h"
      struct Big { int words[50]; } one = {{7}}, other;
      __attribute__((constructor)) static void first(void) { other = one; }
      int main(int count, char** words) {
        const int n = read_int();
        print_int(other.words[0] * 100 / n + __builtin_clz(n));
        print_string(words[count - 1]);
        switch (n) { case 1: return 9; case 2: return 4; case 3: return 8; case 5: return 1; case 6: return 2; }
        return (double)n / 3 < 2.5;
      })");
  const ProcessResult result = mipsoc("run a.elf -- x end", "7\n");
  EXPECT_EQ(result.output, "129end");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(mipsoc("run a.elf -- x", "0\n").errors, HasSubstr("trap, in teq"));
}

TEST_F(CPrograms, TheStackIsAlignedWhateverTheArguments) {
  make("a", R"(#include <stdarg.h>
      #include "mipsoc.h"
      __attribute__((noinline)) static int high(int first, ...) {
        va_list rest;
        va_start(rest, first);
        return va_arg(rest, long long) >> 32;
      }
      int main(int count, char** words) { return high(0, 40LL << 32) + words[count - 1][0] - '0'; })");
  for (const std::string arguments : {"2", "x 2", "x y 2"})
    EXPECT_EQ(mipsoc("run a.elf -- " + arguments).status, 42) << arguments;
}

TEST_F(CPrograms, OneThatCannotRunIsToldWhy) {
  const std::string bare = "volatile int x; void __start(void) { x = (signed char)(x + 1); }";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"-static -nostdlib -mfp64", "64-bit floating-point registers"},
      {"-static -nostdlib -EB", "big-endian"},
      {"-c", "object file"},
      {"-shared -nostdlib", "dynamically linked"},
      {"-static -nostdlib -march=mips32r6", "Release 6"}};
  for (const auto& [flags, cause] : cases) {
    compile(bare, flags);
    const ProcessResult result = mipsoc("run a.elf");
    EXPECT_EQ(result.status, 65) << flags;
    EXPECT_THAT(result.errors, HasSubstr(cause));
  }
  compile(bare, "-static -nostdlib -march=mips32");
  EXPECT_THAT(mipsoc("run a.elf --delay-slot off").errors, HasSubstr("--delay-slot on"));
  dir.write("cut.elf", dir.read("a.elf").substr(0, 300));
  EXPECT_THAT(mipsoc("run cut.elf").errors, HasSubstr("cut short"));
  std::string misaligned = dir.read("cut.elf");
  ++misaligned[28];  // e_phoff
  dir.write("odd.elf", misaligned);
  EXPECT_THAT(mipsoc("run odd.elf").errors, HasSubstr("it is damaged\n"));
  EXPECT_THAT(mipsoc("run /bin/sh").errors, HasSubstr("mipsel-linux-gnu-gcc"));
}

TEST_F(Course, ASweepAssemblesForEachDialect) {
  // In SPIM, syscall 12 takes a byte and not a line.
  dir.write("a.asm",
            "main: li $v0, 12\nsyscall\nli $v0, 12\nsyscall\nbeq $v0, 'b', x\nnop\nx: nop");
  const auto rows = [&](const std::string& dialects) {
    return split(mipsoc("sweep a.asm --csv - --dialect " + dialects, "ab\nc\n").output, '\n');
  };
  const Words forwards = rows("mars,spim"), backwards = rows("spim,mars");
  ASSERT_EQ(forwards.size(), 3);
  EXPECT_NE(forwards[1].substr(4), forwards[2].substr(4));
  EXPECT_EQ(forwards[1], backwards.at(2));
}

}  // namespace
}  // namespace mipsoc
