// Marking C, and what a submission cannot make the compiler do.
#include <filesystem>

#include "testbench/tests/grade_support.h"

namespace mipsoc {
namespace {

class GradeC : public Grade {
 protected:
  GradeC() {
    dir.write("course/secret.h", "#define ANSWER 4242\n");
    dir.write("course/twice.h", "int twice(int n);\n");
    dir.write("course/driver.c", R"(#include <stdio.h>
#include "secret.h"
#include "twice.h"
__attribute__((noipa)) void start(void) {}
__attribute__((noipa)) void done(void) {}
int main(void) {
  int n = ANSWER;
  if (scanf("%d", &n) != 1) return 1;
  start();
  n = twice(n);
  done();
  printf("%d\n", n);
})");
    dir.write("course/solution.c", "int twice(int n) { return n + n; }");
    write_spec("", "[test a]\ninput = 4\nexpect-output = 8\n");
  }

  void write_spec(const std::string& assignment, const std::string& tests) const {
    dir.write("course/spec.ini", "[assignment]\nsource = twice.c\nprovide = twice.h\n" +
                                     assignment + "[defaults]\nharness = driver.c\n" + tests);
  }

  // Each is twice.c in a folder of its own.
  Flat mark(const Words& sources) {
    Words folders;
    for (const std::string& source : sources)
      dir.write(folders.emplace_back("class/" + std::to_string(folders.size())) + "/twice.c",
                source);
    return grade("course/spec.ini", folders);
  }

  static std::string of(const Flat& marks, size_t n, const std::string& key = "tests.0.feedback") {
    return marks.at("submissions." + std::to_string(n) + "." + key);
  }

  const std::string right = "int twice(int n) { return 2 * n; }\n";
};

TEST_F(GradeC, MarksAFunctionByItsHarness) {
  write_spec("cflags = -O1 -DFACTOR=2\n",
             "measure = start:done\n[test a]\nreference = solution.c\ndraw-input = 1 1000\ntier = "
             "2x 100%\n");
  dir.write("class/0/inc/mine.h", "#define TIMES(n) (FACTOR * (n))\n");
  dir.write("class/0/twice.h", "#error the course's own copy wins\n");
  const Flat marks =
      mark({"#include \"twice.h\"\n#include \"inc/mine.h\"\nint twice(int n) { return TIMES(n); }",
            "int twice(int n) { return n; }", "int twice(int n) {\n  return n\n}",
            "int double_it(int n) { return 2 * n; }",
            "int twice(int n) {\n  return *(volatile int*)(n & 0x400);\n}",
            R"(__attribute__((noipa)) static void done(void) {}
               int twice(int n) { done(); for (volatile int i = 0; i < 999; ++i); return 2 * n; })"});
  EXPECT_EQ(of(marks, 0, "score"), "1.0") << of(marks, 0);
  EXPECT_THAT(of(marks, 1), HasSubstr("the output differs"));
  EXPECT_THAT(of(marks, 2),
              HasSubstr("it does not compile\ntwice.c: In function 'twice':\ntwice.c:2:11: error"));
  EXPECT_THAT(of(marks, 3), HasSubstr("undefined reference to `twice'"));
  EXPECT_THAT(of(marks, 4), HasSubstr("twice.c:2:3: error: at pc"));
  EXPECT_THAT(of(marks, 5), HasSubstr("or fewer would earn"));
}

TEST_F(GradeC, AWholeProgramGetsTheSameMarksUnderAnyName) {
  dir.write("course/spec.ini", "[assignment]\nsource = main.cpp\n[test a]\nexpect-output = x\n");
  const std::string source = R"(#include <cstdio>
#include <string>
int main() { std::puts(std::string(__FILE__ " " __DATE__ " " __TIMESTAMP__).c_str()); })";
  dir.write("ann_12_hw.txt", source);
  dir.write("a longer name/src/Other.cpp", source);
  const Flat marks = grade("course/spec.ini", {"ann_12_hw.txt", "a longer name"});
  EXPECT_THAT(of(marks, 0), HasSubstr("main.cpp Jan  1 1970 Thu Jan  1 00:00:00"));
  EXPECT_THAT(of(marks, 1, "note"), HasSubstr("Other.cpp was marked"));
  EXPECT_EQ(of(marks, 1), of(marks, 0));
}

TEST_F(GradeC, NoFileOutsideTheSubmissionCanBeIncluded) {
  const std::string secret = dir.path("course/secret.h"), quoted = '"' + secret + '"';
  std::filesystem::create_directories(dir.path("class/0"));
  std::filesystem::create_symlink(secret, dir.path("class/0/way.h"));
  const Words tries = {
      "#include \"way.h\"",
      "#include \"secret.h\"",
      "#include \"../../course/secret.h\"",
      "#include " + quoted,
      "#include \"../../../../../../.." + secret + '"',
      "#define NAME " + quoted + "\n#include NAME",
      "#if __has_include(" + quoted + ")\n#include " + quoted + "\n#else\n#error\n#endif",
      "#pragma GCC dependency " + quoted,
      "#line 1 " + quoted + "\nint x = ;",
      R"(__asm__(".incbin \")" + secret + R"(\"");)",
      R"(__asm__(".include \")" + secret + R"(\"");)",
      R"(__asm__(".incbin \"driver.c\"");)",
      "#line 1 " + quoted +
          "\n__attribute__((constructor)) void f(void) { *(volatile int*)4 = 0; }"};
  Words sources;
  for (const std::string& text : tries) sources.push_back(text + "\n" + right);
  sources.push_back("#include \"/dev/stdin\"\n#include <math.h>\n" + right);
  sources.push_back("#include <math.h>\n" + right);
  const Flat marks = mark(sources);
  for (size_t n = 0; n < tries.size(); ++n) EXPECT_EQ(of(marks, n, "score"), "0.0") << tries[n];
  EXPECT_THAT(of(marks, 3), HasSubstr("Permission denied"));
  EXPECT_THAT(dir.read("marks.json"), Not(HasSubstr("ANSWER")));
  EXPECT_EQ(of(marks, sources.size() - 1, "score"), "1.0");
}

