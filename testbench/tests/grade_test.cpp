#include <filesystem>

#include "testbench/tests/grade_support.h"

namespace mipsoc {
namespace {

class Lab : public Grade, public testing::WithParamInterface<const char*> {};

TEST_P(Lab, TheSolutionEarnsFullMarksAndTheStarterDoesNot) {
  const std::string lab = source_path("programs/labs/") + GetParam() + "/";
  std::string extension = ".asm";
  for (const char* other : {".sv", ".ini"}) {
    if (std::filesystem::exists(lab + "starter" + other)) extension = other;
  }
  if (extension == ".sv") {
    SKIP_WITHOUT_RTL();
  }
  const Flat marks =
      grade(lab + "grade.ini", {lab + "solution" + extension, lab + "starter" + extension});
  EXPECT_EQ(marks.at("submissions.0.score"), "10.0") << result_.output;
  EXPECT_LT(std::stod(marks.at("submissions.1.score")), 5);
  EXPECT_THAT(result_.output, Not(HasSubstr("it does not")));  // the starter does assemble or build
}

INSTANTIATE_TEST_SUITE_P(Each, Lab,
                         testing::Values("data-hazards", "branch-prediction", "cache-blocking",
                                         "waveform", "forwarding-unit", "hanoi", "loop-unrolling",
                                         "cache-design", "hazard-unit"));

TEST_F(Grade, OurHanoiPassesItsLab) {
  EXPECT_EQ(
      grade(source_path("programs/labs/hanoi/grade.ini"), {source_path("programs/games/hanoi.asm")})
          .at("submissions.0.score"),
      "10.0");
}

TEST_F(Grade, FeedbackGivesTheFirstDifference) {
  const std::string two_lines = "expect-output = one\nexpect-output = two\n";
  EXPECT_EQ(feedback(two_lines, printing(R"(one \r\ntwo\n\n)")), "");
  EXPECT_EQ(
      feedback(two_lines, printing(R"(one\nt\two)")),
      "line 2 of the output differs at character 2\n  expected \"two\"\n  but got  \"t\\two\"");
  EXPECT_THAT(feedback(two_lines, printing("one")),
              HasSubstr("ends after line 1, but line 2 should be"));
  EXPECT_THAT(feedback(two_lines, printing(R"(one\ntwo\nthree)")),
              HasSubstr("goes on with \"three\""));
  EXPECT_THAT(feedback(two_lines + "compare = exact", printing(R"(one\ntwo)")),
              HasSubstr("\"two\\n\""));
  EXPECT_EQ(feedback(two_lines + "compare = ending", printing(R"(Hello\nn? one\ntwo)")), "");
  EXPECT_THAT(feedback(two_lines + "compare = ending", printing(R"(n? one\ntwo\nx)")),
              HasSubstr("goes on"));
  EXPECT_EQ(feedback(two_lines + "hidden = yes", printing("one")), "wrong");

  EXPECT_EQ(feedback("input = 21\nexpect-output = 42\nexpect-reg = a0=42", doubler), "");
  EXPECT_EQ(feedback("expect-reg = t0 = -1", "li $t0, 1"),
            "$t0 should be -1 (0xffffffff), but is 1 (0x1)");
  EXPECT_THAT(feedback("expect-memory = x: 1, 2", ".data\nx: .word 1 3\n.text\nnop"),
              HasSubstr("x+4 should be 2"));
  EXPECT_THAT(feedback("expect-exit = 3", "nop"), HasSubstr("should be 3, but is 0"));
  EXPECT_THAT(feedback("expect-exit = 0", "nop\nlw $t0, 0"), HasSubstr("a.asm:2:1: error"));
  EXPECT_THAT(feedback("expect-exit = 0\nmeasure = a:b", "b: nop"), HasSubstr("no label 'a'"));
}

TEST_F(Grade, FilesKeysAndFramesAreChecked) {
  dir.write("course/in.txt", "010\n010\n010\n");
  dir.write("course/out.txt", "000\r\n111\r\n000\r\n");
  const std::string life = read_file(source_path("programs/games/life.asm"));
  const std::string files =
      "file = life-input.txt: in.txt\nexpect-file = life-output.txt: out.txt\n";
  EXPECT_EQ(feedback(files + "input = 1", life), "");
  EXPECT_THAT(feedback(files + "input = 2", life), HasSubstr("line 1 of life-output.txt differs"));
  EXPECT_THAT(feedback(files, "nop"), HasSubstr("wrote no file"));
  EXPECT_FALSE(dir.has("life-output.txt"));

  const std::string paint = "x: lw $t0, 0xffff0004\nsw $t0, 4($gp)\nj x";
  dir.write("course/k.keys", "1 a");
  run(paint,
      "--headless --bitmap 64x64:8@0x10008000 --keys course/k.keys --max-time 5 --screenshot "
      "course/f.png");
  const std::string frame = "bitmap = 64x64:8@0x10008000\nmax-time = 5\nexpect-frame = f.png\n";
  EXPECT_EQ(feedback(frame + "keys = k.keys", paint), "");
  EXPECT_THAT(feedback(frame, paint), HasSubstr("column 1 and row 0 should be 0x000061"));
}

TEST_F(Grade, TiersFollowTheMeasuredCycles) {
  dir.write("h.asm", "li $v0, 1\nsyscall\nfrom: jal f\nto: li $v0, 10\nsyscall");
  dir.write("spec.ini",
            "[machine]\npreset = textbook\n[test t]\nharness = h.asm\nmeasure = from:to\n"
            "expect-exit = 0\npoints = 10\ntier = 5 50%\ntier = 4 100%");
  dir.write("a.asm", ".globl f\nf: jr $ra");
  dir.write("b.asm", ".globl f\nf: nop\njr $ra");
  dir.write("c.asm", ".globl f, to\nf:\nto: nop\nnop\njr $ra");  // its label does not end the count
  const Flat marks = grade("spec.ini", {"a.asm", "b.asm", "c.asm"});
  EXPECT_EQ(marks.at("submissions.0.tests.0.cycles"), "4");
  EXPECT_EQ(marks.at("submissions.0.score"), "10.0");
  EXPECT_EQ(marks.at("submissions.1.score"), "5.0");
  EXPECT_EQ(marks.at("submissions.2.tests.0.feedback"),
            "correct, in 6 cycles; 5 or fewer would earn 50%");
}

TEST_F(Grade, AnEndingSplitsNoNumberOrWord) {
  const std::vector<std::tuple<std::string, Words, Words>> cases = {
      // expected, right, wrong
      {"5",
       {"5", "Sum: 5", "n=5", "Wait...5", "No.5", "a,5", "Case 1: 5", "+5", "x\u21925"},
       {"55", "-5", "0.5", "1.0E5", "1e+5", "0xf5", "-.5", ".5", "1/5", "2^5", "\u22125"}},
      {"500", {"1, 500"}, {"1,500", "1'500", "1_500"}},
      {"-5", {"x = -5"}, {"1.0E-5", "3-5", "--5"}},
      {".5", {"is .5"}, {"1.5", "-.5"}},
      {"SORTED", {"It is SORTED", "--SORTED"}, {"UNSORTED", "unSORTED", "NOT_SORTED"}},
      {"sorted", {"list:sorted"}, {"unsorted", "non-sorted", "d\u00e9sorted"}},
      {"Infinity", {"= Infinity"}, {"-Infinity"}}};
  for (const auto& [expected, right, wrong] : cases) {
    const std::string test = "compare = ending\nexpect-output = " + expected;
    for (const std::string& text : right) EXPECT_EQ(feedback(test, printing(text)), "") << text;
    for (const std::string& text : wrong) EXPECT_NE(feedback(test, printing(text)), "") << text;
  }
}

TEST_F(Grade, InputPartsAPromptFromTheAnswer) {
  const std::string test = "compare = ending\ninput = 21\nexpect-output = ";
  EXPECT_EQ(feedback(test + "42", printing("Give me n") + doubler), "");
  EXPECT_NE(feedback(test + "2", printing("Give me n") + doubler), "");
}

TEST_F(Grade, TheBestTierReachedCounts) {
  EXPECT_THAT(feedback("expect-exit = 0\ntier = 2 100%\n[defaults]\ntier = 1000 50%", "nop"),
              HasSubstr("2 or fewer"));
  EXPECT_EQ(feedback("expect-exit = 0\ntier = 99 50%\n[defaults]\ntier = 1000 100%", "nop"), "");

  EXPECT_EQ(feedback("expect-exit = 0\ntier = 2 100%\ntier = 1000 100%", "nop"), "");
}

TEST_F(Grade, AHandlerCannotWorkOutsideTheMeasuredPassage) {
  dir.write("course/h.asm", "from: jal f\nto: nop\nadd $t0, $s0, $s0\nli $v0, 10\nsyscall");
  const std::string test = "harness = .\\h.asm\nmeasure = from:to\nexpect-exit = 0\ntier = 99 100%";
  const std::string handler = "\njr $ra\n.ktext 0x80000180\nli $s0, 0\neret";
  EXPECT_EQ(feedback(test, ".globl f\nf: li $s0, 1" + handler), "");
  EXPECT_THAT(feedback(test, ".globl f\nf: lui $s0, 0x7000" + handler),
              HasSubstr("outside the measured"));
}

TEST_F(Grade, FloatsAndUtf16AreRead) {
  std::string utf16 = "\xff\xfe";
  for (const char c : std::string("lui $t0, 0x3fc0\r\nmtc1 $t0, $f2\r\n")) utf16 += {c, '\0'};
  EXPECT_EQ(feedback("expect-reg = f2=1.5", utf16), "");
  EXPECT_NE(feedback("expect-reg = f2=1.25", utf16), "");
}

TEST_F(Grade, TheInstructorsMistakesAreNotTheStudents) {
  dir.write("s/main.asm", ".include \"defs.inc\"");
  dir.write("s/defs.inc", "nop");
  const std::vector<std::array<std::string, 3>> cases = {
      {"core = rtl\ndcache = 128K:2:16", "", "test 't'"},
      {"expect-memory = 0x3: 1", "", "not in data memory"},
      {"measure = strat:done", "", "is the spec right?"},
      {"hidden = yes\nexpect-memory = reslut: 5", "", "right? the program has no label 'reslut'"},
      {"hidden = yes\nexpect-output = x\nexpect-memory = reslut: 5", "", "no label 'reslut'"},
      {"", "--csv s/defs.inc", "part of a submission"}};
  for (const auto& [keys, flags, message] : cases) {
    dir.write("spec.ini", "[test t]\nexpect-exit = 0\n" + keys);
    EXPECT_THAT(mipsoc("grade spec.ini s " + flags).errors, HasSubstr(message));
  }
}

TEST_F(Grade, AMessyClassIsMarkedAndNothingEscapes) {
  namespace fs = std::filesystem;
  dir.write("course/spec.ini",
            "[assignment]\nsource = hw.asm\nprovide = macros.asm\n"
            "[test t]\ninput = 21\nexpect-output = 42\nmax-cycles = 300000\nmax-output = 9000");
  dir.write("course/macros.asm", ".macro all\n" + doubler + ".end_macro");
  dir.write("course/solution.asm", doubler);
  const std::string open = ".data\nn: .asciiz \"" + dir.path("escaped") +
                           "\"\n.text\nla $a0, n\nli $a1, 1\nli $v0, 13\nsyscall\n";
  const std::vector<std::array<std::string, 3>> files = {
      // path, contents, feedback
      {"=cmd|' x'!A1, \"Zo\xc3\xab\".asm", doubler, ""},
      {"latin-\xe9<&>.asm", doubler, ""},
      {"provided.asm", ".include \"macros.asm\"\nall", ""},
      {"nested/hw1/HW.ASM", ".include \"part.asm\"", ""},
      {"misnamed/homework.asm.txt", doubler, ""},
      {"writer.asm", open + doubler, ""},
      {"loop.asm", "x: j x", "still running after 300,000 cycles"},
      {"flood.asm", "li $v0, 34\nx: syscall\nj x", "printed more than 9,000 bytes"},
      {"filler.asm",
       "li $t0, 'f'\nsw $t0, ($gp)\nmove $a0, $gp\nli $a1, 1\nli $v0, 13\nsyscall\n"
       "move $a0, $v0\nmove $a1, $gp\nli $a2, 999\nx: li $v0, 15\nsyscall\nj x",
       "written over 9000 bytes"},
      {"sleeper.asm", "lui $a0, 0x7000\nli $v0, 32\nx: syscall\nj x", "slept for months"},
      {"empty.asm", "", "no instructions"},
      {"binary.asm", std::string("PK\3\4\0\0", 6), "binary"},
      {"copier.asm", ".include \"provided.asm\"", "not a file of the submission"},
      {"peeker/hw.asm", ".include \"../course/solution.asm\"", "not a file of the submission"},
      {"linker/hw.asm", ".include \"link.asm\"", "not a file of the submission"},
      {"nothing/notes.pdf", "", "there is no hw.asm"},
      {"unclear/one.asm", doubler, "not clear which"},
  };
  Words names;
  for (const auto& [path, contents, expected] : files) {
    dir.write(path, contents);
    names.push_back(split(path, '/')[0]);
  }
  dir.write("nested/hw1/part.asm", doubler);
  dir.write("nested/__MACOSX/hw.asm", "junk");
  dir.write("unclear/two.asm", doubler);
  fs::create_symlink("../course/solution.asm", dir.path("linker/link.asm"));
  fs::create_symlink("course/solution.asm", dir.path("link.asm"));
  names.insert(names.end(), {"link.asm", "--csv", "m.csv", "--junit", "m.xml"});

  const Flat marks = grade("course/spec.ini", names);
  for (size_t i = 0; i < files.size(); ++i) {
    const std::string entry = "submissions." + std::to_string(i);
    EXPECT_EQ(marks.at(entry + ".score"), files[i][2].empty() ? "1.0" : "0.0") << files[i][0];
    EXPECT_THAT(marks.at(entry + ".tests.0.feedback"), HasSubstr(files[i][2])) << files[i][0];
  }
  EXPECT_EQ(marks.at("submissions.17.score"), "0.0");
  EXPECT_THAT(marks.at("submissions.4.note"), HasSubstr("homework.asm.txt was marked"));
  EXPECT_FALSE(dir.has("escaped"));

  const Words rows = split(dir.read("m.csv"), '\n');
  EXPECT_EQ(rows.size(), files.size() + 2);
  EXPECT_EQ(rows[0], "submission,score,max_score,t score,t cycles,feedback");
  EXPECT_THAT(rows[1], testing::StartsWith("\"'=cmd|' x'!A1, \"\"Zo\xc3\xab\"\".asm\",1,1,1,"));
  EXPECT_THAT(
      dir.read("m.xml"),
      HasSubstr("<testsuite name=\"latin-?&#60;&#38;&#62;.asm\" tests=\"1\" failures=\"0\""));

  names.insert(names.end(), {"--jobs", "1"});
  EXPECT_EQ(grade("course/spec.ini", names), marks);
}

TEST_F(Grade, AnRtlUnitCannotLeaveTheSimulation) {
  SKIP_WITHOUT_RTL();
  dir.write("u.sv",
            "// $t0 in a comment is fine\nmodule forwarding_unit; initial $system(\"touch "
            "escaped\"); endmodule");
  const Flat marks = grade(source_path("programs/labs/forwarding-unit/grade.ini"), {"u.sv"});
  EXPECT_THAT(marks.at("submissions.0.tests.0.feedback"),
              HasSubstr("u.sv:2: a marked unit has no system tasks"));
}

TEST_F(Grade, GradescopeGetsItsFormat) {
  dir.write("spec.ini",
            "[test a]\nexpect-exit = 0\npoints = 0.1\n[test b]\nexpect-exit = 0\npoints = "
            "0.2\n[test c]\nexpect-exit = 1\nhidden = yes");
  dir.write("a.asm", "nop");
  const Flat results = flatten_json(mipsoc("grade spec.ini a.asm --gradescope -").output);
  EXPECT_EQ(results.at("score"), "0.3");
  EXPECT_EQ(results.at("tests.1.status"), "passed");
  EXPECT_EQ(results.at("tests.2.max_score"), "1.0");
  EXPECT_FALSE(results.contains("tests.1.visibility"));
  EXPECT_EQ(results.at("tests.2.visibility"), "after_published");
}

TEST_F(Grade, AFaultySpecMarksNobody) {
  dir.write("a.asm", "nop");
  dir.write("bad.asm", "nopp");
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"[test t]\nexpect-ouput = 1",
       "spec.ini:2: unknown key 'expect-ouput'; did you mean 'expect-output'?"},
      {"[test t]\npoints = 2", "expects nothing"},
      {"[test t]\n[test u]\nexpect-exit = 0", "spec.ini:1: test 't' expects nothing"},
      {"[test t]\nexpect-output-from = absent.txt", "spec.ini:2: cannot read absent.txt"},
      {"[test t]\nexpect-exit = 0\ntier = 100", "spec.ini:3: tier cannot be"},
      {"[test t]\nexpect-exit = 0\n[test t]\nexpect-exit = 1", "already a test called 't'"},
      {"[test t]\nexpect-exit = 0\nharness = bad.asm", "the harness does not assemble"},
      {"[test t]\nexpect-exit = 0\npoints = 1\npoints = 2",
       "spec.ini:4: points is already set, at spec.ini:3"},
      {"[defaults]\nseed = 1\n[test t]\nexpect-exit = 0\n[Defaults]\nseed = 2",
       "seed is already set"},
      {"[test t]\nexpect-exit: 0", "spec.ini:2: expected NAME = VALUE"},
      {"[test t]\nexpect-exit = 0\ndraw-input = 1 2", "needs a reference"},
      {"[test t]\nreference = a.asm\ndraw-input = 2 1", "spec.ini:3: draw-input cannot be"},
      {"[test t]\nreference = a.asm\nmatch-memory = x: 1", "the program has no label 'x'"},
      {"[test t]\nreference = a.asm\nexpect-exit = 1", "the reference fails test 't'"},
      {"[test t]\nreference = bad.asm", "the reference does not assemble"},
      {"[tests]\npoints = 1", "belongs under"},
      {"", "no [test NAME]"}};
  for (const auto& [spec, cause] : cases) {
    dir.write("spec.ini", spec);
    const ProcessResult result = mipsoc("grade spec.ini a.asm --csv m.csv");
    EXPECT_NE(result.status, 0) << spec;
    EXPECT_THAT(result.errors, HasSubstr(cause));
    EXPECT_FALSE(dir.has("m.csv"));
  }
}

TEST_F(Grade, AHashInExpectedOutputIsText) {
  EXPECT_EQ(feedback("expect-output = Item #1 ; ok\nexpect-output = \"  \\x41\"",
                     printing(R"(Item #1 ; ok\n  A)")),
            "");
}

TEST_F(Grade, AFailureComesWithTheRunsWarnings) {
  const std::string helper_first = "helper: jr $ra\nmain:\n" + doubler;
  EXPECT_THAT(feedback("input = 4\nexpect-output = 8", helper_first), HasSubstr("put main first"));
  EXPECT_EQ(feedback("expect-output = 8\nhidden = yes", helper_first), "wrong");
  EXPECT_EQ(feedback("expect-output =", helper_first), "");
}

TEST_F(Grade, ANameIsNoFormulaOnceItIsTrimmed) {
  dir.write("spec.ini", "[test t]\nexpect-exit = 0");
  dir.write(" =1+1", "nop");
  grade("spec.ini", {" =1+1", "--csv", "m.csv"});
  EXPECT_THAT(dir.read("m.csv"), HasSubstr("\n' =1+1,"));
}

}  // namespace
}  // namespace mipsoc
