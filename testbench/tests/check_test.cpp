// `mipsoc check`, against commands that print a core's lines in all the ways that real ones do.
#include <csignal>
#include <filesystem>
#include <fstream>

#include "testbench/tests/support.h"

namespace mipsoc {
namespace {

const std::string first_write = "@00003000: $ 8 <= 0000002a\n",
                  the_store = "@00003004: *00000004 <= 0000002a\n",
                  last_write = "@00003008: $ 9 <= 0000002a\n",
                  all_writes = first_write + the_store + last_write;

class CheckCommand : public CommandTest {
 protected:
  CheckCommand() { dir.write("a.asm", "ori $8, $0, 42\nsw $8, 4($0)\nlw $9, 4($0)\n"); }

  Words check_words(const std::string& command, const std::string& flags) const {
    Words words =
        split("check --config " + source_path("programs/cores/beihang.ini") + " " + flags);
    words.insert(words.begin(), mipsoc_path());
    words.insert(words.end(), {"--against", command});
    return words;
  }
  ProcessResult against(const std::string& command, const std::string& flags = "a.asm") const {
    return dir.run(check_words(command, flags));
  }
  ProcessResult printing(const std::string& lines, const std::string& flags = "",
                         const std::string& then = "") const {
    dir.write("lines.txt", lines);
    return against("cat " + dir.path("lines.txt") + then, "a.asm " + flags);
  }
};

TEST_F(CheckCommand, TakesTheLinesThatRealCoresPrint) {
  const Words traces = {
      all_writes,
      the_store + first_write + last_write,
      "VCD info: dumpfile a.vcd opened\r\nalways @(posedge clk) r[$a] <= 1;\r\n" + all_writes +
          "$finish called at 90",
      std::string("#   35@00003000: $ 8 <= 0000002A\r\n 35.5 ns @0x3004:*4<=2a\r\n45@00003008: "
                  "$t1 <= 0x2a"),
      "0@xxxxxxxx: $ 0 <= xxxxxxxx\n@00003000: $hi <= 00000001\n" + all_writes,
      std::string("@00003000: $08 <= 0000002a @00003004: *00000004 <= 0000002a @00003008: $ 9 <= "
                  "0000002a\n")};
  for (const std::string& lines : traces) {
    const ProcessResult result = printing(lines);
    EXPECT_EQ(result.status, 0) << lines << result.output << result.errors;
    EXPECT_EQ(result.output, "The core agrees with the model on all 3 writes.\n");
  }
}

TEST_F(CheckCommand, AnythingElseDiffers) {
  const std::string two = first_write + the_store;
  const Words traces = {std::string(),
                        two,
                        first_write + last_write,
                        last_write + the_store + first_write,
                        all_writes + last_write,
                        all_writes + all_writes,
                        all_writes + the_store,
                        "@00000000: *00000000 <= 00000000\n" + all_writes,
                        "@00007004: *00000004 <= 0000002a\n" + all_writes,
                        all_writes + "@00003ffc: $ 1 <= 00000001\n",
                        "@00003000: $ x <= 00000000\n" + all_writes,
                        two + "@00003008: $ 9 <= 0000002x\n",
                        two + "@00003008: $ 9 <= zzzzzzzz\n",
                        two + "@00003008: $ 9 <= 0x00002a\n",
                        two + "@00003008: $ 9 <= 10000002a\n",
                        two + "@00003008: $ 9 <=\n",
                        two + "@0000300c: $ 9 <= 0000002a\n",
                        two + "@0000300X: $ 9 <= 0000002a\n",
                        two + "@00003008: $10 <= 0000002a\n",
                        two + "$ 9 <= 0000002a\n",
                        first_write + "@00003004: *00000008 <= 0000002a\n" + last_write};
  for (const std::string& lines : traces) {
    const ProcessResult result = printing(lines);
    EXPECT_EQ(result.status, 1) << lines << result.output << result.errors;
    EXPECT_THAT(result.output, HasSubstr("The core differs from the model at a.asm:"));
  }
}

TEST_F(CheckCommand, NoChangeToOneLineOfALongTraceAgrees) {
  dir.write("a.asm",
            "ori $8, $0, 12\nl: addi $8, $8, -4\nsh $8, 2($8)\nbne $8, $0, l\nlw $9, 0($8)\nmovz "
            "$9, $8, $8");
  const Words lines = split(
      mipsoc("run a.asm --writes - --config " + source_path("programs/cores/beihang.ini")).output,
      '\n');
  ASSERT_EQ(lines.size(), 11U);
  const auto status_with = [&](size_t n, const std::string& replacement) {
    std::string text;
    for (size_t i = 0; i < lines.size(); ++i) text += (i == n ? replacement : lines[i]) + "\n";
    return printing(text).status;
  };
  EXPECT_EQ(status_with(0, lines[0]), 0);
  for (size_t n = 0; n < lines.size(); ++n) {
    EXPECT_EQ(status_with(n, ""), 1) << n;
    EXPECT_EQ(status_with(n, lines[n] + "\n" + lines[n]), 1) << n;
    EXPECT_EQ(status_with(n, lines[n].substr(0, lines[n].size() - 1) + "7"), 1) << n;
  }
}

TEST_F(CheckCommand, ACoreMayRunOnPastTheEnd) {
  for (const char* more : {"@00007000: $ 8 <= 0000002a\n@00007004: *00000004 <= 0000002a\n",
                           "@0000300c: $ x <= xxxxxxxx\n"})
    EXPECT_THAT(printing(all_writes + more).output,
                testing::AllOf(HasSubstr("agrees"), HasSubstr("ran on past")));

  dir.write("a.asm", "ori $2, $0, 10\nsyscall\nf: ori $3, $0, 1");
  EXPECT_EQ(printing("@00003000: $ 2 <= 0000000a\n@00003008: $ 3 <= 00000001\n").status, 0);
  dir.write("a.asm", "ori $2, $0, 10\nend: beq $0, $0, end\nnop\nori $3, $0, 1");
  EXPECT_EQ(printing("@00003000: $ 2 <= 0000000a\n").status, 0);
  EXPECT_EQ(printing("@00003000: $ 2 <= 0000000a\n@0000300c: $ 3 <= 00000001\n").status, 1);
}

TEST_F(CheckCommand, AMoveThatDoesNotMoveMayBePrinted) {
  dir.write("a.asm", "ori $8, $0, 42\nmovz $9, $8, $8");
  EXPECT_EQ(printing(first_write).status, 0);
  EXPECT_EQ(printing(first_write + "@00003004: $ 9 <= 00000000\n").status, 0);
  EXPECT_EQ(printing(first_write + "@00003004: $ 9 <= 0000002a\n").status, 1);
}

TEST_F(CheckCommand, IgnoresOnlyWhatItIsToldTo) {
  EXPECT_THAT(printing(first_write + last_write).output, HasSubstr("no store at all"));
  EXPECT_THAT(printing(first_write + last_write, "--ignore stores").output,
              HasSubstr("2 writes.\nNot compared: stores"));
  EXPECT_EQ(printing("*00000004 <= 0000002a\n", "--ignore registers,pc").status, 0);
  EXPECT_EQ(printing("*00000004 <= 0000002b\n", "--ignore registers,pc").status, 1);
  EXPECT_EQ(printing("", "--ignore registers,stores").status, 64);
}

TEST_F(CheckCommand, HoldsTheCoreToItsCycles) {
  const auto at = [](int last) {
    return "100" + first_write + "100" + the_store + std::to_string(last) + last_write;
  };
  EXPECT_THAT(printing(at(120), "--cycles 0 --period 10").output, HasSubstr("and on their cycles"));
  EXPECT_THAT(printing(at(130), "--cycles 0 --period 10").output,
              HasSubstr("a.asm:3. That write comes 3\ncycles after the first, and in the model 2"));
  EXPECT_EQ(printing(at(110), "--cycles 0 --period 10").status, 1);
  EXPECT_EQ(printing(at(130), "--cycles 1 --period 10").status, 0);
  EXPECT_EQ(printing(at(130), "--cycles 50% --period 10").status, 0);
  EXPECT_EQ(printing(at(140), "--cycles 50% --period 10").status, 1);
  EXPECT_THAT(printing(at(120), "--cycles 0").output, HasSubstr("give --period"));
  EXPECT_EQ(printing(all_writes, "--cycles 0").status, 69);
}

TEST_F(CheckCommand, ACommandThatFailsIsNeitherAgreementNorDifference) {
  EXPECT_EQ(printing(all_writes, "", "; exit 1").status, 69);
  EXPECT_EQ(printing(first_write, "", "; kill -SEGV $$").status, 69);
  const ProcessResult missing = against("./sim");
  EXPECT_EQ(missing.status, 69);
  EXPECT_THAT(missing.errors,
              testing::AllOf(HasSubstr("status 127"), HasSubstr("full paths"), HasSubstr("./sim")));
  EXPECT_EQ(against("sleep 100", "a.asm --timeout 0.2").status, 124);
  EXPECT_EQ(against("yes", "a.asm --timeout 0.2").status, 124);
}

TEST_F(CheckCommand, ACoreThatNeverStopsIsStoppedWithAllThatItStarted) {
  const std::string for_ever = "; sleep 100 & echo $! >" + dir.path("pid") + "; wait";
  EXPECT_THAT(printing(all_writes, "--timeout 2", for_ever).output,
              testing::AllOf(HasSubstr("agrees"), HasSubstr("so it was stopped")));
  const auto gone = [&] {
    std::string state;
    std::getline(std::ifstream("/proc/" + std::to_string(std::stoi(dir.read("pid"))) + "/stat"),
                 state);
    return state.empty() || state.find(") Z ") != std::string::npos;
  };
  EXPECT_TRUE(eventually(gone));
  EXPECT_THAT(printing(first_write, "--timeout 2", for_ever).output,
              HasSubstr("printed nothing more, and was stopped"));

  dir.write("pid", "");
  const Process process = dir.start(check_words("pwd >" + dir.path("folder") + for_ever, "a.asm"));
  ASSERT_TRUE(eventually([&] { return !dir.read("pid").empty(); }));
  kill(process.pid, SIGINT);
  EXPECT_EQ(process.wait().status, 130);
  EXPECT_TRUE(eventually(gone));
  EXPECT_FALSE(std::filesystem::exists(split(dir.read("folder"), '\n').at(0)));
}

TEST_F(CheckCommand, TheFilesHoldTheStudentsOwnWords) {
  dir.write("a.asm", ".data\n.space 4096\n.word 7\n.text\nadd $8, $0, $0\n.ktext 0x4180\neret");
  against("cp code.txt data.txt " + dir.path());
  const Words code = split(dir.read("code.txt"), '\n');
  ASSERT_EQ(code.size(), 0x1180U / 4 + 1);
  EXPECT_EQ(code.front() + code[1] + code.back(),
            "00004020"
            "00000000"
            "42000018");
  EXPECT_EQ(split(dir.read("data.txt"), '\n').at(1024), "00000007");
}

TEST_F(CheckCommand, RefusesWhatWouldCheckNothing) {
  for (const auto& [source, status] :
       std::map<std::string, int>{{"nop", 64},
                                  {"ori $8, $0, 1\nlw $9, 0($8)", 70},
                                  {".text 0x3010\nori $8, $0, 1", 64},
                                  {".kdata\n.word 1\n.text\nori $8, $0, 1", 64}}) {
    dir.write("a.asm", source);
    EXPECT_EQ(against("true").status, status) << source;
  }
  dir.write("a.asm", "l: j l\nori $8, $0, 1");
  EXPECT_EQ(against("yes '@00003004: $ 8 <= 00000001'", "a.asm --max-cycles 100").status, 124);
  for (const auto& [only, message] :
       std::map<std::string, std::string>{{"add,lw", "no value but 0"},
                                          {"ori,li", "'li' is no machine instruction"},
                                          {"ori,syscall", "cannot have syscall"},
                                          {"ori,mfhi", "can use mfhi"},
                                          {"ori,lw --data-memory 0x100000:1K", "Add lui"}}) {
    EXPECT_THAT(against("true", "--random 1 --only " + only).errors, HasSubstr(message));
  }
}

}  // namespace
}  // namespace mipsoc
