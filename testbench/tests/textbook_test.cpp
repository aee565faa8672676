// Exercises pasted as the books print them.
#include <fmt/core.h>

#include "testbench/tests/assembled.h"
#include "testbench/tests/grade_support.h"

namespace mipsoc {
namespace {

using Textbook = Grade;

const std::string book_machine = "--dialect textbook --preset appendix-c --result-port own ";

const std::string plain_loop =
    "Loop: L.D F0,0(R1) ;F0 is an element\n      ADD.D F4,F0,F2\n      S.D F4,0(R1)\n"
    "      DADDUI R1,R1,#-8\n      BNE R1,R2,Loop\n";

std::vector<uint32_t> words_of(const std::string& source, Dialect dialect) {
  return assembled(source, {.dialect = dialect}).image.text.at(0).words;
}

std::string messages_of(const std::string& source) {
  return assemble({SourceFile("a.s", source)}, {.dialect = Dialect::textbook}).messages();
}

TEST_F(Textbook, TheLoopsTakeTheBooksCycles) {
  std::string unrolled = "Loop:\n", loads, adds;
  for (int n = 0; n < 4; ++n) {
    const std::string load = fmt::format("L.D F{},{}(R1)\n", 6 + 4 * n, -8 * n);
    const std::string add = fmt::format("ADD.D F{},F{},F2\n", 8 + 4 * n, 6 + 4 * n);
    unrolled += load + add + fmt::format("S.D F{},{}(R1)\n", 8 + 4 * n, -8 * n);
    loads += load;
    adds += add;
  }
  unrolled += "DADDUI R1,R1,#-32\nBNE R1,R2,Loop\nNOP";
  const std::string scheduled = "Loop:\n" + loads + adds +
                                "S.D F8,0(R1)\nS.D F12,-8(R1)\nDADDUI R1,R1,#-32\nS.D F16,16(R1)\n"
                                "BNE R1,R2,Loop\nS.D F20,8(R1)";
  const std::string flags = book_machine + "--delay-slot on --reg R1=";
  EXPECT_EQ(run(plain_loop + "NOP", flags + "800")["cycles"], 100 * 10 + 4);
  EXPECT_EQ(run(unrolled, flags + "3200")["cycles"], 100 * 28 + 4);
  EXPECT_EQ(run(scheduled, flags + "3200")["cycles"], 100 * 14 + 4);
}

TEST_F(Textbook, EachLineIsOneInstruction) {
  const std::vector<std::pair<std::string, std::string>> lines = {
      {"LD F6,32(R2)", "ldc1 $f6, 32($2)"},
      {"LD R1,0(R2)", "lw $1, 0($2)"},
      {"SD R1,0,(R2)", "sw $1, 0($2)"},
      {"sd -8(r1),f4", "sdc1 $f4, -8($1)"},
      {"SW (R1),R2", "sw $2, 0($1)"},
      {"MULTD F0,F2,F4", "mul.d $f0, $f2, $f4"},
      {"SUBI R1,R1,#8", "addi $1, $1, -8"},
      {"SUBI R1 R1 #8 ; no commas", "addi $1, $1, -8"},
      {"DSUB R4,R3,R2", "subu $4, $3, $2"},
      {"DADDUI R1,R1,#\u22128", "addiu $1, $1, -8"},
      {"DADDUI\u00a0R1,\u00a0R1,\u00a0#\u2013 8", "addiu $1, $1, -8"},
      {"DADDUI\xa0R1,R1,#\x96"
       "8",
       "addiu $1, $1, -8"},
      {"ADD R1,R1,#010 // ten", "addi $1, $1, 10"},
      {"lw $t0, 4($t1) #4 bytes on", "lw $t0, 4($t1)"},
      {"add $t0, $t1, $t2 # 2nd", "add $t0, $t1, $t2"},
      {"3. MULT R4,R4,R4\n   stall", "mul $4, $4, $4"},
      {"loop BNEZ R1,LOOP", "x: bne $1, $0, x"},
      {"Loop: BNE R1, #0, loop", "x: bne $1, $0, x"},
      {"fld f0,0(x1)", "ldc1 $f0, 0($1)"},
      {"L.D F2,45(R3)", "ldc1 $f2, 40($3)"},
      {"L.D F2,X(Ry)", "ldc1 $f2, 1024($27)"},
      {"BEQZ R1,elsewhere", "beq $1, $0, x\nx:"},
      {"ADD.D F1,F3,F30", "add.d $f28, $f26, $f30"}};
  for (const auto& [pasted, mars] : lines)
    EXPECT_EQ(words_of(pasted, Dialect::textbook), words_of(mars, Dialect::mars)) << pasted;
}

TEST_F(Textbook, ALeadingZeroIsPaddingAfterASignToo) {
  EXPECT_EQ(words_of("DADDUI R1,R1,#-016\nLW R2,+020(R1)\nADDI R3,R0,- 00", Dialect::textbook),
            words_of("addiu $1, $1, -16\nlw $2, 20($1)\naddi $3, $0, 0", Dialect::mars));
}

TEST_F(Textbook, ItSaysWhatItMadeOfTheLines) {
  EXPECT_THAT(messages_of(plain_loop), HasSubstr("timed as their 32-bit counterparts"));
  EXPECT_EQ(messages_of("LD F0,0(R1)\nSUBI R1,R1,#8"), "");
  EXPECT_THAT(messages_of("L.D F2,45(R3)"), HasSubstr("45 is not a multiple of 8, so 40 is used"));
  EXPECT_THAT(messages_of("LW R1,0(Rx)"), HasSubstr("'Rx' is R27"));
  EXPECT_THAT(messages_of("J out"), HasSubstr("going there ends the snippet"));
}

TEST_F(Textbook, WhatWouldRunWronglyIsRefused) {
  std::string many_doubles;
  for (int n = 0; n < 17; ++n) many_doubles += fmt::format("L.D F{},0(R1)\n", n);
  const std::vector<std::pair<std::string, std::string>> cases = {
      {".data\nb: .word 10,11\n.text\ndaddi r2,r0,b\nld r1,0(r2)\nhalt", "a snippet has no data"},
      {"DSLL R1,R1,#40", "40 is out of range"},
      {"DADDUI R1,R1,#70000", "out of range"},
      {"x: BLT R1,R2,x", "no single instruction"},
      {"Loop: BNE R1,R2,L00P", "did you mean 'Loop'"},
      {"HALT\nNOP", "no place inside"},
      {"NOP\n...\nNOP", "lines are left out"},
      {"ADDI R1,R1,N", "takes a constant"},
      {many_doubles, "over 16"}};
  for (const auto& [source, why] : cases) {
    const Outcome outcome = run(source, "--dialect textbook");
    EXPECT_EQ(outcome.status, 65) << source;
    EXPECT_THAT(outcome.errors, HasSubstr(why));
  }
}

TEST_F(Textbook, ADiagramShowsTheLinesAsTheyWerePasted) {
  dir.write("a.s", plain_loop);
  const std::string chart = mipsoc("diagram a.s --reg R1=8 " + book_machine).output;
  for (const char* text : {"L.D F0,0(R1)", "DADDUI R1,R1,#-8", "BNE R1,R2,Loop"})
    EXPECT_THAT(chart, HasSubstr(text));
  EXPECT_THAT(chart, Not(HasSubstr("$")));
  EXPECT_THAT(mipsoc("run a.s").errors, HasSubstr("--dialect textbook"));
  EXPECT_THAT(run("lw $t0, missing").errors, Not(HasSubstr("--dialect")));
}

TEST_F(Textbook, NoOutputReplacesASnippet) {
  dir.write("exercise.txt", plain_loop);
  EXPECT_THAT(run("nop", "--kanata exercise.txt").errors, HasSubstr("it holds a program"));
}

TEST_F(Textbook, LowMemoryKeepsDoublesThatRegistersWereGiven) {
  const std::string source = "ADD.D F5,F1,F2\nS.D F5,8(R1)\nLW R3,8(R1)\nLW R4,12(R1)";
  EXPECT_EQ(feedback("dialect = textbook\nreg = R1=16\nreg = F1=0.1\nreg = F2=2\n"
                     "expect-reg = R3=0xcccccccd\nexpect-reg = R4=0x4000cccc",
                     source),
            "");
  dir.write("book.ini", "reg = R1=80\ndialect = textbook");
  EXPECT_EQ(run(plain_loop, "--config book.ini")["dcache.misses"], 6);
}

}  // namespace
}  // namespace mipsoc
