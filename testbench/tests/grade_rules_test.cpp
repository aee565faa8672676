// A spec's rules for how a program is written: the calling convention, `forbid` and `allow`.
#include "testbench/tests/grade_support.h"

namespace mipsoc {
namespace {

using testing::AllOf;

class GradeConvention : public Grade {
 protected:
  // `f` is called with 5, and must return 120.
  std::string breach(const std::string& function, const std::string& keys = "",
                     const std::string& level = "yes") {
    dir.write("course/h.asm",
              "li $s0, 7\nli $a0, 5\njal f\nnop\ndone: move $a1, $v0\nli $v0, 10\nsyscall");
    return feedback(
        "harness = h.asm\nexpect-reg = a1=120\ncalling-convention = " + level + "\n" + keys,
        ".globl f\n" + function);
  }
};

const std::string recursive_factorial = R"(f: addiu $sp, $sp, -8
sw $ra, 4($sp)
sw $s0, 0($sp)
move $s0, $a0
li $v0, 1
beqz $a0, out
nop
addiu $a0, $a0, -1
jal f
nop
mul $v0, $v0, $s0
out: lw $s0, 0($sp)
lw $ra, 4($sp)
addiu $sp, $sp, 8
jr $ra
nop
)";

std::string with(std::string text, const std::string& old, const std::string& replacement) {
  return text.replace(text.find(old), old.size(), replacement);
}

TEST_F(GradeConvention, NamesTheRegisterTheFunctionAndTheLine) {
  EXPECT_EQ(
      breach("f: li $s0, 120\naddiu $sp, $sp, -8\nmove $v0, $s0\njr $ra"),
      "the function 'f' breaks the calling convention, and returns at class/a.asm:5\n"
      "  $s0 was 7 (0x7) at the call, but is 120 (0x78); it was last changed at class/a.asm:2\n"
      "  $sp is 8 bytes lower than at the call; it was last changed at class/a.asm:3");
  EXPECT_EQ(breach("f: li $s0, 120\nmove $v0, $s0\njr $ra", "", "no"), "");
}

TEST_F(GradeConvention, FindsEachKindOfBreach) {
  for (const auto& [function, said] : std::vector<std::pair<std::string, std::string>>{
           {"f: li $s3, 2\nx: subi $s3, $s3, 1\nbnez $s3, x\nli $v0, 120\njr $ra",
            "$s3 is changed at class/a.asm:3, and was not saved"},
           {"f: move $t9, $ra\njal g\nli $v0, 120\njr $t9\ng: li $fp, 1\njr $ra", "function 'g'"},
           {"f: li $s1, 1\nli $v0, 120\nmove $t0, $ra\njr $t0", "$s1 was 0"},
           {"f: li $v0, 120\nj g\ng: mtc1 $v0, $f20\njr $ra", "$f20 was 0"},
           {"f: jal g\njr $ra\ng: li $v0, 120\njr $ra",
            "$ra is not what it was at the call; it was last changed at class/a.asm:2"},
           {"f: lw $ra, ($gp)\naddiu $ra, $ra, 7\njr $ra", "cannot return at class/a.asm:4"},
           {with(recursive_factorial, "$sp, 8", "$sp, 16"), "$sp is 8 bytes higher"},
           {with(recursive_factorial, "lw $s0, 0", "lw $s0, 4"), "last changed at class/a.asm:13"},
           {".macro set(%r)\nli %r, 1\n.end_macro\nf: set($s2)\nli $v0, 120\njr $ra",
            "last changed at class/a.asm:5"},
           {"f: li $t0, 200000\nx: subi $t0, $t0, 1\nbnez $t0, x\nli $v0, 120\nli $s7, 1\njr $ra",
            "$s7 was 0"}})
    EXPECT_THAT(breach(function), HasSubstr(said)) << function;
}

TEST_F(GradeConvention, AccusesNoCorrectProgram) {
  // NOLINTBEGIN(bugprone-suspicious-missing-comma): some take two lines
  for (const std::string& function : Words{
           recursive_factorial,
           "f: li $v0, 1\nj g\ng: beqz $a0, x\nmul $v0, $v0, $a0\nsubi $a0, $a0, 1\nj g\nx: jr $ra",
           "f: li $s0, 1\nsubi $sp, $sp, 8\nli $a1, 120\nli $v0, 10\nsyscall",
           "f: addiu $s0, $s0, 113\nmove $v0, $s0\nsubi $s0, $s0, 113\njr $ra",
           "f: move $t0, $s0\nmove $t1, $ra\njal x\nx: li $s0, 120\njal y\nnop\ny: move $v0, $s0\n"
           "move $s0, $t0\njr $t1",
           "f: move $t8, $ra\nla $t9, g\njalr $t7, $t9\njr $t8\ng: li $v0, 120\njr $t7",
           "f: move $t8, $ra\nbltzal $zero, f\nla $ra, x\nj g\nx: jr $t8\ng: li $v0, 120\njr $ra",
           // A jump table that leads to just after the recursive call.
           "f: subi $sp, $sp, 4\nsw $ra, ($sp)\nla $t0, x\nbnez $a0, y\njr $t0\ny: subi $a0, $a0, "
           "1\n"
           "jal f\nx: lw $ra, ($sp)\naddiu $sp, $sp, 4\nli $v0, 120\njr $ra",
           // The deepest call goes on where its caller would.
           "f: beqz $a0, x\nsubi $sp, $sp, 4\nsw $ra, ($sp)\nsubi $a0, $a0, 1\njal f\n"
           "x: lw $ra, ($sp)\naddiu $sp, $sp, 4\nli $v0, 120\njr $ra",
           "f: teq $0, $0\nli $v0, 120\njr $ra\n.ktext 0x80000180\nmove $k1, $s0\nmfc0 $s0, $14\n"
           "addiu $s0, $s0, 4\nmtc0 $s0, $14\nmove $s0, $k1\neret"})
    EXPECT_EQ(breach(function), "") << function;
  // NOLINTEND(bugprone-suspicious-missing-comma)
}

TEST_F(GradeConvention, ADelaySlotBelongsToWhoeverJumps) {
  const std::string function =
      "f: addiu $sp, $sp, -8\nsw $ra, 4($sp)\nsw $s0, ($sp)\njal g\nli $s0, 120\nlw $s0, ($sp)\n"
      "lw $ra, 4($sp)\njr $ra\naddiu $sp, $sp, 8\ng: jr $ra\nmove $v0, $s0";
  EXPECT_EQ(breach(function, "delay-slot = on"), "");
  EXPECT_THAT(breach("f: li $v0, 120\njr $ra\nli $s0, 1", "delay-slot = on"),
              HasSubstr("$s0 was 7"));
}

TEST_F(GradeConvention, IsTheSameOnEveryMachine) {
  // The multiplications end after the call and the return behind them, if units overlap.
  const std::string slow =
      "f: move $t0, $s0\nmove $t1, $ra\nli $t2, 1\nmul $s0, $a0, $a0\njal g\nnop\nli $v0, 120\n"
      "mul $s0, $t0, $t2\njr $t1\nnop\ng: jr $ra\nnop";
  Words machines = {"preset = appendix-c", "delay-slot = on", "forwarding = off"};
  for (const std::string& core : cores()) machines.push_back("core = " + core);
  for (const std::string& machine : machines) {
    EXPECT_EQ(breach(slow, machine), "") << machine;
    EXPECT_EQ(breach(recursive_factorial, machine, "strict"), "") << machine;
    EXPECT_THAT(breach(with(slow, "$t0, $t2", "$t0, $t0"), machine), HasSubstr("but is 49"))
        << machine;
  }
}

TEST_F(GradeConvention, StrictHoldsTheCallerToItToo) {
  const std::string function =
      "f: subi $sp, $sp, 8\nsw $ra, ($sp)\nli $t0, 120\njal g\nsw $t1, 4($sp)\nmove $v0, $t0\n"
      "lw $ra, ($sp)\naddiu $sp, $sp, 8\njr $ra\ng: jr $ra";
  EXPECT_EQ(breach(function), "");
  EXPECT_THAT(
      breach(function, "", "strict"),
      AllOf(HasSubstr("class/a.asm:7"), HasSubstr("reads $t0 after a call of the function 'g'")));
}

TEST_F(GradeConvention, TheHarnessAndMainAreFree) {
  dir.write("course/sloppy.asm",
            ".globl help\njal f\nli $v0, 10\nsyscall\nhelp: li $s5, 1\njr $ra");
  EXPECT_EQ(feedback("harness = sloppy.asm\ncalling-convention = yes\nexpect-exit = 0",
                     ".globl f\nf: move $t0, $ra\njal help\njr $t0"),
            "");
  EXPECT_EQ(feedback("calling-convention = yes\nexpect-exit = 0", "main: li $s0, 1\njr $ra"), "");
}

TEST_F(GradeConvention, AFunctionNeedsNoHarness) {
  const std::string test = "start = f\nreg = a0=5\nexpect-reg = v0=120\ncalling-convention = yes\n";
  const std::string program = "main: j main\n" + recursive_factorial;
  for (const std::string slot : {"delay-slot = on", "delay-slot = off"}) {
    EXPECT_EQ(feedback(test + slot, program), "");
    EXPECT_THAT(feedback(test + slot, "main: j main\nf: li $v0, 120\nli $s0, 1\njr $ra"),
                HasSubstr("the function 'f' breaks"));
  }
  EXPECT_EQ(feedback("start = f\nmemory = 0x10000000: \"a#c\\n\"\nmemory = 0x10000008: 3 -4\n"
                     "reg = a0=0x10000000\nexpect-reg = v0=0x0a632361\nexpect-reg = v1=-4\n"
                     "expect-memory = 0x10000004: 0 3",
                     "f: lw $v0, ($a0)\nlw $v1, 12($a0)\njr $ra"),
            "");
}

class GradeInstructions : public Grade {
 protected:
  std::string refusal(const std::string& keys, const std::string& source) {
    return feedback("expect-exit = 0\n" + keys, "li $t1, 1\n" + source);
  }
};

TEST_F(GradeInstructions, ForbidSeesThroughEverySpelling) {
  for (const auto& [source, said] : std::vector<std::pair<std::string, std::string>>{
           {"MUL $t0, $t1, $t1", "class/a.asm:2: mul is not allowed"},
           {"j end\nmul $t0, $t1, 5\nend: nop", "class/a.asm:3: mul is not allowed"},
           {"rem $t0, $t1, $t1", "class/a.asm:2: rem uses div, which is not allowed"},
           {".eqv TIMES mul\nTIMES $t0, $t1, $t1", "a.asm:3: mul is"},
           {".macro do(%op)\n%op $t0, $t1, $t1\n.end_macro\ndo(mul)", "mul is not allowed"},
           {"li $t2, 1\n.ktext 0x80000180\ndiv $t1, $t1", "a.asm:4: div is"}})
    EXPECT_THAT(refusal("forbid = mul, div", source), HasSubstr(said));
  EXPECT_EQ(refusal("forbid = mul, div", "# mul\nmultu $t1, $t1\n.data\n.asciiz \"div\""), "");
  EXPECT_THAT(refusal("forbid = rem", ".eqv R rem\nR $t0, $t1, $t1"), HasSubstr("rem is not"));
  EXPECT_THAT(refusal("forbid = multiplication", "mulou $t0, $t1, $t1"), HasSubstr("uses multu"));
  EXPECT_THAT(refusal("forbid = division", "remu $t0, $t1, 3"), HasSubstr("uses divu"));
  EXPECT_THAT(refusal("forbid = floating-point", "l.s $f0, ($gp)"), HasSubstr("uses lwc1"));
  EXPECT_THAT(refusal("forbid = pseudo", ""), HasSubstr("this li is a pseudo-instruction"));
  EXPECT_EQ(feedback("forbid = pseudo\nexpect-exit = 0", "lw $t0, 4($gp)\nsll $0, $0, 0\nnop"), "");
}

TEST_F(GradeInstructions, AWordIsJudgedWhenItIsRun) {
  const std::string keys = "dialect = spim\nforbid = mul";
  EXPECT_THAT(refusal(keys, ".word 0x71294002"), HasSubstr("a.asm:2: the word 0x71294002 was run"));
  EXPECT_EQ(refusal(keys, "j end\n.word 0x71294002\nend: nop"), "");
  EXPECT_THAT(refusal(keys,
                      "la $t2, w\nli $t0, 0x71294002\nsw $t0, x\nnop\nnop\nnop\nnop\nx: nop\n"
                      "li $v0, 10\nsyscall\nw: .word 0"),
              HasSubstr("is mul, which is not allowed"));
}

TEST_F(GradeInstructions, AllowTakesWhatIsListedAndWhatBecomesIt) {
  const std::string keys = "allow = addiu, addu\nallow = blt";
  EXPECT_EQ(refusal(keys, "move $t0, $t1\nblt $t0, $t1, x\nx: addu $t0, $t0, $t0"), "");
  EXPECT_THAT(refusal(keys, "slt $t0, $t1, $t1"), HasSubstr("a.asm:2: slt is not allowed"));
  EXPECT_THAT(refusal(keys, "li $t0, 0x12345"), HasSubstr("li uses lui"));
  EXPECT_THAT(refusal(keys + "\nforbid = slt", "x: blt $t1, $t1, x"), HasSubstr("blt uses slt"));
}

TEST_F(GradeInstructions, TheCoursesOwnFilesAreFree) {
  dir.write("course/more.asm", "mul $t0, $t0, $t0");
  dir.write("course/h.asm", "mul $t0, $t0, $t0\n.include \"more.asm\"");
  dir.write("course/given.asm", ".macro square(%r)\nmul %r, %r, %r\n.end_macro");
  dir.write("course/spec.ini",
            "[assignment]\nprovide = given.asm\n[test t]\nharness = h.asm\nforbid = "
            "mul\nexpect-exit = 0");
  dir.write("good/main.asm", ".include \"given.asm\"\nsquare($t0)");
  dir.write("bad/main.asm", ".include \"more.asm\"");
  dir.write("bad/more.asm", "nop\nmul $t0, $t0, $t0");
  const Flat marks = grade("course/spec.ini", {"good", "bad"});
  EXPECT_EQ(marks.at("submissions.0.score"), "1.0");
  EXPECT_EQ(marks.at("submissions.1.tests.0.feedback"), "bad/more.asm:2: mul is not allowed");
}

TEST_F(GradeInstructions, AMisspeltNameIsTheSpecsFault) {
  dir.write("spec.ini", "[test t]\nexpect-exit = 0\nforbid = mul, dvi");
  dir.write("a.asm", "nop");
  const ProcessResult result = mipsoc("grade spec.ini a.asm");
  EXPECT_EQ(result.status, 64);
  EXPECT_THAT(result.errors, AllOf(HasSubstr("spec.ini:3"), HasSubstr("'dvi' is no instruction")));
}

}  // namespace
}  // namespace mipsoc
