// `--core rtl` and `mipsoc cosim`, as a user meets them.
#include "testbench/tests/support.h"

namespace mipsoc {
namespace {

class Cosim : public CommandTest {
 protected:
  void SetUp() override { SKIP_WITHOUT_RTL(); }

  // Runs the file on each core, and on both in lockstep. Returns what the RTL made of it.
  Outcome agree_on_file(const std::string& path, const std::string& flags,
                        const std::string& input = "") const {
    SCOPED_TRACE(path + " " + flags);
    const Outcome model = run_file(path, "--seed 1 " + flags, input);
    Outcome rtl = run_file(path, "--core rtl --seed 1 " + flags, input);
    EXPECT_FALSE(rtl.stats.empty()) << rtl.errors;
    EXPECT_EQ(rtl.stats, model.stats);
    EXPECT_EQ(rtl.output, model.output);

    const ProcessResult both = mipsoc("cosim " + path + " " + flags, input);
    EXPECT_THAT(both.errors, HasSubstr("The model and the RTL agree"));
    EXPECT_EQ(both.status, model.status);
    EXPECT_EQ(both.output, model.output);
    return rtl;
  }

  Outcome agree(const std::string& source, const std::string& flags = "",
                const std::string& input = "") const {
    dir.write("test.asm", source);
    return agree_on_file("test.asm", flags, input);
  }
};

TEST_F(Cosim, EveryWorkedCase) {
  const std::vector<Words> rows = read_table("timing/cases.tsv");
  ASSERT_GT(rows.size(), 40);
  for (size_t i = 1; i < rows.size(); ++i) {
    agree_on_file(source_path("testbench/cases/timing/" + rows[i][0]), rows[i][1]);
  }
}

TEST_F(Cosim, RandomProgramsAgreeAndEveryPairOfCausesMeets) {
  const ProcessResult result = mipsoc("cosim --random 150 --seed 7");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.errors, HasSubstr("agree on 150 random programs"));
  EXPECT_THAT(result.errors, HasSubstr("89 of the 89 pairs"));
  EXPECT_EQ(result.output, "");
}

TEST_F(Cosim, ASeedRepeatsAndAnOptionPinsTheMachine) {
  const std::string command = "cosim --random 3 --preset textbook --predictor 1bit --seed ";
  const std::string report = mipsoc(command + "1").errors;
  EXPECT_THAT(report, testing::ContainsRegex("\ndcache( +0){11} +- +0\n"));
  EXPECT_EQ(mipsoc(command + "1").errors, report);
  EXPECT_NE(mipsoc(command + "2").errors, report);
}

TEST_F(Cosim, TheRestOfARandomMachineSuitsAnOptionThatIsGiven) {
  for (const std::string option : {"--dcache 4K:1:1024", "--l2 64:1:16", "--div-latency 300",
                                   "--predictor correlating", "--history-bits 16"}) {
    const ProcessResult result = mipsoc("cosim --random 30 --seed 1 --max-cycles 50 " + option);
    EXPECT_EQ(result.status, 0) << option << ": " << result.errors;
  }
}

TEST_F(Cosim, SideEffectsHappenOnce) {
  dir.write("test.asm",
            ".data\nname: .asciiz \"log\"\nline: .space 8\n.text\n"
            "la $a0, line\nli $a1, 8\nli $v0, 8\nsyscall\nli $v0, 4\nsyscall\n"
            "la $a0, name\nli $a1, 9\nli $v0, 13\nsyscall\n"
            "move $a0, $v0\nla $a1, line\nli $a2, 3\nli $v0, 15\nsyscall");
  const ProcessResult result = mipsoc("cosim test.asm", "one\ntwo\n");
  EXPECT_EQ(result.status, 0) << result.errors;
  EXPECT_EQ(result.output, "one\n");
  EXPECT_EQ(dir.read("log"), "one");
}

TEST_F(Cosim, SyscallsSeeThroughTheWriteBackCacheAndLeaveItAlone) {
  // The block is dirty when the first syscall reads it and the second writes into it.
  const std::string source =
      "li $t0, 0x434241\nsw $t0, 0($gp)\nmove $a0, $gp\nli $v0, 4\nsyscall\n"
      "addiu $a0, $gp, 1\nli $a1, 6\nli $v0, 8\nsyscall\nlbu $a0, 4($gp)\nli $v0, 11\nsyscall\n"
      "lw $t0, 64($gp)\nmove $a0, $gp\nli $v0, 4\nsyscall";
  const Outcome outcome = agree(source, "--dcache 64:1:16", "vwxyz\n");
  EXPECT_EQ(outcome.output, "ABCyAvwxyz");
  EXPECT_EQ(outcome["dcache.hits"], 1);
  EXPECT_EQ(outcome["dcache.misses"], 2);
  EXPECT_EQ(outcome["dcache.writebacks"], 1);
}

TEST_F(Cosim, EveryEnding) {
  const auto reason = [&](const std::string& source, const std::string& flags = "") {
    return agree(source, flags).stats.at("exit.reason");
  };
  const std::string call = "move $s0, $ra\njal f\nnop\nmove $ra, $s0\njr $ra\nnop\nf: jr $ra\nnop";
  EXPECT_EQ(reason(call), "main-returned");
  EXPECT_EQ(reason(call, "--delay-slot on"), "main-returned");
  EXPECT_EQ(reason("jal f\nf: li $ra, 0\njr $ra"), "fault");
  EXPECT_EQ(reason("lw $t0, 1($gp)"), "fault");
  EXPECT_EQ(reason("li $v0, 99\nsyscall"), "fault");
  EXPECT_EQ(reason("li $a0, 3\nli $v0, 17\nsyscall"), "exit");
  EXPECT_EQ(reason(""), "end-of-text");
  EXPECT_EQ(reason("x: lw $t0, 0($gp)\nj x", "--max-cycles 17"), "max-cycles");
  EXPECT_EQ(reason("li $a0, 50\nli $v0, 32\nx: syscall\nj x", "--max-time 120"), "max-time");
}

// What MARS 4.5 prints.
TEST_F(Cosim, TheRangeOfAWordIsJudgedBeforeRounding) {
  for (const std::string name : {"round", "trunc", "ceil", "floor"}) {
    EXPECT_EQ(agree(".data\n.double -2147483648.25\n.text\nldc1 $f0, 0x10010000\n" + name +
                    ".w.d $f2, $f0\nmfc1 $a0, $f2\nli $v0, 34\nsyscall")
                  .output,
              "0x7fffffff");
  }
}

TEST_F(Cosim, TheLargestMachinesFit) {
  const std::string walk =
      "li $t0, 300\nx: sw $t0, 0($gp)\nldc1 $f0, 0($gp)\naddiu $gp, $gp, 0x1000\n"
      "addiu $t0, $t0, -1\nbnez $t0, x";
  for (const char* cache : {"64K:16:4", "64K:1:4", "64K:16:4096", "64K:1:65536", "60:15:4"}) {
    const std::string flags = std::string("--icache ") + cache + " --dcache " + cache;
    EXPECT_GT(agree(walk, flags + " --miss-penalty 0")["dcache.writebacks"], 0);
  }
  agree("x: mul $t0, $t0, $t0\nsw $t0, 0($gp)\nbnez $gp, x",
        "--predictor 2bit --predictor-entries 65536 --btb-entries 65536 --mul-latency 65535 "
        "--miss-penalty 65535 --max-cycles 400000");
}

TEST_F(Cosim, TheLargestNewMachinesFit) {
  const std::string walk =
      "li $t0, 12\nx: sw $t0, 0($gp)\nsdc1 $f0, 8($gp)\nldc1 $f0, 0($gp)\n"
      "addu $gp, $gp, $s0\naddiu $t0, $t0, -1\nbnez $t0, x";
  for (const char* caches :
       {"--l2 256K:1:4 --dcache 4:1:4 --icache 4:1:4", "--l2 256K:16:16 --write-policy through",
        "--l2 64K:1:65536 --dcache 64K:1:65536 --icache 64K:1:65536"}) {
    const std::string flags = std::string(caches) + " --reg s0=0x20000";
    EXPECT_GT(agree(walk, flags)["l2.misses"], 12);
  }

  // All hundred stages of the adder are full.
  std::string adds;
  for (int n = 0; n < 250; ++n) adds += "add.s $f" + std::to_string(n % 32) + ", $f0, $f1\n";
  EXPECT_EQ(agree(adds, "--preset appendix-c --interlocks off --fadd-latency 100")["cycles"], 353);

  agree(
      "li $t0, 70\njal f\nj end\nf: addiu $t0, $t0, -1\nsw $ra, 0($sp)\naddiu $sp, $sp, -4\n"
      "beqz $t0, out\njal f\nout: addiu $sp, $sp, 4\nlw $ra, 0($sp)\njr $ra\nend:",
      "--return-stack 64 --predictor correlating --predictor-entries 1 --history-bits 16");
}

TEST_F(Cosim, ALargerL2OrALongerOverlappedLatencyIsRefused) {
  dir.write("test.asm", "nop");
  for (const auto& [flags, limit] :
       {std::pair{"--l2 512K:2:16", "at most 256K and 16 ways"},
        {"--units overlapped --div-latency 101", "at most 100 cycles"}}) {
    const ProcessResult result = mipsoc(std::string("run --core rtl test.asm ") + flags);
    EXPECT_EQ(result.status, 64);
    EXPECT_THAT(result.errors, HasSubstr(limit));
  }
}

TEST_F(Cosim, ALargerCacheIsRefused) {
  dir.write("test.asm", "nop");
  for (const std::string command :
       {"run --core rtl test.asm", "cosim test.asm", "cosim --random 1"}) {
    for (const char* cache : {" --icache 128K:2:16", " --dcache 68:17:4"}) {
      const ProcessResult result = mipsoc(command + cache);
      EXPECT_EQ(result.status, 64);
      EXPECT_THAT(result.errors, HasSubstr("at most 64K and 16 ways"));
    }
  }
}

TEST_F(Cosim, BadUsage) {
  dir.write("test.asm", "nop");
  for (const char* words :
       {"", "--random 0", "--random many", "--random 1 test.asm", "--random 1 --vcd a.vcd",
        "--random 1 --writes w.txt", "--noise x test.asm", "--core x test.asm"}) {
    EXPECT_EQ(mipsoc(std::string("cosim ") + words).status, 64) << words;
  }
}

TEST_F(Cosim, TheWaveformOfBothCoresOpensInGtkwave) {
  dir.write("test.asm", "li $t0, 5\nsw $t0, 0($gp)");
  ASSERT_EQ(mipsoc("cosim test.asm --vcd both.vcd").status, 0);
  ASSERT_EQ(dir.run({"vcd2fst", "both.vcd", "both.fst"}).status, 0);
  const std::string again = dir.run({"fst2vcd", "both.fst"}).output;
  for (const char* text : {"module model", "module rtl", "differs"})
    EXPECT_THAT(again, HasSubstr(text));
}

}  // namespace
}  // namespace mipsoc
