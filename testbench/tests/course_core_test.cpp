// What a course's own core needs of a run: its memories, hex images, no overflow trap, and
// --writes.
#include "cosim/random_program.h"
#include "testbench/tests/support.h"

namespace mipsoc {
namespace {

class CourseCore : public CommandTest {
 protected:
  static std::string style(const std::string& name) {
    return " --config " + source_path("programs/cores/" + name + ".ini") + " ";
  }

  std::string writes(const std::string& source, const std::string& flags) const {
    const Outcome outcome = run(source, flags + " --writes w.txt");
    EXPECT_FALSE(outcome.stats.empty()) << outcome.errors;
    return dir.read("w.txt");
  }

  static Words without_cycles(const std::string& text) {
    Words lines = split(text, '\n');
    for (std::string& line : lines) line.erase(0, line.find('@'));
    return lines;
  }
};

TEST_F(CourseCore, WritesAreBeihangsLines) {
  for (const std::string& core : cores()) {
    EXPECT_EQ(writes("ori $8, $0, 42\n sw $8, 4($0)\n sb $8, 6($0)\n add $0, $8, $8\n mthi $8\n"
                     "movz $9, $8, $8\n lw $10, 4($0)\n add $31, $28, $29",
                     style("beihang") + "--core " + core),
              "5@00003000: $ 8 <= 0000002a\n"
              "5@00003004: *00000004 <= 0000002a\n"
              "6@00003008: *00000004 <= 002a002a\n"
              "11@00003018: $10 <= 002a002a\n"
              "12@0000301c: $31 <= 00000000\n");
  }
}

TEST_F(CourseCore, AStoreShowsTheBytesThatASyscallWrote) {
  for (const std::string& core : cores()) {
    run(".data\nb: .space 8\n.text\n la $a0, b\n li $a1, 5\n li $v0, 8\n syscall\n sb $0, 1($a0)\n "
        "sdc1 $f0, 8($a0)",
        "--writes w.txt --core " + core, "abcd\n");
    EXPECT_THAT(without_cycles(dir.read("w.txt")),
                testing::IsSupersetOf({"@00400014: *10010000 <= 64630061",
                                       "@00400018: *10010008 <= 00000000",
                                       "@00400018: *1001000c <= 00000000"}));
  }
}

TEST_F(CourseCore, WritesAreInProgramOrderOnEveryMachine) {
  for (uint64_t seed = 1; seed <= 3; ++seed) {
    const std::string source = random_program(seed);
    const Words plain = without_cycles(writes(source, "--seed 1 --preset textbook"));
    EXPECT_GT(plain.size(), 50U);
    for (const std::string& core : cores()) {
      for (const char* machine :
           {"--dcache 64:1:8", "--preset appendix-c", "--units overlapped --result-port own"})
        EXPECT_EQ(without_cycles(writes(source, "--seed 1 --core " + core + " " + machine)), plain)
            << seed << core << machine;
    }
  }
}

TEST_F(CourseCore, AFullLogEndsWithAWholeLineAndSaysSo) {
  const Outcome outcome =
      run("l: addiu $8, $8, 1\n j l", "--max-cycles 200000 --trace-limit 1 --writes w.txt");
  EXPECT_THAT(outcome.errors, HasSubstr("w.txt is full at 1 MB"));
  EXPECT_NEAR(static_cast<double>(dir.read("w.txt").size()), 999'980, 20);
  EXPECT_EQ(dir.read("w.txt").back(), '\n');
}

TEST_F(CourseCore, TextAndDataCanBothBeAtZero) {
  const std::string source =
      "first: lw $8, b\n second: sw $8, a\n lw $9, a\n beq $9, $0, second\n"
      ".data\n a: .word 7\n .align 3\n b: .word 9";
  for (const std::string& core : cores()) {
    for (const char* caches : {"", " --icache 64:1:8 --dcache 64:1:8"}) {
      EXPECT_THAT(
          without_cycles(writes(source, style("harris") + "--core " + core + caches)),
          testing::ElementsAre("@00000000: $ 8 <= 00000009", "@00000004: *00000000 <= 00000009",
                               "@00000008: $ 9 <= 00000009"));
    }
  }
  EXPECT_EQ(mipsoc(checked_run() + " test.asm" + style("harris")).status, 0);
  EXPECT_EQ(mipsoc("asm test.asm --dump .text HexText -" + style("harris")).output,
            "8c080008\nac080000\n8c090000\n1120fffd\n");
  EXPECT_THAT(mipsoc("asm test.asm --dump .data HexText -" + style("harris")).output,
              testing::StartsWith("00000007\n00000000\n00000009\n"));
  EXPECT_THAT(mipsoc("run test.asm --start a" + style("harris")).errors,
              HasSubstr("no instruction stands at label 'a'"));
  EXPECT_THAT(mipsoc("run test.asm --l2 1K:1:16" + style("harris")).errors,
              HasSubstr("one l2 cannot hold both"));
}

TEST_F(CourseCore, HighMemoriesGetWholeAddressesAndTheirHandler) {
  const std::string source =
      ".data\n .byte 1\n w: .word 5\n.text\n lw $8, w\n teq $0, $0\n"
      ".ktext 0xbfc00380\n ori $9, $0, 1";
  for (const std::string& core : cores()) {
    EXPECT_THAT(without_cycles(writes(source, style("loongson") + "--core " + core)),
                testing::ElementsAre("@bfc00000: $ 1 <= 80000000", "@bfc00004: $ 8 <= 00000005",
                                     "@bfc00380: $ 9 <= 00000001"));
  }
}

TEST_F(CourseCore, OverflowCanWrap) {
  const std::string source = "lui $8, 0x8000\n add $9, $8, $8\n addi $10, $8, -1\n sub $11, $0, $8";
  EXPECT_EQ(run(source).status, 70);
  for (const std::string& core : cores()) {
    EXPECT_THAT(without_cycles(writes(source, "--overflow wrap --core " + core)),
                testing::ElementsAre(testing::_, "@00400004: $ 9 <= 00000000",
                                     "@00400008: $10 <= 7fffffff", "@0040000c: $11 <= 80000000"));
  }
  EXPECT_THAT(mipsoc("diagram test.asm --overflow wrap").output, HasSubstr("add $9, $8, $8"));
}

TEST_F(CourseCore, ARecordingAndTheFiguresKeepTheSettings) {
  const Outcome first =
      run("lui $8, 0x8000\n add $9, $8, $8\n sw $8, 0($0)", style("harris") + "--record a.keys");
  EXPECT_EQ(first.stats.at("config.data-memory"), "0x0:256");
  EXPECT_EQ(first.stats.at("config.overflow"), "wrap");
  EXPECT_EQ(run_file("test.asm", "--keys a.keys").stats, first.stats);
}

TEST_F(CourseCore, BadMemoriesAreRefused) {
  for (const auto& [flags, message] : std::map<std::string, std::string>{
           {"--data-memory 0x1000", "an address and a size"},
           {"--data-memory 4:1K", "multiples of 8"},
           {"--instruction-memory 0:65M", "to 64M"},
           {"--instruction-memory 0xfffff000:8K", "ends at or before"},
           {"--exception-handler 0x1002", "multiple of 4"},
           {"--data-memory 0:64K --memory-map compact-data-at-zero", "covers the devices"}}) {
    const Outcome outcome = run("nop", flags);
    EXPECT_EQ(outcome.status, 64) << flags;
    EXPECT_THAT(outcome.errors, HasSubstr(message));
  }
}

TEST_F(CourseCore, AHexImageRunsAsItsSourceDoes) {
  const std::string expected = writes(
      ".data\n .word 0, 6\n.text\n lw $8, 4($0)\n nop\n nop\n add $9, $8, $8", style("beihang"));
  dir.write("data.txt", "@1 00000006\n");
  for (const char* image :
       {"8c080004\n00000000\n00000000\n01084820\n",
        "\xef\xbb\xbf// a comment\r\n8C08_0004 0x00000000 /* a\r\n b */\r\n\r\n 00000000 # "
        "\xe9\r\n01084820",
        "@0\n8c080004\n00000000//\n00000000\n@3\n01084820\n", "v2.0 raw\n8c080004 2*0 1084820\n"}) {
    dir.write("code.txt", image);
    EXPECT_EQ(mipsoc("run code.txt data.txt --writes -" + style("beihang")).output, expected)
        << image;
  }
}

TEST_F(CourseCore, ABadImageNamesItsLine) {
  std::string too_long;
  for (int n = 0; n < 65; ++n) too_long += "00000000\n";
  for (const auto& [image, message] : std::map<std::string, std::string>{
           {"00000000\n3408002\n", "code.txt:2:1: error: a word has 8 hex digits, and this has 7"},
           {"00000000\n\n xxxxxxxx\n", "code.txt:3:2: error: 'xxxxxxxx' is not a word in hex"},
           {std::string(32, '0'), "not BinaryText"},
           {"00000000 @0 00000000", "goes back"},
           {too_long,
            "code.txt:65:1: error: the memory at 0x00000000 has room for only 64 words"}}) {
    dir.write("code.txt", image);
    const ProcessResult result = mipsoc("run code.txt" + style("harris"));
    EXPECT_EQ(result.status, 65);
    EXPECT_THAT(result.errors, HasSubstr(message));
  }
}

TEST_F(CourseCore, AListingThatStartsWithAnAddressIsNoImage) {
  dir.write("a.txt", "00400000 add $t0, $t1, $t2\n");
  EXPECT_THAT(mipsoc("asm a.txt").errors, Not(HasSubstr("hex")));
}

TEST_F(CourseCore, OnlyADumpReplacesAnImage) {
  dir.write("test.asm", "nop");
  dir.write("code.txt", "3408002a\n");
  EXPECT_THAT(mipsoc("run --writes code.txt test.asm").errors, HasSubstr("it holds a hex image"));
  EXPECT_EQ(dir.read("code.txt"), "3408002a\n");
  EXPECT_EQ(mipsoc("asm test.asm --dump .text HexText code.txt").status, 0);
  EXPECT_EQ(dir.read("code.txt"), "00000000\n");
  dir.write("test.asm", "ori $8, $0, 1");
  EXPECT_EQ(mipsoc("mars a dump .text HexText code.txt test.asm").status, 0);
  EXPECT_EQ(dir.read("code.txt"), "34080001\n");
}

}  // namespace
}  // namespace mipsoc
