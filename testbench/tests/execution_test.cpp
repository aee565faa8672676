// What instructions compute, and how programs end.
#include "testbench/tests/support.h"

namespace mipsoc {
namespace {

using Execution = CommandTest;

TEST_F(Execution, InstructionsComputeWhatMarsComputes) {
  const Outcome outcome = run_file(source_path("testbench/cases/instructions.asm"));
  const Words expected = split(read_file(source_path("testbench/cases/instructions.out")), '\n');
  ASSERT_GT(expected.size(), 100);
  EXPECT_THAT(split(outcome.output, '\n'), testing::ElementsAreArray(expected)) << outcome.errors;
}

TEST_F(Execution, ExceptionsArePrecise) {
  const Outcome outcome = run(R"(
              li $t0, 0x7fffffff
              li $s0, 5
      faults: addi $s0, $t0, 1
              sw $t0, 0($gp)
              lw $s1, 1($gp)
              teqi $s0, 5
              li $v0, 10
              syscall
              .ktext 0x80000180
              li $v0, 34
              mfc0 $a0, $13
              syscall
              mfc0 $a0, $8
              syscall
              lw $a0, 0($gp)
              syscall
              li $v0, 11
              li $a0, '\n'
              syscall
              mfc0 $k0, $14
              addiu $k0, $k0, 4
              mtc0 $k0, $14
              eret)");
  EXPECT_EQ(outcome.output,
            "0x000000300x000000000x00000000\n"
            "0x000000100x100080010x7fffffff\n"
            "0x000000340x100080010x7fffffff\n");
  EXPECT_EQ(outcome.status, 0);
}

TEST_F(Execution, AFaultNamesItsLineCauseAndValues) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"li $t0, 0x7fffffff\nadd $t1, $t0, $t0",
       "arithmetic overflow, in add $t1, $t0, $t0, where $t0 = 0x7fffffff"},
      {"li $t0, 8\nlw $t1, 4($t0)", "bad load: address 0x0000000c is outside memory"},
      {"nop\nsh $t1, 1($gp)", "misaligned store: address 0x10008001 is not a multiple of 2"},
      {"x: la $t0, x\nsw $t1, 0($t0)", "is in the text"},
      {"nop\ndiv $t0, $t1, $t2", "division by zero"},
      {"li $t0, 6\njr $t0", "jump to 0x00000006"},
      {"x: addiu $sp, $sp, -4\nsw $ra, 0($sp)\njal x", "stack has overflowed"},
      {"li $v0, 4\nsyscall", "syscall 4 (print_string): address 0x00000000 is outside memory"},
      {"jal f\nf: jr $zero", "jump to 0x00000000"},
  };
  for (const auto& [source, cause] : cases) {
    const Outcome outcome = run(source, "--quiet");
    EXPECT_EQ(outcome.status, 70) << source;
    EXPECT_THAT(outcome.errors, testing::StartsWith("test.asm:2:")) << source;
    EXPECT_THAT(outcome.errors, HasSubstr(cause));
  }
}

TEST_F(Execution, MessyEndingsAreNormal) {
  EXPECT_EQ(run("nop").stats.at("exit.reason"), "end-of-text");
  EXPECT_EQ(run("j end\nnop\nend:").stats.at("exit.reason"), "end-of-text");
  const std::string spim = "main: move $s0, $ra\njal f\nmove $ra, $s0\njr $ra\nf: jr $ra";
  EXPECT_EQ(run(spim).stats.at("exit.reason"), "main-returned");
  EXPECT_THAT(run(spim).errors, testing::Not(HasSubstr("--start")));
  EXPECT_THAT(run("f: jr $ra\nmain: jal f").errors, HasSubstr("--start main"));
  EXPECT_EQ(run("jal f\nf: li $ra, 0\njr $ra").status, 70);

  const Outcome empty = run("# nothing\n");
  EXPECT_EQ(empty["cycles"], 0);
  EXPECT_EQ(empty.status, 0);
  EXPECT_THAT(empty.errors, HasSubstr("no instruction stands"));
}

