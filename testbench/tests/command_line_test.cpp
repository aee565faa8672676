#include <csignal>

#include "testbench/tests/support.h"

namespace mipsoc {
namespace {

using Commands = CommandTest;

TEST_F(Commands, FlagsOverrideTheFileWhichOverridesThePreset) {
  dir.write("m.ini",
            "\xef\xbb\xbf; a course's\r\n[machine]\r\nMul_Latency = 9  # slow\r\n"
            "div-latency=8\r\n  forwarding =\xc2\xa0\"OFF\"\r\npreset = textbook\r\n");
  const Flat stats = run("nop", "--div-latency 3 --config m.ini").stats;
  EXPECT_EQ(stats.at("config.mul-latency"), "9");
  EXPECT_EQ(stats.at("config.div-latency"), "3");
  EXPECT_EQ(stats.at("config.forwarding"), "off");
  EXPECT_EQ(stats.at("config.icache"), "off");
}

TEST_F(Commands, BadUsageNamesItsCause) {
  dir.write("a.asm", "main: nop");
  dir.write("typo.ini", "\nforwardng = off\n");
  dir.write("value.ini", "dcache = 3K:2:16\n");
  dir.write("twice.ini", "regfile = plain\nregfile = split\n");
  dir.write("syntax.ini", "forwarding off\n");
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"rnu a.asm", "did you mean 'run'?"},
      {"run", "no source file"},
      {"run absent.asm", "cannot read absent.asm: No such file"},
      {"run a.asm .", "cannot read .: Is a directory"},
      {"run a.asm --fowarding off", "did you mean '--forwarding'?"},
      {"run a.asm --predictor 3bit", "it takes one of stall, not-taken"},
      {"run a.asm --mul-latency 0", "from 1 to 65535"},
      {"run a.asm --max-cycles -1", "--max-cycles"},
      {"run a.asm --icache 4K:2:24", "block size is a power of two"},
      {"run a.asm --icache 4K:268435456M:64K", "the number of sets"},
      {"run a.asm --icache 64M:1:16", "at most 16M"},
      {"run a.asm --predictor 1bit --predictor-init 2", "0 or 1"},
      {"run a.asm --reg zero=1", "always 0"},
      {"run a.asm --clock fast", "such as 10MHz"},
      {"run a.asm --start mian", "did you mean 'main'?"},
      {"run a.asm --config typo.ini", "typo.ini:2: unknown setting 'forwardng'"},
      {"run a.asm --config value.ini", "value.ini:1: dcache cannot be '3K:2:16'"},
      {"run a.asm --config twice.ini", "twice.ini:2: regfile is already set"},
      {"run a.asm --config syntax.ini", "syntax.ini:1: expected NAME = VALUE"},
      {"run a.asm --vcd ./a.asm", "will not write"},
      {"run a.asm --stats /dev/stdin", "will not write"},
      {"run a.asm --vcd x --stats x", "will not write"},
      {"run a.asm --start --quiet", "--start needs a value before '--quiet'"},
      {"run a.asm --vcd absent/x.vcd", "cannot write absent/x.vcd"},
      {"asm a.asm --dump .bss HexText x", "a segment is"},
  };
  for (const auto& [words, cause] : cases) {
    const ProcessResult result = mipsoc(words);
    EXPECT_EQ(result.status, 64) << words;
    EXPECT_THAT(result.errors, HasSubstr(cause)) << words;
  }
  EXPECT_EQ(dir.read("a.asm"), "main: nop");
}

TEST_F(Commands, StandardOutputIsThePrograms) {
  dir.write("a.asm", "nop\nmain: li $v0, 1\nsyscall");
  const ProcessResult loud = mipsoc("run a.asm --reg a0=-5 --start main");
  EXPECT_EQ(loud.output, "-5");
  EXPECT_THAT(loud.errors, testing::ContainsRegex("instructions +2\n"));
  EXPECT_EQ(mipsoc("run a.asm --quiet").errors, "");
  EXPECT_THAT(mipsoc("run a.asm --stats -").output, testing::StartsWith("0\n{"));
  EXPECT_THAT(mipsoc("run --help").output, HasSubstr("--branch-stage id|ex|mem"));
}

