// What Release 2 adds to the timing rules and the assembler.
#include <fmt/core.h>

#include "testbench/tests/support.h"

namespace mipsoc {
namespace {

class Release2 : public CommandTest {};

const std::string release2 = "--dialect mips32r2 --preset textbook ";
const std::string print_t0 = "\nmove $a0, $t0\nli $v0, 1\nsyscall\n";

TEST_F(Release2, AnUntakenBranchLikelyCostsAWrongGuessAndLosesItsSlot) {
  for (const std::string& core : cores()) {
    for (uint64_t bubbles = 1; const char* stage : {"id", "ex", "mem"}) {
      const std::string flags =
          fmt::format("{}--delay-slot on --core {} --branch-stage {}", release2, core, stage);
      const Outcome untaken = run("bnel $zero, $zero, end\nli $t0, 1\nend: nop" + print_t0, flags);
      EXPECT_EQ(untaken.output, "0");
      EXPECT_EQ(untaken["stalls.control"], bubbles) << flags;
      EXPECT_EQ(untaken["branches.mispredicted"], 1);

      const Outcome taken =
          run("beql $zero, $zero, end\nli $t0, 1\nli $t0, 2\nend: nop" + print_t0, flags);
      EXPECT_EQ(taken.output, "1");
      EXPECT_EQ(taken["stalls.control"], bubbles++ - 1) << flags;
    }
  }
  EXPECT_EQ(run("bnel $zero, $zero, end\nli $t0, 1\nend:" + print_t0, release2).output, "1");
}

TEST_F(Release2, OnlyWritingFcsrDrainsThePipeline) {
  EXPECT_EQ(run("cfc1 $t0, $31\nnop", release2)["cycles"], 6);
  EXPECT_EQ(run("ctc1 $t0, $31\nnop", release2)["stalls.trap"], 4);
}

TEST_F(Release2, MarsKeepsItsOwnHabits) {
  const std::string source =
      ".data\nx: .float 2.75\n.text\nl.s $f0, x\ncvt.w.s $f0, $f0\nmfc1 $t0, $f0\n"
      "bltzal $zero, end\nend: sltu $t1, $zero, $ra\nsll $t1, $t1, 4\nor $t0, $t0, $t1" +
      print_t0;
  EXPECT_EQ(run(source).output, "2");
  EXPECT_EQ(run(source, release2).output, "19");
  EXPECT_THAT(run("ext $t0, $t1, 2, 3", "--dialect mars").errors, HasSubstr("--dialect mips32r2"));
  EXPECT_THAT(run("ins $t0, $t1, 30, 3", release2).errors, HasSubstr("past bit 31"));
}

TEST_F(Release2, TheWordsAreGnuAssemblers) {
  const std::string source =
      "ext $8, $9, 3, 7\nins $8, $9, 3, 7\nrotr $8, $9, 5\nrotrv $8, $9, $10\nwsbh $8, $9\n"
      "rdhwr $3, $29\ncfc1 $8, $31\nctc1 $8, $31\nmthc1 $8, $f4\nldxc1 $f2, $8($9)\n"
      "swxc1 $f3, $8($9)\nnmsub.d $f0, $f2, $f4, $f6\npref 4, 8($9)\nprefx 1, $8($9)\n"
      ".set noreorder\nx: c.ult.d $f0, $f2\nc.olt.s $fcc3, $f0, $f2\nbc1tl x\nbc1f $fcc3, x\n"
      "beqzl $8, x\nbal x\nrotr $8, $9, $10\nsynci ($8)\npref 1, ($8)\nssnop\nehb\n"
      "jr.hb $31\njalr.hb $25\njalr.hb $8, $9\n";
  dir.write("a.s", source);
  dir.run(split("mipsel-linux-gnu-as -mips32r2 -mfp32 a.s -o a.o"));
  dir.run(split("mipsel-linux-gnu-objcopy -O binary -j .text a.o gnu.bin"));
  ASSERT_EQ(mipsoc("asm a.s --dialect mips32r2 --dump .text Binary ours.bin").status, 0);
  EXPECT_EQ(dir.read("ours.bin"), dir.read("gnu.bin").substr(0, size_t{28} * 4));
}

}  // namespace
}  // namespace mipsoc
