// Sources that are compiled first, with the C and C++ libraries.
#include <filesystem>

#include "testbench/tests/support.h"

namespace mipsoc {
namespace {

using testing::ContainsRegex;

class CSource : public CommandTest {};

TEST_F(CSource, FilesOrAFolderAreCompiledWithTheFlags) {
  dir.write("app/main.cpp", R"(#include <cstdio>
      extern "C" double root(int n);
      int main(int, char** words) { std::printf("%s %.2f %s\n", NAME, root(2), words[1]); return 7; })");
  dir.write("app/-root.c", "#include <math.h>\ndouble root(int class) { return cbrt(class); }");
  std::filesystem::create_directory(dir.path("tmp"));
  const ProcessResult result = dir.run({"env", "TMPDIR=" + dir.path("tmp"), mipsoc_path(), "run",
                                        "app", "--cflags", R"(-O0 '-DNAME="a b"')", "--", "x"});
  EXPECT_EQ(result.output, "a b 1.26 x\n") << result.errors;
  EXPECT_EQ(result.status, 7);
  EXPECT_TRUE(std::filesystem::is_empty(dir.path("tmp")));

  dir.write("app/by_hand.s", "main: li $a0, 9\nli $v0, 17\nsyscall");
  EXPECT_EQ(mipsoc("run app").status, 9);
  EXPECT_EQ(mipsoc("run app --cflags -O1").status, 64);
}

TEST_F(CSource, WhatGoesWrongIsSaid) {
  dir.write("a.c", "int main(void) {\n  return x;\n}\n");
  const ProcessResult result = mipsoc("run a.c");
  EXPECT_EQ(result.status, 65);
  EXPECT_THAT(result.errors, HasSubstr("a.c:2:10: error:"));
  EXPECT_THAT(dir.run({"env", "PATH=/nowhere", mipsoc_path(), "run", "a.c"}).errors,
              HasSubstr("apt-get install gcc-mipsel-linux-gnu"));
  EXPECT_THAT(mipsoc("run b.c").errors, HasSubstr("cannot read b.c"));
  EXPECT_EQ(mipsoc("run a.c --cflags -Dx=0 --stats a.c").status, 64);
  EXPECT_EQ(mipsoc("run a.c --cflags=-fsyntax-only\t-Dx=0").status, 64);

  dir.write("a.c", std::string("\xff\xfe;\0", 4));
  EXPECT_THAT(mipsoc("run a.c").errors, HasSubstr("save it as UTF-8"));

  dir.write("a.c", "#include <string.h>\nchar* volatile p;\nint main(void) { return strlen(p); }");
  EXPECT_THAT(mipsoc("run a.c").errors, ContainsRegex("^strlen\\+0x[0-9a-f]+: error: at pc"));
}

TEST_F(CSource, TheHeaderGivesTheDevicesBesideTheLibrary) {
  const std::string source = R"(#include <mipsoc.h>
      #include <unistd.h>
      int main(void) {
        char* const heap = (char*)calloc(1 << 20, 1);
        for (int n = 0; n < display_columns; ++n) set_pixel(n, display_rows - 1, 0xff0000);
        char key = 0;
        while ((key = poll_key()) == 0) sleep_ms(1);
        printf("%c", key);
        print_int(5);
        printf("!");
        for (int n = 0; n < 1 << 20; n += 4) key |= ((volatile char*)heap)[n];
        return key;
      })";
  dir.write("k.keys", "20 A");
  for (const std::string name : {"a.c", "a.cpp"}) {
    dir.write(name, source);
    const ProcessResult result = mipsoc("run " + name +
                                        " --cflags -Wall\t-Wextra\t-Werror --headless --quiet "
                                        "--keys k.keys --bitmap 512x256:8 --screenshot a.png");
    EXPECT_EQ(result.output, "A5!");
    EXPECT_EQ(result.status, 'A');
    EXPECT_EQ(result.errors, "");  // or it would say that the picture is blank
  }
}

TEST_F(CSource, InlinedLibraryCodeBelongsToItsCallerAndThePageStaysSmall) {
  dir.write("a.cpp", R"(#include <iostream>
#include <vector>
struct Pile { __attribute__((noipa)) static void fill(std::vector<int>& v) {
  for (int i = 0; i < 1000; ++i)
    v.push_back(i);
} };
int main() { std::vector<int> v; Pile::fill(v); std::cout << v.size() << "\n"; }
)");
  const ProcessResult result =
      mipsoc("run a.cpp --profile - --report r.html --trace-from Pile::fill");
  EXPECT_THAT(result.output, ContainsRegex("^1000\n.*\nline 5 +1,000 [^\n]*push_back"));
  EXPECT_THAT(result.output, ContainsRegex("\nPile::fill +1 "));
  EXPECT_THAT(result.output, ContainsRegex("\nmalloc "));
  EXPECT_THAT(result.output, Not(HasSubstr(".h:")));
  EXPECT_LT(dir.read("r.html").size(), 2'000'000U);

  EXPECT_THAT(mipsoc("diagram a.cpp").output, ContainsRegex("\nline 7 +lui \\$gp"));
  mipsoc("run a.cpp --vcd a.vcd --trace-from main --trace-to Pile::fill");
  EXPECT_THAT(dir.read("a.gtkw-names"), HasSubstr(" Pile::fill\n"));
  EXPECT_LT(dir.read("a.gtkw-names").size(), 20'000U);
}

}  // namespace
}  // namespace mipsoc
