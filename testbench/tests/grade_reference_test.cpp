// What a spec takes from the instructor's solution, and the data that is drawn for a student.
#include <set>

#include "testbench/tests/grade_support.h"

namespace mipsoc {
namespace {

using testing::ContainsRegex;
using testing::StartsWith;

using GradeReference = Grade;

std::string nops(int count) {
  std::string text;
  while (count-- > 0) text += "nop\n";
  return text;
}

TEST_F(GradeReference, GivesWhatIsExpectedForTheTestsOwnData) {
  dir.write("course/ref.asm", doubler);
  const std::string test = "input = 21\nreference = ref.asm\n";
  EXPECT_EQ(feedback(test, printing("42")), "");
  for (const std::string more : {"", "draw-input = 1 9"})
    EXPECT_THAT(feedback(test + more, printing("41")), StartsWith("line 1 of the output differs"));
  EXPECT_EQ(feedback(test + "match-reg = a0", "li $a0, 41"),
            "$a0 should be 42 (0x2a), but is 41 (0x29)");
}

TEST_F(GradeReference, ATierMayBeARatioOfItsCycles) {
  dir.write("course/ref.asm", nops(96));  // 100 cycles
  const std::string test =
      "preset = textbook\nreference = ref.asm\nmatch-reg = v0\ntier = 2x 50%\ntier = 1.15x "
      "100%\ntier = 300 10%\n";
  EXPECT_EQ(feedback(test, nops(111)), "");
  EXPECT_EQ(feedback(test, nops(112)), "correct, in 116 cycles; 115 or fewer would earn 100%");
  EXPECT_EQ(feedback(test, nops(197)), "correct, in 201 cycles; 200 or fewer would earn 50%");
}

TEST_F(GradeReference, ARatioIsOfItsCyclesOnTheSameData) {
  const std::string count = "x: subi $a0, $a0, 1\nbnez $a0, x\n";
  dir.write("course/ref.asm", count);
  const std::string test =
      "reference = ref.asm\nreg = a0=10\ndraw-reg = a0: 900 999\nmatch-reg = a0\ntier = 1.2x 100%";
  EXPECT_EQ(feedback(test, count + "nop"), "");
  EXPECT_THAT(
      feedback(test,
               "beq $a0, 10, y\nx: subi $a0, $a0, 1\nnop\nnop\nnop\nbnez $a0, x\ny: li $a0, 0"),
      ContainsRegex("^correct, in [0-9,]+ cycles with .a0 = 9[0-9][0-9];"));
}

class GradeByStudent : public Grade {
 protected:
  // The feedback on a wrong program shows the numbers.
  std::string drawn(const std::string& spec, const Words& words) {
    dir.write("ref.asm", doubler);
    dir.write("spec.ini", "[defaults]\nreference = ref.asm\ndraw-by = student\n" + spec);
    return grade("spec.ini", words).at("submissions.0.tests.0.feedback");
  }
};

TEST_F(GradeByStudent, NumbersFollowFromTheSeedTheTestAndTheStudent) {
  const std::string test = "[test t]\ndraw-input = 1 999999\n";
  dir.write("ada.asm", "nop");
  dir.write("bo.asm", "nop");
  dir.write("again/ada.s", "nop\nnop");
  dir.write("right.asm", doubler);
  const std::string ada = drawn(test, {"ada.asm"});
  EXPECT_THAT(ada, StartsWith("in a run with the input 153075:"));  // on any host
  EXPECT_EQ(drawn(test, {"again/ada.s"}), ada);
  EXPECT_EQ(drawn(test, {"bo.asm", "--student", "ada"}), ada);
  EXPECT_EQ(std::set({ada, drawn(test, {"bo.asm"}), drawn(test + "seed = 2", {"ada.asm"}),
                      drawn("[test u]\ndraw-input = 1 999999", {"ada.asm"})})
                .size(),
            4U);
  EXPECT_EQ(drawn(test, {"right.asm"}), "");
}

TEST_F(GradeByStudent, SoDoThoseOfTheRandomSyscalls) {
  dir.write("ref.asm", "li $v0, 41\nsyscall");
  dir.write("spec.ini", "[test t]\nreference = ref.asm\ndraw-by = student\nmatch-reg = a0");
  for (const std::string name : {"ada.asm", "bo.asm"}) dir.write(name, "nop");
  const Flat marks = grade("spec.ini", {"ada.asm", "bo.asm", "ref.asm"});
  EXPECT_NE(marks.at("submissions.0.tests.0.feedback"), marks.at("submissions.1.tests.0.feedback"));
  EXPECT_EQ(marks.at("submissions.2.score"), "1.0");
}

TEST_F(GradeReference, IsNeededByWhatDependsOnIt) {
  dir.write("a.asm", "nop");
  for (const std::string key :
       {"tier = 2x 50%", "match-reg = v0", "draw-by = student", "draw-reg = a0: 1 2"}) {
    dir.write("spec.ini", "[test t]\nexpect-exit = 0\n" + key);
    const ProcessResult result = mipsoc("grade spec.ini a.asm");
    EXPECT_EQ(result.status, 64);
    EXPECT_THAT(result.errors, HasSubstr("needs a reference")) << key;
  }
}

TEST_F(Grade, AnExitStatusDoesNotTakeThePlaceOfTheReferencesOutput) {
  dir.write("course/right.asm", doubler);
  const std::string test = "reference = right.asm\ninput = 4\nexpect-exit = 0\n";
  EXPECT_EQ(feedback(test, doubler), "");
  EXPECT_THAT(feedback(test, "nop"), HasSubstr("should be \"8\""));
}

TEST_F(Grade, AReferenceThatLeavesNothingToCompareGetsAWarning) {
  dir.write("right.asm", "f: addu $v0, $a0, $a0\njr $ra\n");
  dir.write("spec.ini", "[test t]\nreference = right.asm\nstart = f\ndraw-reg = a0: 1 9\n");
  const ProcessResult result = mipsoc("grade spec.ini right.asm");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.errors, HasSubstr("add match-reg"));

  // Here, to print nothing is one of its answers.
  dir.write("right.asm", "beqz $a0, end\nli $v0, 1\nsyscall\nend: nop\n");
  dir.write("spec.ini", "[defaults]\nreference = right.asm\n[test none]\n[test one]\nreg = a0=1\n");
  EXPECT_EQ(mipsoc("grade spec.ini right.asm --quiet").errors, "");
}

}  // namespace
}  // namespace mipsoc