TEST_F(Commands, AsmListsAndDumps) {
  dir.write("lib/defs.asm", ".eqv BIG 0x12345678");
  dir.write("lib/a.asm", ".include \"defs.asm\"\n.include \"defs.asm\"\nmain: li $t0, BIG\n");
  EXPECT_THAT(
      mipsoc("asm lib/a.asm").output,
      testing::ContainsRegex("main:\n0x00400000  0x3c011234  lui .at, 0x1234 +3  li .t0, BIG"));
  EXPECT_EQ(mipsoc("asm --dump .text HexText t.hex lib/a.asm").status, 0);
  EXPECT_EQ(dir.read("t.hex"), "3c011234\n34285678\n");

  dir.write("bad.asm", "nop\nfoo\n");
  EXPECT_EQ(mipsoc("asm bad.asm --dump .text HexText bad.hex").status, 65);
  EXPECT_FALSE(dir.has("bad.hex"));
}

TEST_F(Commands, AFullDiskIsAnError) {
  dir.write("a.asm", "x: j x");
  const ProcessResult result = mipsoc("run a.asm --vcd /dev/full");
  EXPECT_EQ(result.status, 74);
  EXPECT_THAT(result.errors, HasSubstr("cannot write /dev/full: No space left"));
}

TEST_F(Commands, NoOutputReplacesAFileThatTheProgramOpens) {
  dir.write("a.asm", ".data\nname: .asciiz \"data\"\n.text\nla $a0, name\nli $v0, 13\nsyscall");
  dir.write("data", "mine");
  for (const char* words :
       {"run a.asm --stats", "run a.asm --vcd", "run a.asm --fst", "cosim a.asm --stats",
        "diagram a.asm --output", "sweep a.asm --forwarding on,off --csv",
        "mars a.asm dump .text HexText"}) {
    if (!has_rtl && split(words)[0] == "cosim") continue;
    const ProcessResult result = mipsoc(words + std::string(" data"));
    EXPECT_EQ(result.status, 64) << words;
    EXPECT_THAT(result.errors, HasSubstr("the program opens that file")) << words;
    ASSERT_EQ(dir.read("data"), "mine") << words;
  }
}

TEST_F(Commands, ACommandThatFailsLeavesTheOldOutput) {
  dir.write("a.asm", "x: j x");
  dir.write("out/old", "old");
  EXPECT_EQ(mipsoc("run a.asm --stats out/old --vcd no/where").status, 64);
  for (const std::string format : {"--vcd", "--fst", "--kanata"}) {
    for (const std::string bytes : {"300", "20000", "200000"}) {
      const ProcessResult result = dir.run(
          {"prlimit", "--fsize=" + bytes, mipsoc_path(), "run", "a.asm", format, "out/old"});
      EXPECT_EQ(result.status, 74) << format << " " << bytes;
      EXPECT_THAT(result.errors, HasSubstr("cannot write out/old: File too large"));
    }
  }

  EXPECT_EQ(dir.read("out/old"), "old");
  EXPECT_EQ(dir.run({"ls", "-A", "out"}).output, "old\n");
}

TEST_F(Commands, ASweepStopsWhenItIsToldTo) {
  dir.write("a.asm", "x: j x");
  const ProcessResult result =
      dir.run(split("timeout --foreground --preserve-status 1 " + mipsoc_path() +
                    " sweep a.asm --forwarding on,off --csv a.csv"));
  EXPECT_THAT(result.errors, HasSubstr("interrupted"));
  EXPECT_FALSE(dir.has("a.csv"));
}

TEST_F(Commands, CtrlCStillWritesTheSummaryAndTheTrace) {
  // The file tells us that the run has begun.
  dir.write("a.asm",
            ".data\nname: .asciiz \"begun\"\n.text\nla $a0, name\nli $a1, 1\nli $v0, "
            "13\nsyscall\nx: j x");
  const Process process = dir.start(split(mipsoc_path() + " run a.asm --vcd a.vcd --stats s.json"));
  EXPECT_TRUE(eventually([&] { return dir.has("begun"); }));
  kill(process.pid, SIGINT);
  const ProcessResult result = process.wait();
  EXPECT_EQ(result.status, 130);
  EXPECT_THAT(result.errors, HasSubstr("interrupted at a.asm:8"));
  const uint64_t cycles = std::stoull(flatten_json(dir.read("s.json")).at("cycles"));
  EXPECT_TRUE(dir.read("a.vcd").ends_with("#" + std::to_string(cycles + 1) + "0\n"));
}

}  // namespace
}  // namespace mipsoc
