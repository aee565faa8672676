// What the assembler says of files that are far from right.
#include "assembler/hints.h"

#include <fmt/core.h>

#include "testbench/tests/assembled.h"
#include "testbench/tests/support.h"

namespace mipsoc {
namespace {

Assembly assemble_in(Dialect dialect, const std::string& text) {
  return assemble({SourceFile("a.s", text)}, {.dialect = dialect});
}

TEST(Hints, TakeOneSlipInAShortWordAndTwoInALongOne) {
  const std::vector<std::string_view> names = {"loop", "print_board"};
  for (const char* slip : {"LOOP", "lop", "looop", "lopo", "olop", "soop"})
    EXPECT_EQ(suggest(slip, names), "did you mean 'loop'?") << slip;
  for (const char* slip : {"pirnt_baord", "rint_boar", "Print__boards"})
    EXPECT_EQ(suggest(slip, names), "did you mean 'print_board'?") << slip;
  for (const char* other : {"lo", "pool", "pirnt_baords", "print_bo"})
    EXPECT_EQ(suggest(other, names), "") << other;
}

// Each hint compares a name with all the others, so their number must have a bound.
TEST(Hints, AreLookedForOnlySoOften) {
  std::string uses = ".macro m\nj nowhere\n.end_macro\n", snippet = "again: NOP\n";
  for (int n = 0; n < 2000; ++n) {
    uses += "m\n";
    snippet += fmt::format("J elsewhere{}\n", n);
  }
  const Assembly repeated = assemble_in(Dialect::mars, uses);
  EXPECT_EQ(repeated.error_count(), 1);
  EXPECT_THAT(repeated.messages(), HasSubstr("too many errors"));

  EXPECT_FALSE(assemble_in(Dialect::textbook, "J agian\n" + snippet).ok);
  EXPECT_TRUE(assemble_in(Dialect::textbook, snippet + "J agian\n").ok);
}

TEST(Hints, StoppingIsNotCountedAsAnError) {
  std::string text;
  for (int n = 0; n < 300; ++n) text += "frob\n";
  for (const Dialect dialect : {Dialect::mars, Dialect::textbook}) {
    const Assembly assembly = assemble_in(dialect, text);
    EXPECT_EQ(assembly.error_count(), 200);
    EXPECT_THAT(assembly.messages(), HasSubstr("a.s:200:1: note: too many errors; stopping"));
  }
}

TEST(Hints, AHexImageAmongSourcesIsOneError) {
  std::string image;
  for (int n = 0; n < 300; ++n) image += fmt::format("{:08x}\n", 0xac080000 + n);
  AssemblerOptions options{.dialect = std::nullopt};
  options.read_include = [&](const std::string& path, size_t) { return SourceFile(path, image); };
  const std::string wanted = "code.asm: error: this is a hex image, and not assembly\n";
  for (const Sources& files :
       {Sources{{"a.s", "nop"}, {"code.asm", image}}, Sources{{"a.s", ".include \"code.asm\""}}}) {
    const Assembly assembly = assemble(files, options);
    EXPECT_EQ(assembly.error_count(), 1);
    EXPECT_THAT(assembly.messages(), testing::StartsWith(wanted));
  }

  image = "0x00000001\n0x00000002\n";
  EXPECT_TRUE(assemble({{"a.s", ".data\n.word\n.include \"values.txt\""}}, options).ok);
}

TEST(Hints, AMacroIsNotBlamedForWhatFollowsIt) {
  const Assembly assembly =
      assemble({{"a.s", ".data\n.word 1"},
                {"b.s", ".data 0x10010000\n.word 2\n.text\n.macro m\nnop\n.end_macro\nm"}});
  EXPECT_THAT(assembly.messages(), HasSubstr("this data lies over"));
  EXPECT_THAT(assembly.messages(), Not(HasSubstr("use of macro")));
}

}  // namespace
}  // namespace mipsoc
