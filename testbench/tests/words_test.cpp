// How flags and arguments are split, on the command line and in a spec.
#include "support/words.h"

#include "course/grade/spec.h"
#include "testbench/tests/support.h"

namespace mipsoc {
namespace {

using testing::ElementsAre;

class SplitWords : public CommandTest {
 protected:
  Spec spec_with(const std::string& flags, const std::string& arguments = "") {
    dir.write("spec.ini", "[assignment]\nsource = a.c\ncflags = " + flags +
                              "\n[test t]\nexpect-exit = 0\narguments = " + arguments);
    return read_spec(dir.path("spec.ini"), {});
  }
};

TEST_F(SplitWords, FlagsAreAShellsOnTheCommandLineAndInASpec) {
  const std::string flags =
      R"( -O1  '-DA="x y"' -I"my dir" a\ b "" -DB='"#1 x"' -DC=\"c\" "-DD=\"\n\\n\"" '\')";
  const Words words = {"-O1",          "-DA=\"x y\"", "-Imy dir",      "a b", "",
                       "-DB=\"#1 x\"", "-DC=\"c\"",   R"(-DD="\n\n")", "\\"};
  std::string lines;
  for (const std::string& word : words) lines += word + "\n";
  ASSERT_EQ(dir.run({"sh", "-c", "printf '%s\\n' " + flags}).output, lines);
  EXPECT_EQ(split_words(flags, WordsOf::command_line), words);
  EXPECT_EQ(spec_with(flags + " # why").cflags, words);
}

TEST_F(SplitWords, TheCommandLineHasNoCommentsAndNoLoneQuotes) {
  EXPECT_THAT(split_words("$HOME a#b -DN='1'", WordsOf::command_line),
              ElementsAre("$HOME", "a#b", "-DN=1"));
  EXPECT_THROW(split_words("-D'x", WordsOf::command_line), std::invalid_argument);
}

TEST_F(SplitWords, ASpecKeepsItsCharacterConstantsAndApostrophes) {
  const Spec spec = spec_with(R"(-DA=',' -DB='\n' -DC='\'' -DD='"' -DE=don't)",
                              R"(don't won't 'a b' "c\" d\e 5" # f)");
  EXPECT_THAT(spec.cflags,
              ElementsAre("-DA=','", R"(-DB='\n')", R"(-DC='\'')", "-DD='\"'", "-DE=don't"));
  EXPECT_THAT(spec.tests.at(0).settings.soc.arguments,
              ElementsAre("don't", "won't", "a b", "c\\", "d\\e", "5\""));
}

}  // namespace
}  // namespace mipsoc
