// The real window, on an X server of the test's own, with real key events.
#include <csignal>
#include <cstring>

#include "testbench/tests/support.h"

namespace mipsoc {
namespace {

class Window : public CommandTest {
 protected:
  void SetUp() override {
    if (!has_sdl) GTEST_SKIP() << "built without SDL2";
    server_ =
        dir.start(split("Xvfb -displayfd 1 -screen 0 1280x800x24 -nolisten tcp -noreset -fbdir ."));
    ASSERT_TRUE(eventually([&] { return server_.output_so_far().ends_with('\n'); }));
    display_ = ":" + split(server_.output_so_far(), '\n').at(0);
  }

  void TearDown() override {
    if (server_.pid == 0) return;
    kill(server_.pid, SIGTERM);
    server_.wait();
  }

  Process open(const std::string& path, const std::string& flags, Words command = {}) {
    command.insert(command.end(), {"env", "DISPLAY=" + display_, "SDL_VIDEODRIVER=x11",
                                   "SDL_AUDIODRIVER=dummy", mipsoc_path(), "run", path});
    for (const std::string& word : split(flags)) command.push_back(word);
    Process process = dir.start(command);
    EXPECT_TRUE(
        eventually([&] { return !(id_ = xdotool("search --onlyvisible --name cycles")).empty(); }));
    xdotool("windowmove " + id_ + " 0 0 mousemove 50 50");
    return process;
  }

  std::string xdotool(const std::string& words) const {
    const std::string output =
        dir.run(split("env DISPLAY=" + display_ + " xdotool " + words)).output;
    return output.substr(0, output.find('\n'));
  }

  std::string title() const { return xdotool("getwindowname " + id_); }

  // The server keeps its screen in a file, which ends with the pixels.
  uint32_t pixel(size_t x, size_t y) const {
    const std::string screen = dir.read("Xvfb_screen0");
    uint32_t color = 0;
    std::memcpy(&color, &screen.at(screen.size() - 4 * (1280 * (800 - y) - x)), 3);
    return color;
  }

  std::string id_;

 private:
  Process server_;
  std::string display_;
};

TEST_F(Window, SnakeIsPlayedResizedClosedAndReplayed) {
  const std::string snake = source_path("programs/games/snake.asm");
  const Process game = open(snake, "--record game.keys --stats live.json --screenshot live.png");
  EXPECT_THAT(title(), testing::MatchesRegex("snake.asm - [0-9,]+ cycles, CPI .*"));

  // A wall in the corner ends on a sharp edge, at any size.
  constexpr uint32_t wall = 0x55627a;
  EXPECT_TRUE(eventually([&] { return pixel(7, 30) == wall && pixel(8, 30) != wall; }));
  xdotool("windowsize " + id_ + " 1024 512");
  EXPECT_TRUE(eventually([&] { return pixel(15, 60) == wall && pixel(16, 60) != wall; }));

  xdotool("key r Up");
  EXPECT_TRUE(
      eventually([&] { return game.output_so_far().find("Game over") != std::string::npos; }));
  xdotool("key ctrl+q");
  const ProcessResult result = game.wait();
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.errors, HasSubstr("the window was closed"));
  EXPECT_THAT(dir.read("game.keys"), HasSubstr(" w\n"));

