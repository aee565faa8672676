// Mars Bot: how it moves, and its picture.
#include "peripherals/frame.h"
#include "testbench/tests/support.h"

namespace mipsoc {
namespace {

class Bot : public CommandTest {
 protected:
  Outcome drive(const std::string& body, const std::string& flags = "") const {
    return run(R"(
        .macro put(%address, %value)
          li $t0, %value
          sw $t0, %address
        .end_macro
        .macro track(%on)
          li $t0, %on
          sb $t0, 0xffff8020
        .end_macro
        .macro go(%heading, %ms)
          put(0xffff8010, %heading)
          put(0xffff8050, 1)
          li $a0, %ms
          li $v0, 32
          syscall
        .end_macro
        .macro show(%address)
          lw $a0, %address
          li $v0, 1
          syscall
          li $a0, ' '
          li $v0, 11
          syscall
        .end_macro
        .macro where
          show(0xffff8030)
          show(0xffff8040)
        .end_macro
        )" + body,
               "--headless --screenshot s.png " + flags);
  }
  Frame picture() const { return read_png(dir.path("s.png")); }
  static bool is_blue(uint32_t color) { return color == 0x0000ff; }
};

TEST_F(Bot, ItMovesAPixelIn40MsAlongItsHeading) {
  for (const std::string& core : cores()) {
    EXPECT_EQ(drive("go(90, 4000)\nwhere\ngo(180, 2000)\nwhere\ngo(-30, 400)\nwhere\n"
                    "put(0xffff8050, 0)\nli $a0, 1000\nli $v0, 32\nsyscall\nwhere",
                    "--core " + core)
                  .output,
              "100 0 100 50 95 41 95 41 ");
  }
}

TEST_F(Bot, ALoopCanWaitForItToArrive) {
  const Outcome outcome = drive("go(90, 0)\nwait: lw $t0, 0xffff8030\nblt $t0, 5, wait");
  EXPECT_NEAR(std::stod(outcome.stats.at("seconds")), 0.2, 0.001);
}

TEST_F(Bot, ALineIsStraightFromWhereItsTrackBegan) {
  drive(
      "go(90, 4000)\ngo(180, 4000)\ntrack(1)\ngo(90, 4000)\ntrack(0)\n"
      "track(1)\ngo(180, 4000)\ngo(90, 4000)\ntrack(0)");
  const Frame frame = picture();
  EXPECT_EQ(frame.width, 512);
  EXPECT_FALSE(is_blue(frame.at(100, 50)));
  EXPECT_TRUE(is_blue(frame.at(150, 100)));
  EXPECT_TRUE(is_blue(frame.at(250, 150)));
  EXPECT_FALSE(is_blue(frame.at(200, 150)));
}

TEST_F(Bot, ATrackThatLeavesThePictureIsBroughtBackIn) {
  drive("go(315, 20000)\ntrack(1)\ngo(270, 20000)\nnop");
  EXPECT_GT(
      std::ranges::count_if(picture().colors, [](uint32_t c) { return is_blue(c & 0xffffff); }),
      100);
}

TEST_F(Bot, TheKeypadStandsBesideIt) {
  drive("go(135, 1000)\nli $t0, 0x3f\nsb $t0, 0xffff0010");
  EXPECT_EQ(picture().width, 512 + 540);
}

TEST_F(Bot, AnArrayOverItsRegistersIsLeftAlone) {
  EXPECT_EQ(drive("li $t1, 0xffff8000\nli $t0, 7\nnext: sw $t0, ($t1)\naddiu $t1, $t1, 4\n"
                  "bne $t1, 0xffff8100, next\nli $a0, 1000\nli $v0, 32\nsyscall\nwhere")
                .output,
            "7 7 ");
}

}  // namespace
}  // namespace mipsoc
