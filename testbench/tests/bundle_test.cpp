// The bundle, and the Gradescope autograder that is made of it, in roots that have nothing of ours.
#include <filesystem>

#include "course/lms/zip_file.h"
#include "testbench/tests/grade_support.h"

namespace mipsoc {
namespace {

namespace fs = std::filesystem;

class Bundle : public CommandTest {
 protected:
  void SetUp() override {
    if (dir.run(split("unshare -r true")).status != 0) GTEST_SKIP() << "no user namespaces";
    succeed({source_path("packaging/bundle.sh"), fs::path(mipsoc_path()).parent_path(),
             dir.path("made")});
    fs::create_directory(dir.path("root"));
    fs::rename(dir.path("made"), dir.path("root/a bundle"));
  }

  std::string succeed(const Words& command) const {
    const ProcessResult result = dir.run(command);
    EXPECT_EQ(result.status, 0) << result.output << result.errors;
    return result.output + result.errors;
  }

  static Words in_empty_root(const std::string& words) {
    Words command = {"env", "-i", "unshare", "-r", "--root=root", "/a bundle/bin/mipsoc"};
    for (const std::string& word : split(words)) command.push_back(word);
    return command;
  }
};

TEST_F(Bundle, MarksAClassAndDrawsAGameInAnEmptyRoot) {
  std::string utf_16 = "\xff\xfe";
  for (const char c : doubler) utf_16 += {c, '\0'};
  dir.write("root/spec.ini", "[test t]\ninput = 4\nexpect-output = 8");
  dir.write("root/c.zip", zipped({{"zoë_1_2_a.asm", {utf_16}}}));
  EXPECT_THAT(succeed(in_empty_root("grade spec.ini c.zip")), testing::StartsWith("zoë_1: 1 of 1"));

  fs::copy(source_path("programs/games"), dir.path("root/games"), fs::copy_options::recursive);
  const std::string flags = "--headless --seed 1 --max-time 500 --screenshot ";
  const ProcessResult game = dir.run(in_empty_root("run games/miner.asm " + flags + "there.png"));
  EXPECT_THAT(game.errors, Not(HasSubstr("Fontconfig")));
  mipsoc("run root/games/miner.asm " + flags + "here.png");
  EXPECT_TRUE(dir.read("root/there.png") == dir.read("here.png"));
}

TEST_F(Bundle, FindsItsWindowThroughALink) {
  if (!has_sdl) GTEST_SKIP() << "built without SDL2";
  fs::create_symlink("root/a bundle/bin/mipsoc", dir.path("link"));
  const ProcessResult snake = dir.run({"env", "SDL_VIDEODRIVER=dummy", "./link", "run", "--mute",
                                       "--max-time=50", source_path("programs/games/snake.asm")});
  EXPECT_EQ(snake.status, 124);
  EXPECT_THAT(snake.errors, Not(HasSubstr("warning")));
}

TEST_F(Bundle, MakesAnAutograderThatHasAllThatTheSpecNeeds) {
  dir.write("course/common/h.asm", ".include \"more/nop.asm\"");
  dir.write("course/common/more/nop.asm", "nop");
  dir.write("course/lab's/ref.asm", ".include \"body.asm\"");
  dir.write("course/lab's/body.asm", doubler);
  dir.write("course/lab's/spec.ini",
            "[test t]\nharness = ../common/h.asm\nreference = ref.asm\ndraw-input = 1 "
            "99999\ndraw-by = student");
  const std::string bundled = dir.path("root/a bundle/bin/mipsoc");
  succeed({bundled, "autograder", "course/lab's/spec.ini"});
  dir.write("wrong.asm", "nop");
  succeed({mipsoc_path(), "grade", "course/lab's/spec.ini", "wrong.asm", "--student", "a@x.edu",
           "--json", "here.json"});

  // Gradescope's folders, beside the host's shell and tools.
  const std::string gradescope = R"(set -e
    for top in usr bin lib lib64 dev; do mkdir -p host/$top; mount --rbind /$top host/$top; done
    mkdir -p host/tmp host/autograder/results
    unzip -qo autograder.zip -d host/autograder/source
    chmod -R a-x+X host/autograder/source
    install host/autograder/source/run_autograder host/autograder
    unshare --root=host sh -c 'cd /autograder && bash source/setup.sh && ./run_autograder')";
  const auto results_of = [&](const std::string& source) {
    dir.write("host/autograder/submission/work.asm", source);
    dir.write("host/autograder/submission_metadata.json",
              R"({"users": [{"email": "b@x.edu"}, {"email":"a@x.edu"}]})");
    succeed({"env", "-u", "TMPDIR", "unshare", "-rm", "sh", "-c", gradescope});
    return flatten_json(dir.read("host/autograder/results/results.json"));
  };
  EXPECT_EQ(results_of(doubler).at("score"), "1.0");
  EXPECT_EQ(results_of("nop").at("tests.0.output"),
            flatten_json(dir.read("here.json")).at("submissions.0.tests.0.feedback"));

  dir.write("absolute.ini", "[test t]\nreference = " + dir.path("wrong.asm"));
  EXPECT_THAT(dir.run({bundled, "autograder", "absolute.ini"}).errors,
              HasSubstr("relative to the spec"));
  EXPECT_THAT(mipsoc("autograder absolute.ini").errors, HasSubstr("this needs the bundle"));
}

}  // namespace
}  // namespace mipsoc
