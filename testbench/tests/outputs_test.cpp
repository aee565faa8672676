// No output costs anybody a file: not an input, not a program, and not another output.
#include <filesystem>

#include "assembler/recognizer.h"
#include "testbench/tests/support.h"

namespace mipsoc {
namespace {

namespace fs = std::filesystem;

// Each takes its output's name last.
const Words writers = {"run a.asm --headless --stats",
                       "run a.asm --headless --vcd",
                       "run a.asm --headless --fst",
                       "run a.asm --headless --kanata",
                       "run a.asm --headless --report",
                       "run a.asm --headless --profile",
                       "run a.asm --headless --screenshot",
                       "run a.asm --headless --record",
                       "run a.asm --headless --rtl-vcd",
                       "cosim a.asm --headless --vcd",
                       "asm a.asm --dump .text HexText",
                       "asm a.asm --dump .text SegmentWindow",
                       "asm a.asm --dump .data AsciiText",
                       "asm a.asm --dump .data Binary",
                       "diagram a.asm --output",
                       "diagram a.asm --format csv --output",
                       "diagram a.asm --format latex --output",
                       "diagram a.asm --stats",
                       "sweep a.asm --forwarding on,off --csv",
                       "sweep a.asm --forwarding on,off --svg",
                       "mars a.asm --stats",
                       "mars a.asm dump .text HexText",
                       "grade spec.ini a.asm --csv",
                       "grade spec.ini a.asm --json",
                       "grade spec.ini a.asm --junit",
                       "grade spec.ini a.asm --gradescope"};

class OutputFiles : public CommandTest {
 protected:
  OutputFiles() {
    dir.write("a.asm", ".data\n.asciiz \"j a b \"\n.text\nnop\nli $a0, 7\nli $v0, 1\nsyscall\n");
    dir.write("spec.ini", "[test seven]\nexpect-output = 7\n");
  }

  ProcessResult shell(const std::string& script) const {
    return dir.run({"bash", "-c", "mipsoc() { \"$0\" \"$@\"; }; " + script, mipsoc_path()});
  }

  // Its standard output is a pipe that nobody reads.
  ProcessResult unheard(const std::string& words) const {
    return shell("exec > >(:); wait $!; mipsoc " + words);
  }

  Flat files() const {
    Flat all;
    for (const fs::path& path : fs::recursive_directory_iterator(dir.path()))
      all[path] = is_regular_file(symlink_status(path)) ? read_file(path) : "";
    return all;
  }

