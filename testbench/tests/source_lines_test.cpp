// C sources in, and their lines out again: in profiles, diagrams, reports and faults.
#include <filesystem>

#include "assembler/code_names.h"
#include "assembler/disassembly.h"
#include "testbench/tests/support.h"

namespace mipsoc {
namespace {

using testing::ContainsRegex;

class SmallRuntime : public CommandTest {
 protected:
  SmallRuntime() {
    dir.write("src/twice.h",
              "static inline int twice(int n) {\n  return 2 * *(volatile int*)n;\n}\n");
    dir.write("src/a.c", R"(#include "mipsoc.h"
#include "twice.h"
int main(void) {
  int sum = 0;
  for (int i = 0; i < 50; ++i)
    sum += twice(0x10010000 + 4 * i);
  return sum + twice(read_int());
}
)");
    dir.run({"make", "-C", "src", "-f", source_path("programs/c/Makefile"), "a.elf"});
  }
};

TEST_F(SmallRuntime, AnElfFileHasTheLinesOfItsSources) {
  const std::string fine = std::to_string(0x10010000) + "\n";
  const std::string profile = mipsoc("run src/a.elf --profile -", fine).output;
  EXPECT_THAT(profile, ContainsRegex("\na.c:5 +50 [^\n]*for \\(int i"));
  EXPECT_THAT(profile, ContainsRegex("\ntwice.h:2 +50 "));
  EXPECT_THAT(profile, ContainsRegex("\n\\(no source\\) "));
  EXPECT_THAT(profile, ContainsRegex("\nread_int +1 "));
  const std::string chart = mipsoc("diagram src/a.elf", fine).output;
  EXPECT_THAT(chart, ContainsRegex("__start\\+0x4 "));
  EXPECT_THAT(chart, ContainsRegex("twice.h:2 +lw "));
  EXPECT_THAT(
      mipsoc("run src/a.elf", "0\n").errors,
      ContainsRegex("src/twice.h:2:3: error: [^\n]*bad load[^\n]*\n +2 \\|   return 2 \\*"));
}

TEST_F(SmallRuntime, OnlyFilesInItsFoldersAreRead) {
  std::filesystem::create_directory(dir.path("out"));
  std::filesystem::rename(dir.path("src/a.elf"), dir.path("out/a.elf"));
  const auto from_out = [&](const std::string& flags) {
    return dir.run(
        {"sh", "-c", "cd out && " + mipsoc_path() + " run a.elf --report r.html " + flags}, "0\n");
  };
  EXPECT_THAT(from_out("").errors, HasSubstr("the lines of ../src/a.c are not shown"));
  EXPECT_THAT(dir.read("out/r.html"), Not(HasSubstr("int sum")));
  EXPECT_THAT(from_out("--allow-dir ../src").errors, HasSubstr("../src/twice.h:2:3: error"));
  EXPECT_THAT(dir.read("out/r.html"), HasSubstr("int sum"));
}

TEST_F(SmallRuntime, ASourceThatHasChangedOrGoneIsNotBelieved) {
  dir.write("src/twice.h", "// shorter\n");
  std::filesystem::last_write_time(
      dir.path("src/twice.h"),
      std::filesystem::last_write_time(dir.path("src/a.elf")) + std::chrono::seconds(1));
  const std::string errors = mipsoc("run src/a.elf", "0\n").errors;
  EXPECT_THAT(errors, HasSubstr("src/twice.h has changed since it was compiled"));
  EXPECT_THAT(errors, HasSubstr("src/a.c:7:3: error"));
  // A run that shows no line reads none.
  EXPECT_EQ(mipsoc("run src/a.elf --quiet", std::to_string(0x10010000) + "\n").errors, "");

  std::filesystem::remove(dir.path("src/a.c"));
  EXPECT_THAT(mipsoc("run src/a.elf", "0\n").errors, HasSubstr("src/a.elf (disassembly):"));
}

TEST(Disassembly, ALabelIsNeverTakenForAByteOrderMark) {
  for (const std::string label : {"\xfe\xff", "\xfe\xffx", "\xef\xbb\xbf"}) {
    Program program;
    program.elf = std::make_shared<SourceFile>("a.elf", "");
    program.image.text = {{0x400000, {0, 0}}};
    program.symbols = {{label, 0x400000}};
    const SourceLines lines = disassembly_of(program);
    EXPECT_EQ(lines.sources.at(0).text(), label + ":\n        nop\n        nop\n");
  }
}

TEST(PlainNames, LeaveOutTheTypes) {
  const std::vector<std::pair<std::string, std::string>> names = {
      {"main", "main"},
      {"_Zbad", "_Zbad"},
      {"_ZNSt6vectorIiSaIiEE9push_backERKi", "std::vector::push_back"},
      {"_ZNKSt6vectorIiSaIiEEixEj", "std::vector::operator[]"},
      {"_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_PKc", "std::operator<<"},
      {"_ZN12_GLOBAL__N_14stepEi.isra.0", "step"},
      {"_ZZ4mainENKUliE_clEi", "main::{lambda#1}::operator()"},
      {"_Znwj", "operator new"}};
  for (const auto& [symbol, name] : names) EXPECT_EQ(plain_name(symbol), name);
}

}  // namespace
}  // namespace mipsoc
