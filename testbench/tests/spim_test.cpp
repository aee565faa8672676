// Programs written for SPIM and mipsy.
#include <fmt/core.h>

#include "assembler/forms.h"
#include "testbench/tests/assembled.h"
#include "testbench/tests/grade_support.h"

namespace mipsoc {
namespace {

class Spim : public Grade {
 protected:
  std::string output_of(const std::string& source, const std::string& input = "") const {
    const Outcome outcome = run(source, "--dialect spim --quiet", input);
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    return outcome.output;
  }
};

const std::string print_int = "\nli $v0, 1\nsyscall\n", print_string = "\nli $v0, 4\nsyscall\n";

Image image_of(const std::string& source, Dialect dialect) {
  return assembled(source, {.dialect = dialect}).image;
}

TEST_F(Spim, ALineIsWhatMarsWouldWriteAtLength) {
  const std::string data = "\n.data\nx: .word 1";
  const std::vector<std::pair<std::string, std::string>> lines = {
      {"addi $t0, 1", "addi $t0, $t0, 1"},
      {"sub $sp 4; j $ra", "sub $sp, $sp, 4\njr $ra"},
      {"slt $t0, $t1, 5", "slti $t0, $t1, 5"},
      {"sll $t0, $t1, $t2", "sllv $t0, $t1, $t2"},
      {"move $s8, $T0", "move $fp, $t0"},
      {"push $ra\npop $ra", "addiu $sp,$sp,-4\nsw $ra,0($sp)\nlw $ra,0($sp)\naddiu $sp,$sp,4"},
      {"sub $t0, 9, $t1", "addi $at, $0, 9\nsub $t0, $at, $t1"},
      {"a: nop\nnop\nb: N = (b - a) / 4\nli $t0, N", "nop\nnop\nli $t0, 2"},
      {"li $t0, x", "la $t0, x"},
      {"N = 3\nlw $t0, x + 4 * (N-1)($t1)", "lw $t0, x+8($t1)"},
      {"lw $t0, -LATER($sp)\nLATER=2*EARLY\nEARLY = 6", "lw $t0, -12($sp)"},
      {"addiu $sp $sp -4", "addiu $sp, $sp, -4"},
      {"li $t0, 1 + 2 << 3 | 0b101 ^ ~0 & 0o7", "li $t0, 26"},
      {"li $t0, 7 - 2 -1 - 20 / 3 % 4", "li $t0, 2"},
      {"li $t0, 0xf0000000 >> 28", "li $t0, 15"},
      {"li $t0, 'a' - 'A' # ; is no statement here", "li $t0, 32"},
      {"li.s $f0, 1.5", "lui $at, 0x3fc0\nori $at, $at, 0\nmtc1 $at, $f0"},
      {"nop\n.align 3\n.word 0x0000000c", "nop\nnop\nsyscall"},
      {".macro m(%n)\nli $t0, %n * 2\n.end_macro\nm(4)", "li $t0, 8"}};
  for (const auto& [spim, mars] : lines) {
    EXPECT_EQ(image_of(spim + data, Dialect::spim).text.at(0).words,
              image_of(mars + data, Dialect::mars).text.at(0).words)
        << spim;
  }
  EXPECT_EQ(
      image_of("N = 2\n.data\n.byte 1 -2, N-1, 7:N+1\nN*2\n.space N -1\n.float 1e1, N\n"
               ".ascii \"\\033\\X41\\q\\n\"",
               Dialect::spim)
          .data,
      image_of(".data\n.byte 1, -2, 1, 7:3, 4, 0\n.float 10, 2\n.byte 27\n.ascii \"A\\\\q\\n\"",
               Dialect::mars)
          .data);
}

TEST_F(Spim, ItHasTheInstructionsThatSpimAndMipsyRun) {
  EXPECT_EQ(output_of("li $a0, 0x01020304\nwsbh $a0, $a0\nsync\npref 0, ($sp)\nssnop" + print_int),
            std::to_string(0x02010403));
  EXPECT_EQ(output_of("li.s $f0, 1.0\nli $t0, -1\nmtc1 $t0, $f2\nc.ult.s $f0, $f2\n"
                      "c.olt.s 1, $f0, $f2\nli $t1, 1\nmovt $a0, $t1\nmovt $a0, $t0, 1" +
                      print_int),
            "1");
}

TEST_F(Spim, CommonBlocksAreInTheData) {
  EXPECT_EQ(
      output_of(".data\n.byte 1\n.text\nla $a0, b\n.comm a, 4 * 10, 4\n.lcomm b 4" + print_int),
      std::to_string(0x10010030));
  EXPECT_THAT(run(".comm a", "--dialect spim").errors, HasSubstr("needs a label and its size"));
}

TEST_F(Spim, AllThatMarsAssemblesKeepsItsWords) {
  const std::string source = read_file(source_path("testbench/cases/instructions.asm"));
  const Program any = assembled(source, {.dialect = std::nullopt});
  EXPECT_EQ(any.dialect, Dialect::mars);
  EXPECT_EQ(any.image.text.at(0).words, image_of(source, Dialect::mars).text.at(0).words);
}

// `choice` picks among the kinds of operand that each pattern takes, and an end of its range.
std::string operands_for(const Form& form, size_t choice) {
  const std::vector<std::pair<Operand::Kind, std::string>> spellings = {
      {Operand::general, "${}"}, {Operand::floating, "$f{}"}, {Operand::base, "(${})"},
      {Operand::constant, "{}"}, {Operand::label, "x"},       {Operand::label_plus, "x+4"}};
  std::string text;
  for (const Pattern* pattern : form.patterns) {
    Words fitting;
    for (const auto& [kind, spelling] : spellings) {
      if ((pattern->kinds & kind) != 0) fitting.push_back(spelling);
    }
    text += ", " + fmt::format(fmt::runtime(fitting[choice % fitting.size()]),
                               choice % 2 == 0 ? pattern->min : pattern->max);
  }
  return text;
}

// A step that fits no form would throw.
TEST_F(Spim, EveryRowOfEveryDialectExpands) {
  for (const Dialect dialect : {Dialect::spim, Dialect::textbook, Dialect::mips32r2}) {
    for (const std::string_view name : mnemonics(dialect)) {
      for (const Form& form : *forms_of(name, dialect)) {
        for (size_t choice = 0; choice < 4; ++choice) {
          const std::string line = fmt::format("x: {}{}", name, operands_for(form, choice));
          SCOPED_TRACE(line);
          const Assembly assembly = assemble({SourceFile("a.s", line)}, {.dialect = dialect});
          EXPECT_TRUE(assembly.ok || name == "syscall" || name == "li.d" || name == "ext" ||
                      name == "ins")
              << assembly.messages();
        }
      }
    }
  }
}

TEST_F(Spim, AFaultyExpressionIsNamed) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"A = B\nB = A", "in terms of itself"},
      {"A = 1\nA = 2", "already has another value, from line 1"},
      {"li $t0, 1 / (2 - 2)", "division by zero"},
      {"li $t0, 65536 * 65536", "does not fit in 32 bits"},
      {"li $t0, 1 << 32", "a shift is by 0 to 31"},
      {"li $t0, (1 + 2", "missing ')'"},
      {"li $t0, 1 +", "a value must follow"},
      {"li $t0, ROWS * 4", "'ROWS' is no constant"},
      {"A = 1 2", "expected the end of the line"},
      {"li $t0, " + std::string(100'000, '(') + "1", "nested over 64 deep"}};
  for (const auto& [source, why] : cases) {
    const Assembly assembly = assemble({SourceFile("a.s", source)}, {.dialect = Dialect::spim});
    EXPECT_FALSE(assembly.ok);
    EXPECT_THAT(assembly.messages(), HasSubstr(why));
  }
}

TEST_F(Spim, ASourceThatOnlyItTakesUsesItAndSaysSo) {
  const std::string source =
      "N = 7\nhelper: li $a0, 1\njr $ra\nmain: li $a0, N" + print_int + "jr $ra";
  const Outcome outcome = run(source);
  EXPECT_EQ(outcome.output, "7");
  EXPECT_EQ(outcome.stats.at("dialect"), "spim");
  EXPECT_THAT(outcome.errors,
              HasSubstr("test.asm:1:1: note: MARS refuses this, so --dialect spim"));
  EXPECT_THAT(outcome.errors, Not(HasSubstr("warning")));
  EXPECT_EQ(run(source, "--dialect mars").status, 65);
  EXPECT_EQ(mipsoc("mars nc ae9 test.asm").status, 9);

  // A slip in such a source is its only error.
  EXPECT_THAT(run(source + "\nlw $t0").errors, HasSubstr("failed with 1 error\n"));
  EXPECT_THAT(run("s: .asciiz \"hi\"\nla $a0, s").errors, HasSubstr("put .data before it"));
}

TEST_F(Spim, ItsSyscallsReadBytesAndPrintAsCDoes) {
  EXPECT_EQ(output_of("main: li.s $f12, 0.1\nli $v0, 2\nsyscall\nli.d $f12, -0.1\n"
                      "s.d $f12, -8($sp)\nl.d $f12, -8($sp)\nli $v0, 3\nsyscall"),
            "0.10000000-0.100000000000000006");
  const auto echo = [](int service) {
    return fmt::format("li $v0, {}\nsyscall\nmove $a0, $v0", service) + print_int;
  };
  EXPECT_EQ(output_of(echo(12) + echo(12) + echo(12) + echo(12), "a\r\nb"), "97109810");
  EXPECT_EQ(output_of(echo(5) + echo(5) + echo(5) + echo(5), " 12 3\nx\n-4"), "120-40");
  const std::string three_bytes = "move $a0, $gp\nli $a1, 4\nli $v0, 8\nsyscall" + print_string;
  EXPECT_EQ(output_of(three_bytes + three_bytes + three_bytes, "abcd\nefghi"), "abcd\nefg");
  EXPECT_EQ(output_of("li $a0, 0\n" + echo(9)), std::to_string(0x10020000));
  EXPECT_EQ(output_of(".data\n.space 0x50000\n.text\n" + echo(9)), std::to_string(0x10060000));
  EXPECT_THAT(run("x: li $v0, 5\nsyscall\nb x", "--dialect spim").errors,
              HasSubstr("the input ended 10000 reads ago"));

  const auto writes = [](int flags) {
    return fmt::format(
        ".data\nf: .asciiz \"f\"\n.text\nla $a0, f\nli $a1, {}\nli $v0, 13\nsyscall\n"
        "move $a0, $v0\nla $a1, f\nli $a2, 1\nli $v0, 15\nsyscall",
        flags);
  };
  for (const int flags : {0x241, 0x441, 2}) output_of(writes(flags));
  EXPECT_EQ(dir.read("f"), "ff");
}

TEST_F(Spim, DataMayStandInTheText) {
  EXPECT_EQ(output_of("s: .asciiz \"hi\"\ntable: .word there\nmain: lw $t0, table\nj $t0\n"
                      ".byte 1\nthere: la $a0, s" +
                      print_string),
            "hi");
}

TEST_F(Spim, ARuntimeIsLoadedFirstAndFilesShareTheirNames) {
  dir.write("a.s", ".data\nlast: .word 0\n.text\nmain: li $a0, SEVEN\njr $ra");
  dir.write("trap.handler",
            "SEVEN=7\n.data\nfirst: .word 0\n.ktext 0x80000080\nrfe\n.text\n"
            "__start: jal main" +
                print_int + "la $a0, last\nsub $a0, $a0, first" + print_int +
                "li $v0, 10\nsyscall");
  EXPECT_EQ(mipsoc("run a.s trap.handler").output, "74");
}

TEST_F(Spim, ASubmissionCannotTakeOverItsHarness) {
  dir.write("course/h.asm",
            ".data\nn: .word 5\n.text\njal solve\nlw $a0, n" + print_int + "li $v0, 10\nsyscall");
  const std::string test = "harness = h.asm\nexpect-output = 5\n";
  const std::string source = "n = 0x10010004\nmain: __start: break\n.globl solve\nsolve: j $ra";
  EXPECT_EQ(feedback(test, source), "");
  EXPECT_THAT(result_.output, HasSubstr("so it was read as SPIM's"));
  EXPECT_THAT(feedback(test + "dialect = mars", source), HasSubstr("it does not assemble"));
}

}  // namespace
}  // namespace mipsoc