  void expect_refused(const std::string& words, const std::string& cause) const {
    const Flat before = files();
    const ProcessResult result = shell("mipsoc " + words);
    EXPECT_EQ(result.status, 64) << words;
    EXPECT_THAT(result.errors, HasSubstr(cause)) << words;
    EXPECT_TRUE(files() == before) << words;
  }
};

TEST_F(OutputFiles, NoneReplacesAProgramAnInputOrAnOption) {
  dir.write("homework", "Ada Lovelace\r\n# Sums\r\nmain: addi $t0, $t0, 1\r\n");
  fs::create_hard_link(dir.path("a.asm"), dir.path("hard"));
  fs::create_symlink("new.asm", dir.path("soft"));
  for (const std::string& writer : writers) {
    expect_refused(writer + " homework", "it holds a program");
    expect_refused(writer + " hard", "already uses that file");
    expect_refused(writer + " soft", "named like a source file");
    expect_refused(writer + " --quiet", "--quiet");
  }
}

TEST_F(OutputFiles, EachReplacesItsOwnEarlierOneThroughALink) {
  fs::create_directory(dir.path("far"));
  fs::create_symlink("far/out", dir.path("link"));
  for (const std::string& writer : writers) {
    fs::remove(dir.path("far/out"));
    for (int time = 0; time < 2; ++time) {
      const ProcessResult result = mipsoc(writer + " link");
      EXPECT_EQ(result.status, 0) << writer << ": " << result.errors;
    }
    EXPECT_TRUE(fs::is_symlink(dir.path("link")));
    EXPECT_NE(dir.read("far/out"), "");
  }
}

TEST(Recognizer, KnowsEveryShippedProgramByItsTextAlone) {
  int programs = 0;
  for (const char* folder : {"programs", "rtl"}) {
    for (const fs::path& path : fs::recursive_directory_iterator(source_path(folder))) {
      const std::string extension = path.extension();
      if (extension != ".asm" && extension != ".sv" && extension != ".c" && extension != ".S")
        continue;
      EXPECT_TRUE(looks_like_program(read_file(path))) << path;
      ++programs;
    }
  }
  EXPECT_GT(programs, 40);
}

TEST_F(OutputFiles, AForgottenNameCostsNoSubmissionOrSetting) {
  dir.write("class/a.txt", "I could not finish.");
  dir.write("class/b.asm", "nop");
  expect_refused("grade spec.ini --csv class/*", "among the submissions");
  dir.write("class/a.asm.txt", "nop");
  expect_refused("grade spec.ini --csv class/*", "will not write class/a.asm.txt");
  dir.write("game.keys", "5 w");
  expect_refused("run --stats game.keys a.asm", "it is a key script");
  expect_refused("run --stats spec.ini a.asm", "a configuration file or a spec");
  for (const std::string name : {"matrix.cpp", "matrix.cc", "matrix.h", "matrix.hpp"}) {
    dir.write(name, "int size();");
    expect_refused("run a.asm --profile " + name, "named like a source file");
  }
  dir.write("defs", "# nothing yet");
  dir.write("b.asm", ".include \"defs\"\nnop");
  expect_refused("run b.asm --stats defs", "already uses that file");
  expect_refused("run a.asm --config defs --stats defs", "already uses that file");
  EXPECT_EQ(mipsoc("run a.asm --record game.keys").status, 0);
}

TEST_F(OutputFiles, OneBadOutputTouchesNoOther) {
  dir.write("old.json", "old");
  fs::create_symlink("old.json", dir.path("link.json"));
  fs::create_symlink("loop", dir.path("loop"));
  expect_refused("run a.asm --stats link.json --vcd nodir/x.vcd", "cannot write nodir/x.vcd");
  expect_refused("run a.asm --stats link.json --trace-from nowhere --vcd x", "no label");
  expect_refused("diagram a.asm --output old.json --stats .", "Is a directory");
  expect_refused("asm a.asm --dump .text HexText old.json --dump .text Hax b", "a dump format");
  expect_refused("mars a.asm dump .text HexText old.json --stats old.json/x", "Not a directory");
  EXPECT_THAT(mipsoc("run a.asm --stats loop").errors, HasSubstr("levels of symbolic links"));
}

TEST_F(OutputFiles, NoTwoShareAFile) {
  fs::create_directory_symlink(".", dir.path("here"));
  fs::create_symlink("x", dir.path("to-x"));
  for (const char* outputs : {"--vcd x.vcd --stats x.gtkw", "--fst x.fst --profile x.gtkw-names",
                              "--vcd x.gtkw", "--fst x.fst --vcd x.vcd --stats x.fst.gtkw",
                              "--stats x --vcd here/x", "--stats x --profile to-x"})
    expect_refused(std::string("run a.asm ") + outputs, "two things to that file");
  expect_refused("cosim a.asm --stats cosim.vcd", "two things to that file");
  dir.write("log", "earlier\n");
  expect_refused("run a.asm --stats log >>log", "already goes to that file");
  EXPECT_EQ(mipsoc("run a.asm --stats /dev/null --vcd /dev/null").status, 0);
}

TEST_F(OutputFiles, AnOpenDescriptorIsAddedTo) {
  dir.write("log", "earlier\n");
  shell("mipsoc run a.asm --stats /dev/stdout >>log");
  EXPECT_THAT(dir.read("log"), testing::StartsWith("earlier\n7\n{"));
  dir.write("log", "earlier\n");
  shell("mipsoc run a.asm --stats /dev/fd/3 3>>log");
  EXPECT_THAT(dir.read("log"), testing::StartsWith("earlier\n{"));
  expect_refused("run a.asm --stats /dev/fd/3 3>&-", "Bad file descriptor");
}

TEST_F(OutputFiles, AClosedStreamLeaksIntoNoFile) {
  for (const std::string closed : {">&-", "2>&-", "<&- >&- 2>&-"}) {
    fs::remove(dir.path("s.json"));
    const ProcessResult result = shell("mipsoc run a.asm --stats s.json " + closed);
    EXPECT_EQ(result.status, closed == "2>&-" ? 0 : 74);
    EXPECT_EQ(flatten_json(dir.read("s.json")).at("instructions"), "4") << closed;
  }
}

TEST_F(OutputFiles, AReaderThatLeavesCostsNoFile) {
  dir.write("endless.asm", "x: li $v0, 1\nsyscall\nj x");
  for (const std::string words :
       {"grade spec.ini a.asm --csv", "grade spec.ini a.asm --csv - --json",
        "sweep a.asm --forwarding on,off --csv", "diagram a.asm --stats", "mars a.asm --stats",
        "asm a.asm --dump .data HexText - --dump .text HexText", "run a.asm --profile - --stats",
        "run endless.asm --record", "run endless.asm 2>&1 --stats"}) {
    fs::remove(dir.path("out"));
    EXPECT_EQ(unheard(words + " out").status, 74) << words;
    EXPECT_TRUE(dir.has("out")) << words;
  }
}

}  // namespace
}  // namespace mipsoc