TEST_F(Execution, AHandlerMayBranchToUserText) {
  for (const char* flags : {"", "--delay-slot on"}) {
    const Outcome outcome =
        run("break\nback: li $a0, 9\nli $v0, 17\nsyscall\n.ktext 0x80000180\nbeqz $t0, back\nnop",
            flags);
    EXPECT_EQ(outcome.status, 9);
    EXPECT_THAT(outcome.errors, HasSubstr("goes through a stub"));
  }
}

TEST_F(Execution, ArgumentsAndMemoryMapsAreMarss) {
  const std::string show = "li $v0, 34\nmove $a0, $sp\nsyscall\nmove $a0, $gp\nsyscall\n";
  EXPECT_EQ(run(show).output, "0x7fffeffc0x10008000");
  EXPECT_EQ(run(show, "--memory-map CompactDataAtZero").output, "0x00002ffc0x00001800");
  EXPECT_EQ(run(show, "--memory-map compact-text-at-zero").output, "0x00003ffc0x00001800");
  EXPECT_EQ(
      run("li $v0, 1\nsyscall\nlw $a0, 4($a1)\nli $v0, 4\nsyscall\nli $v0, 34\nsyscall\n" + show,
          "-- ab cde")
          .output,
      "2cde0x7ffffff60x7fffeff00x10008000");
}

TEST_F(Execution, HanoiPrintsALegalShortestSolution) {
  const std::string hanoi = source_path("programs/games/hanoi.asm");
  EXPECT_EQ(run_file(hanoi, "", "2\n").output,
            "Step 1: move disk 1 from A to B\nStep 2: move disk 2 from A to C\n"
            "Step 3: move disk 1 from B to C\n");
  EXPECT_EQ(run_file(hanoi, "", "16\n").status, 1);

  std::map<char, std::vector<int>> rods = {
      {'A', {15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1}}};
  const Words moves = split(run_file(hanoi, "", "15\n").output, '\n');
  ASSERT_EQ(moves.size(), 32767);
  for (const std::string& move : moves) {
    const Words words = split(move);
    const int disk = std::stoi(words.at(4));
    std::vector<int>&from = rods[words.at(6)[0]], &to = rods[words.at(8)[0]];
    ASSERT_TRUE(!from.empty() && from.back() == disk && (to.empty() || to.back() > disk)) << move;
    from.pop_back();
    to.push_back(disk);
  }
  EXPECT_EQ(rods['C'].size(), 15);
}

TEST_F(Execution, LifeFollowsConwaysRules) {
  const auto evolve = [&](const std::string& grid, const std::string& generations) {
    dir.write("life-input.txt", grid);
    const Outcome outcome = run_file(source_path("programs/games/life.asm"), "", generations);
    return outcome.status == 0 ? dir.read("life-output.txt") : outcome.output;
  };
  EXPECT_EQ(evolve("0100\n0010\n1110\n0000\n", "4"), "0000\n0010\n0001\n0111\n");
  EXPECT_EQ(evolve("\xef\xbb\xbf"
                   "111\r\n000",
                   "1"),
            "010\n010\n");
  EXPECT_EQ(evolve("10\n01\n", "0"), "10\n01\n");
  EXPECT_THAT(evolve("10\n011\n", "1"), HasSubstr("all of one length"));
  EXPECT_THAT(evolve("1\n", "51"), HasSubstr("from 0 to 50"));

  std::string full, corners;
  for (int row = 0; row < 100; ++row) {
    full += std::string(100, '1') + "\r\n";
    corners += (row % 99 == 0 ? "1" + std::string(98, '0') + "1" : std::string(100, '0')) + "\n";
  }
  EXPECT_EQ(evolve(full, "1"), corners);
}

}  // namespace
}  // namespace mipsoc
