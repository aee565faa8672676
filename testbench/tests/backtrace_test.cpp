// A fault inside the C library names the program's own call.
#include <fmt/core.h>

#include "testbench/tests/support.h"

namespace mipsoc {
namespace {

using testing::ContainsRegex;

class Backtrace : public CommandTest {};

// Each is a line of its own, behind calls that leave other return addresses on the stack.
const Words faulty_calls = {"n = strlen(bad);",
                            R"(printf("%d %s\n", 5, bad);)",
                            R"(sscanf("12", "%d", (int*)bad);)",
                            "memcpy(bad, words, size);",
                            "qsort(bad, 9, 4, order);",
                            "qsort(words, 2, sizeof *words, by_text);",
                            "fclose((FILE*)bad);",
                            "free(bad + 16);",
                            "n = strtod(bad, 0);",
                            R"(sprintf(bad, "%f", 1.5);)",
                            "fgets(bad, 9, stdin);"};

TEST_F(Backtrace, NamesTheLineThatCalledTheLibrary) {
  std::string source = R"(#include <stdio.h>
#include <stdlib.h>
#include <string.h>
char* volatile bad = (char*)64; volatile int n, size = 8; char* words[2] = {"a", (char*)64};
int order(const void* a, const void* b) { return a < b; }
int by_text(const void* a, const void* b) { return 2 * strcmp(*(char**)a, *(char**)b); }
int main(int count, char** given) { printf("%f\n", 2.5); switch (atoi(given[1])) {
)";
  constexpr size_t first_line = 8, callback = 5, callback_line = 6;
  for (size_t n = 0; n < faulty_calls.size(); ++n)
    source += fmt::format("case {0}: {1} return 1{0};\n", n, faulty_calls[n]);
  dir.write("a.c", source + "} }");

  for (const std::string level : {"-O0", "-O2"}) {
    ASSERT_EQ(dir.run(split("mipsel-linux-gnu-gcc -static -g a.c -o a.elf " + level)).status, 0);
    for (size_t n = 0; n < faulty_calls.size(); ++n) {
      const ProcessResult result = mipsoc(fmt::format("run a.elf -- {}", n), "text\n");
      EXPECT_EQ(result.status, 70) << faulty_calls[n];
      EXPECT_THAT(result.errors,
                  ContainsRegex(fmt::format("\na.c:{}:1: note: during this call\n",
                                            n == callback ? callback_line : first_line + n)))
          << level << " " << faulty_calls[n];
    }
  }
}

TEST_F(Backtrace, NamesNoLineWhereTheStackIsOverwritten) {
  dir.write("a.c", "int spoil(void);\nint main(void) { return 1 + spoil(); }");
  dir.write("b.S", R"(.globl spoil
spoil:
  addiu $sp, $sp, -8
  sw $sp, 4($sp)
  lw $v0, 0($zero)
  lw $ra, 4($sp)
  addiu $sp, $sp, 8
  jr $ra
)");
  ASSERT_EQ(dir.run(split("mipsel-linux-gnu-gcc -c b.S")).status, 0);
  const std::string errors = mipsoc("run a.c --cflags b.o").errors;
  EXPECT_THAT(errors, HasSubstr("note: this code has no source lines"));
  EXPECT_THAT(errors, Not(HasSubstr("a.c:")));
}

}  // namespace
}  // namespace mipsoc