  for (const std::string& core : cores()) {
    const Outcome replay =
        run_file(snake, "--headless --keys game.keys --screenshot replay.png --core " + core);
    EXPECT_EQ(replay.stats.at("cycles"), flatten_json(dir.read("live.json")).at("cycles"));
    EXPECT_EQ(replay.output, result.output);
    EXPECT_TRUE(dir.read("replay.png") == dir.read("live.png"));
  }
}

TEST_F(Window, TheLastFrameStaysAfterTheEnd) {
  dir.write("a.asm", "li $t0, 0xff8000\nsw $t0, 0($gp)");
  const Process process = open("a.asm", "--bitmap 256x256:32@0x10008000");
  EXPECT_TRUE(eventually([&] { return pixel(10, 10) == 0xff8000; }));
  EXPECT_THAT(title(), HasSubstr("ended"));
  xdotool("key Escape");
  const ProcessResult result = process.wait();
  EXPECT_EQ(result.status, 0) << result.errors;
}

TEST_F(Window, F12StartsAndStopsCapture) {
  dir.write("a.asm", "x: li $a0, 5\nli $v0, 32\nsyscall\nj x");
  const Process process = open("a.asm", "--bitmap 256x256 --vcd a.vcd --trace-from F12");
  xdotool("key F12 sleep 0.2 key F12 sleep 0.2 key F12 sleep 0.2 key ctrl+q");
  EXPECT_THAT(process.wait().errors,
              testing::ContainsRegex("capture starts.*capture stops.*capture starts"));
  EXPECT_THAT(dir.read("a.vcd"), Not(HasSubstr("\n#10\n")));
  EXPECT_THAT(dir.read("a.vcd"), HasSubstr("\nx!\n"));
  EXPECT_EQ(dir.run({"vcd2fst", "a.vcd", "a.fst"}).status, 0);
}

TEST_F(Window, ItAnswersWhileTheProgramSpins) {
  dir.write("a.asm", "x: j x");
  const Process process = open("a.asm", "--bitmap 256x256");
  xdotool("key ctrl+q");
  EXPECT_THAT(process.wait().errors, HasSubstr("the window was closed at a.asm:1"));
}

TEST_F(Window, ALineCanBeTypedInItWhileTheProgramWaits) {
  ASSERT_EQ(dir.run({"mkfifo", "silent"}).status, 0);
  dir.write("a.asm", "li $v0, 5\nsyscall\nmove $a0, $v0\nli $v0, 1\nsyscall\nli $v0, 5\nsyscall");
  const Process process =
      open("a.asm", "--bitmap 256x256", {"sh", "-c", "exec \"$@\" 0<>silent", "sh"});
  xdotool("key 4 9 BackSpace 2 Return");
  EXPECT_TRUE(eventually([&] { return process.output_so_far() == "42"; }));
  xdotool("key ctrl+q");
  EXPECT_EQ(process.wait().status, 0);
}

// A wall down column 3 of 32.
const std::string wall =
    "li $t0, 0x30c060\naddi $s0, $gp, 12\nwall: sw $t0, ($s0)\naddi $s0, $s0, 128\n"
    "blt $s0, 0x10009000, wall\n";

TEST_F(Window, ItOpensOnWhatIsPaintedAndGivesSyscall12EachKey) {
  dir.write("a.asm", wall +
                         "x: li $v0, 12\nsyscall\nmove $a0, $v0\nli $v0, 1\nsyscall\n"
                         "li $a0, 60\nli $v0, 32\nsyscall\nj x");
  const Process process = open("a.asm", "--record a.keys --screenshot live.png --stats live.json",
                               {"sh", "-c", "exec \"$@\" </dev/null", "sh"});
  EXPECT_TRUE(eventually([&] { return pixel(56, 100) == 0x30c060; }));
  xdotool("key a Return Up");
  EXPECT_TRUE(eventually([&] { return process.output_so_far() == "9710119"; }));
  xdotool("key F2 F2 shift+F2 F4 shift+F4");
  EXPECT_TRUE(
      eventually([&] { return title().find("512x256:8@0x10008000") != std::string::npos; }));
  xdotool("key ctrl+q");
  const ProcessResult result = process.wait();
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.errors, HasSubstr("the display is 512x512:16@0x10008000"));

  const Outcome replay = run_file("a.asm", "--headless --keys a.keys --screenshot replay.png");
  EXPECT_EQ(replay.output, "9710119");
  EXPECT_EQ(replay["display.columns"], 64);
  EXPECT_EQ(replay.stats.at("cycles"), flatten_json(dir.read("live.json")).at("cycles"));
  EXPECT_TRUE(dir.read("replay.png") == dir.read("live.png"));
}

TEST_F(Window, OneThatAGuessOpensLeavesAPipeItsKeys) {
  dir.write("a.asm", wall +
                         "li $a0, 50\nli $v0, 32\nsyscall\nx: lw $t0, 0xffff0000\nbeqz $t0, x\n"
                         "lw $t0, 0xffff0004\nbne $t0, 'q', x");
  const Process process =
      open("a.asm", "--stats live.json", {"sh", "-c", "printf abq | \"$@\"", "sh"});
  EXPECT_TRUE(eventually([&] { return title().find("ended") != std::string::npos; }));
  xdotool("key Escape");
  process.wait();
  EXPECT_EQ(flatten_json(dir.read("live.json")), run_file("a.asm", "--headless", "abq").stats);
}

TEST_F(Window, WithNoInputItsKeysReachAProgramThatPolls) {
  dir.write(
      "a.asm",
      wall + "x: lw $t0, 0xffff0000\nbeqz $t0, x\nlw $a0, 0xffff0004\nli $v0, 1\nsyscall\nj x");
  const Process process = open("a.asm", "", {"sh", "-c", "exec \"$@\" </dev/null", "sh"});
  xdotool("key a");
  EXPECT_TRUE(eventually([&] { return process.output_so_far() == "97"; }));
  xdotool("key ctrl+q");
  EXPECT_EQ(process.wait().status, 0);
}

TEST_F(Window, PlayCanBeSpedUpWithoutChangingACount) {
  dir.write("a.asm",
            "li $t0, 500\nx: li $a0, 100\nli $v0, 32\nsyscall\nsubi $t0, $t0, 1\nbnez $t0, x");
  const Process process = open("a.asm", "--bitmap 256x256 --stats live.json");
  xdotool("key F5");
  EXPECT_TRUE(eventually([&] { return title().find("speed 0.75") != std::string::npos; }));
  xdotool("key F6 F6 F6 F6 F6 F6");
  EXPECT_TRUE(eventually([&] { return title().find("ended") != std::string::npos; }));  // of 50 s
  xdotool("key Escape");
  process.wait();
  EXPECT_EQ(flatten_json(dir.read("live.json")),
            run_file("a.asm", "--headless --bitmap 256x256").stats);
}

}  // namespace
}  // namespace mipsoc