TEST_F(GradeC, TheCompilerHasLimitsAndNoMessageCanStopTheClass) {
  const Flat marks = mark(
      {"char big[100 << 20] = {1};\n" + right,
       "#error gcc: fatal error: Killed signal terminated program cc1: No space left on device\n",
       std::string(1000, '\0'), right});
  EXPECT_THAT(of(marks, 0), HasSubstr("the compiler made over 32 MiB"));
  EXPECT_THAT(of(marks, 1), HasSubstr("it does not compile"));
  EXPECT_THAT(of(marks, 2), HasSubstr("NUL bytes"));
  EXPECT_EQ(of(marks, 3, "score"), "1.0");
}

TEST_F(GradeC, AFaultOfTheCourseOrTheHostGivesNoMarks) {
  dir.write("a.c", right);
  const auto fails = [&](int status, const std::string& cause, Words command = {}) {
    command.insert(command.end(),
                   {mipsoc_path(), "grade", "course/spec.ini", "a.c", "--csv", "m.csv"});
    const ProcessResult result = dir.run(command);
    EXPECT_EQ(result.status, status) << result.errors;
    EXPECT_THAT(result.errors, HasSubstr(cause));
    EXPECT_FALSE(dir.has("m.csv"));
  };
  fails(64, "apt-get install gcc-mipsel-linux-gnu", {"env", "PATH=/nowhere"});
  dir.write("bin/mipsel-linux-gnu-gcc", "#!/bin/sh\nkill -9 $$\n");
  std::filesystem::permissions(dir.path("bin/mipsel-linux-gnu-gcc"),
                               std::filesystem::perms::owner_all);
  fails(74, "the host may be at fault", {"env", "PATH=" + dir.path("bin")});

  write_spec("", "[test a]\nforbid = mul\nexpect-exit = 0\n");
  fails(64, "cannot have rules");
  write_spec("", "[test a]\ndelay-slot = off\nexpect-exit = 0\n");
  fails(64, "needs delay-slot on");
  write_spec("cflags = -lnothing\n", "[test a]\nexpect-exit = 0\n");
  fails(64, "no program compiles");
  dir.write("course/driver.c", "int main(");
  fails(65, "the harness course/driver.c: it does not compile");
}

}  // namespace
}  // namespace mipsoc
