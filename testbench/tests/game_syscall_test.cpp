#include "peripherals/frame.h"
#include "testbench/tests/support.h"

namespace mipsoc {
namespace {

class GameSyscalls : public CommandTest {
 protected:
  // `ask(...)` makes a call and prints $v0; `where(...)` prints $v1 too. $s7 points at a title.
  Outcome call(const std::string& body, const std::string& flags = "") const {
    return run(".include \"" + source_path("programs/games/common.asm") + "\"\n" + R"(
        .macro ask(%n, %id)
          sys(%n, %id)
          move $t9, $v0
          print("", $t9, " ")
        .end_macro
        .macro where(%n, %id)
          ask(%n, %id)
          print("", $v1, "; ")
        .end_macro
        string($s7, "Game")
        )" + body,
               "--headless --seed 1 --screenshot s.png " + flags);
  }

  const std::string invaders = "sys(100, $s7, 800, 600)\nsys(105, 0, 1)\n";
  const std::string miner = "sys(100, $s7, 800, 600)\nsys(102, 0, 1)\n";

  // One corridor along row 1, from column 1 to `last_column`.
  static std::string corridor(int last_column) {
    return ".byte 1:26\n.byte 0:" + std::to_string(last_column) +
           "\n.byte 1:" + std::to_string(474 - last_column) + "\n";
  }
};

TEST_F(GameSyscalls, NoReadoutCoversTheProgramsText) {
  // The pixels of the text's own colour.
  const auto letters = [&](int x, int y) {
    call("string($s6, \"lives: 3\")\nsys(200)\nmove $a3, $s6\nsys(207, 1, " + std::to_string(x) +
         ", " + std::to_string(y) + ")\nsys(201)");
    return std::ranges::count_if(read_png(dir.path("s.png")).colors,
                                 [](uint32_t color) { return (color & 0xffffff) == 0xffe14d; });
  };
  const auto in_the_open = letters(300, 300);
  EXPECT_GT(in_the_open, 200);
  EXPECT_EQ(letters(640, 25), in_the_open);
  EXPECT_EQ(letters(10, 25), in_the_open);
}

TEST_F(GameSyscalls, InvadersObjectsMoveAndAreHurt) {
  EXPECT_EQ(call(invaders + R"(
      sys(102, -2, 100, 50, 9)
      sys(121, -2)
      where(110, -2)
      sys(113, -2, 0)
      sys(113, -2, 7)
      ask(112, -2)
      sys(114, -2, 5)
      sys(121, -2)
      where(110, -2)
      ask(115, -2)
      sys(114, -2, 99)
      sys(121, -2)
      ask(118, -2)
      where(110, -2)
      sys(107, -2, 10, 20, 6)
      ask(108, -2)
      sys(109, -2)
      sys(121, -2)
      ask(108, -2)
      where(110, -2)
      sys(101, 1, 0, 0, 8)
      sys(114, 1, 1)
      ask(118, 1)
      ask(116, 77))")
                .output,
            "109 50; 0 105 50; 5 0 105 50; 0 1 10 14; 1 116 ");
}

TEST_F(GameSyscalls, TheMinersStepBackUndoesItsStepForward) {
  EXPECT_EQ(call(miner + R"(
      sys(105, 1, 0, 0, 0)
      sys(115, 1, 0)
      where(108, 1)
      sys(115, 1, -87)
      ask(113, 1)
      where(108, 1)
      sys(112, 1, 12)
      sys(110, 1)
      sys(110, 1)
      where(108, 1)
      sys(119, 1)
      sys(110, 1)
      sys(110, 1)
      where(108, 1)
      ask(118, 1)
      ask(120, 1)
      sys(123, 1)
      ask(122, 1))")
                .output,
            "389 100; -87 369 81; 345 82; 369 81; 1 0 0 ");
}

TEST_F(GameSyscalls, TheMinersGridHas46Cells) {
  const Words cells =
      split(call(miner + "li $s0, 47\nx: where(104, 0)\nsubi $s0, $s0, 1\nbnez $s0, x\n"
                         "sys(103, 0, 2)\nwhere(104, 0)")
                .output,
            ';');
  EXPECT_EQ(std::set<std::string>(cells.begin(), cells.begin() + 46).size(), 46);
  EXPECT_EQ(cells.at(46), " -1 -1");
  EXPECT_NE(cells.at(47), " -1 -1");
}

TEST_F(GameSyscalls, TheMazeIsTheProgramsOwn) {
  const std::string ask = ".text\nsys(200)\nwhere(209, 0)\nsys(204, 2)\nwhere(209, 0)\n";
  const std::string second = ".byte 1:52\n.byte 0\n.byte 1:447\n";
  EXPECT_EQ(call(".data\nmaze_bitmap2: " + second + "maze_bitmap1: " + corridor(1) + ask).output,
            "30 30; 60 60; ");
  EXPECT_EQ(call(".data\n.word 750, 600, 30, 30, 20, 25\n" + corridor(1) + second + ask).output,
            "30 30; 60 60; ");
  EXPECT_EQ(call(".data\n.word 750, 600, 30, 30, 20, 25\n" + corridor(1) + ask).output,
            "30 30; 30 30; ");
  EXPECT_EQ(call(ask).status, 0);
}

TEST_F(GameSyscalls, MonstersKeepToCorridorsTurnBackAndTeleportFromLevelTwo) {
  const auto walk = [&](int last_column, int level, int steps) {
    return split(call(".data\nmaze_bitmap: " + corridor(last_column) +
                      ".text\nsys(200)\nsys(204, " + std::to_string(level) +
                      ")\nsys(205, 0, 690, 30, 1)\nsys(205, 0, 30, 30, 2)\nli $s0, " +
                      std::to_string(steps) +
                      "\nx: sys(213)\nask(208, 0)\ntnei $v1, 30\nsubi $s0, $s0, 1\nbnez $s0, x")
                     .output);
  };
  const auto jumps = [](const Words& xs) {
    int count = 0;
    for (size_t i = 1; i < xs.size(); ++i)
      count += std::abs(std::stoi(xs[i]) - std::stoi(xs[i - 1])) != 2 ? 1 : 0;
    return count;
  };
  const Words dead_end = walk(2, 1, 20);
  EXPECT_EQ(dead_end.at(14), "60");
  EXPECT_EQ(dead_end.at(19), "50");
  const Words chase = walk(23, 1, 3000);
  EXPECT_EQ(chase.size(), 3000);
  EXPECT_EQ(jumps(chase), 0);
  EXPECT_GT(jumps(walk(23, 2, 3000)), 0);
}

TEST_F(GameSyscalls, ChangesShowAtTheRefresh) {
  const auto picture = [&](const std::string& body) {
    call(invaders + "sys(119)\n" + body);
    return read_png(dir.path("s.png"));
  };
  const std::string text =
      "string($t0, \"caf\xe9 <b>\")\nsys(104, -1, 100, 300, $t0)\nsys(101, 1, 320, 440, 8)\n";
  const Frame empty = picture("");
  EXPECT_EQ(empty.width, 800);
  EXPECT_TRUE(picture(text) == empty);
  EXPECT_NE(picture(text + "sys(119)").at(370, 500), empty.at(370, 500));
}

TEST_F(GameSyscalls, TheSetIsRecognisedOrNamed) {
  const std::string ambiguous = "sys(100, $s7, 800, 600)\nsys(108, 5)";
  EXPECT_THAT(call(ambiguous).errors, HasSubstr("(is_active)"));
  EXPECT_THAT(call(ambiguous, "--game miner").errors, HasSubstr("(get_location)"));
  EXPECT_THAT(call("string($s7, \"GOLD MINER\")\n" + ambiguous).errors,
              HasSubstr("(get_location)"));
}

TEST_F(GameSyscalls, ABadCallNamesItselfAndTheValue) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"sys(201)", "syscall 201 (refresh): there is no screen yet"},
      {"sys(119)", "syscall 119 (refresh): there is no screen yet"},
      {"sys(100, $s7, 800, 99999)", "a screen of 800 by 99999 is out of range"},
      {"sys(200)\nsys(206, 4, 0, 0, 2)", "syscall 206 (move): no monster has id 4"},
      {"sys(200)\nsys(205, 0, 0, 0, 3)", "type 3 is not"},
      {invaders + "sys(110, 80)", "syscall 110 (get_location): no object has id 80"},
      {invaders + "x: addiu $s0, $s0, 1\nsys(106, $s0, 0, 0, 1)\nj x",
       "id 4097 would be one object over the limit"},
      {miner + "sys(105, 2, 1, 0, 0)\nsys(115, 2, 3)",
       "syscall 115 (swing_hook): object 2 is not a hook"},
      {miner + "sys(124)", "no such service"},
  };
  for (const auto& [body, cause] : cases) {
    const Outcome outcome = call(body);
    EXPECT_EQ(outcome.status, 70);
    EXPECT_THAT(outcome.errors, testing::AllOf(HasSubstr(cause), HasSubstr("test.asm:")));
  }
}

}  // namespace
}  // namespace mipsoc
