// Finding the bitmap display: from comments, from a README, and from what is painted.
#include <fmt/core.h>

#include <filesystem>

#include "peripherals/frame.h"
#include "testbench/tests/support.h"

namespace mipsoc {
namespace {

// Stores `value` in word $t0 of `count`, from `base`. It may use $t0, and leaves its word in $t1.
std::string fill(const std::string& base, int count, const std::string& value) {
  return fmt::format(
      "li $s0, {}\nli $t0, 0\nnext:\n{}\nsll $t2, $t0, 2\naddu $t2, $t2, $s0\nsw $t1, ($t2)\n"
      "addiu $t0, $t0, 1\nblt $t0, {}, next\n",
      base, value, count);
}

// The same, with x in $t3 and y in $t4.
std::string fill(const std::string& base, int columns, int rows, const std::string& value) {
  return fill(base, columns * rows,
              fmt::format("remu $t3, $t0, {0}\ndivu $t4, $t0, {0}\n{1}", columns, value));
}

// A yellow disc on blue.
std::string disc(const std::string& base, int columns, int rows) {
  const int radius = std::min(columns, rows) / 3;
  return fill(base, columns, rows,
              fmt::format("subi $t3, $t3, {}\nsubi $t4, $t4, {}\nmul $t3, $t3, $t3\n"
                          "mul $t4, $t4, $t4\nadd $t3, $t3, $t4\nli $t1, 0x203080\n"
                          "bgt $t3, {}, out\nli $t1, 0xffd700\nout:",
                          columns / 2, rows / 2, radius * radius));
}

const std::string one_pixel = "\nli $t1, 0xff8000\nsw $t1, 4($gp)\n";

class FindDisplay : public CommandTest {
 protected:
  static std::string display_of(const Outcome& outcome) {
    EXPECT_FALSE(outcome.stats.empty()) << outcome.errors;
    if (!outcome.stats.contains("display.base")) return "none";
    return fmt::format("{}x{}@{:#x}", outcome["display.columns"], outcome["display.rows"],
                       outcome["display.base"]);
  }
  std::string found(const std::string& source, const std::string& flags = "") const {
    return display_of(run(source, "--headless " + flags));
  }
};

TEST_F(FindDisplay, APictureGivesItsBaseAndSize) {
  for (const auto& [base, columns, rows] : {std::tuple("0x10000000", 64, 64),
                                            {"0x10008000", 16, 16},
                                            {"0x10008000", 32, 64},
                                            {"0x10008000", 256, 256},
                                            {"0x10010000", 128, 64},
                                            {"0x10010000", 512, 256},
                                            {"0x10040000", 32, 16},
                                            {"0x10040000", 256, 256},
                                            {"0xffff0000", 128, 128}}) {
    EXPECT_EQ(found(disc(base, columns, rows)), fmt::format("{}x{}@{}", columns, rows, base));
  }
}

TEST_F(FindDisplay, OtherKindsOfPictureAreFound) {
  const std::string gradient = "sll $t1, $t4, 18\nsll $t3, $t3, 9\nor $t1, $t1, $t3";
  EXPECT_EQ(found(fill("0x10040000", 128, 64, gradient)), "128x64@0x10040000");
  const std::string chessboard =
      "xor $t3, $t3, $t4\nandi $t3, $t3, 8\nli $t1, 0xffffff\nmovz $t1, $zero, $t3";
  EXPECT_EQ(found(fill("0x10010000", 64, 64, chessboard)), "64x64@0x10010000");
  const std::string flag =
      "slti $t4, $t4, 16\nli $t1, 0x0057b7\nli $t5, 0xffd700\nmovz $t1, $t5, $t4";
  EXPECT_EQ(found(fill("0x10008000", 32, 32, flag)), "32x32@0x10008000");
}

TEST_F(FindDisplay, ACopyBehindThePictureIsNotShown) {
  const std::string copy =
      "copy: lw $t1, -32768($t2)\nsw $t1, ($t2)\naddi $t2, $t2, 4\nblt $t2, 0x10020000, copy";
  EXPECT_EQ(found(disc("0x10010000", 128, 64) + "addi $t2, $t2, 4\n" + copy), "128x64@0x10010000");
}

TEST_F(FindDisplay, TwoDotsAreEnoughInAGame) {
  const std::string dots = "li $t1, 0x00ff00\nsw $t1, 0x10010010\nsw $t1, 0x10010300\n";
  EXPECT_EQ(found(dots), "none");
  EXPECT_EQ(found(dots + "lw $t0, 0xffff0000\nli $a0, 9\nli $v0, 32\nsyscall"), "16x16@0x10010000");
}

TEST_F(FindDisplay, EveryCoreShowsItAndSaysSoOnce) {
  run(disc("0x10008000", 32, 32),
      "--headless --screenshot given.png --bitmap 512x512:16@0x10008000");
  for (const std::string& core : cores()) {
    const Outcome outcome =
        run(disc("0x10008000", 32, 32), "--headless --quiet --screenshot s.png --core " + core);
    EXPECT_THAT(split(outcome.errors, '\n'),
                testing::ElementsAre(
                    HasSubstr("512x512:16@0x10008000, from what the program paints; --bitmap")));
    EXPECT_EQ(read_png(dir.path("s.png")).at(256, 256), 0xffd700);
    EXPECT_TRUE(dir.read("s.png") == dir.read("given.png"));
  }
}

TEST_F(FindDisplay, AClearedScreenKeepsItsShape) {
  const std::string clear =
      "li $a0, 100\nli $v0, 32\nsyscall\nwipe: sw $zero, ($t2)\nsubi $t2, $t2, 4\nbge $t2, $s0, "
      "wipe";
  EXPECT_EQ(found(disc("0x10040000", 64, 32) + clear), "64x32@0x10040000");
}

TEST_F(FindDisplay, ArraysAreNoPicture) {
  const std::string random = "li $a0, 0\nli $v0, 42\nli $a1, ";
  for (const std::string& value :
       Words{"move $t1, $t0", "mul $t1, $t0, $t0", "mul $t1, $t3, $t4", "li $t1, -1",
             "slt $t1, $t3, $t4\nmul $t1, $t1, 65793", "li $t1, 0xff", "li $t1, 0xffffff",
             "seq $t1, $t3, $t4", "addi $t1, $t0, 1234567", "addu $t1, $s0, $t0",
             "sne $t1, $t3, $t4\nmul $t1, $t1, 999999", "mul $t1, $t4, 123457",
             "sle $t1, $t3, $t4\nneg $t1, $t1",
             "andi $t1, $t0, 3\nseq $t1, $t1, 0\nmul $t1, $t1, 0xffff",
             "mtc1 $t3, $f0\ncvt.s.w $f0, $f0\nmfc1 $t1, $f0",
             random + "16000000\nsyscall\nmove $t1, $a0",
             random + "2\nsyscall\nmul $t1, $a0, 0xff"}) {
    for (const char* base : {"0x10008000", "0x10010000", "0x10040000"})
      EXPECT_EQ(found(fill(base, 64, 64, value), "--seed 1"), "none") << value << " at " << base;
  }
}

TEST_F(FindDisplay, CommentsAreReadAsPeopleWriteThem) {
  for (const char* note : {
           "# SET UNIT WIDTH AND HEIGHT TO 8. DISPLAY WIDTH 512 AND HEIGHT 256, BASE ADDRESS TO GP",
           "### Bitmap settings: 8-8-512-256-$gp",
           "# bitmap display 512 x 256, unit 8x8, base address $gp",
           "#Display Resolution = 512 x 256\r\n#Unit Width in pixels = 8\r\n#Unit Height = 8",
           "# unit width in pixel: 8 / unit height in pixel: 8\n# Display Width: 512 / Display "
           "Height: 256",
           "# Largura da unidade: 8\n# Altura da unidade: 8\n# Largura da tela: 512\n# Altura da "
           "tela: 256",
           "# Unit\xe9 : 8 pixels\n# Largeur de l'\xe9"
           "cran : 512, hauteur : 256",
       }) {
    EXPECT_EQ(found(note + one_pixel), "64x32@0x10008000") << note;
  }
}

TEST_F(FindDisplay, TheReadmeComesAfterTheSourceAndBeforeThePicture) {
  dir.write("README.md", "English, or French?");
  dir.write("Readme_en.md",
            "# Game\nA board of 32x32.\n\n## Bitmap Display\n\n| Setting | Value |\n|---|---|\n"
            "| Unit Width in Pixels | 4 |\n| Unit Height in Pixels | 4 |\n"
            "| Display Width in Pixels | **512** |\n| Display Height in Pixels | 256 |\n"
            "| Base address | `$gp` |\n");
  EXPECT_THAT(run(one_pixel, "--headless").errors,
              HasSubstr("512x256:4@0x10008000, from Readme_en.md:8"));
  EXPECT_EQ(found(disc("0x10008000", 32, 32)), "128x64@0x10008000");
  EXPECT_EQ(found("# Bitmap: 256x256, units of 8" + one_pixel), "32x32@0x10008000");
  EXPECT_EQ(found(one_pixel, "--bitmap 64x64"), "64x64@0x10010000");
  EXPECT_EQ(found(fill("0x10010000", 100, "move $t1, $t0")), "none");  // it is of another program

  std::filesystem::create_directory(dir.path("src"));
  dir.write("src/a.asm", one_pixel);
  EXPECT_EQ(display_of(run_file("src/a.asm", "--headless")), "128x64@0x10008000");
}

// A display that is given at that base hides the transmitter.
TEST_F(FindDisplay, AGuessChangesNoCount) {
  const std::string source = disc("0xffff0000", 32, 32);
  Outcome plain = run(source, "--headless --bitmap 64x64");
  dir.write("README.md", "Bitmap display: 256x256, unit 8, base address 0xffff0000");
  Outcome guessed = run(source, "--headless");
  EXPECT_EQ(display_of(guessed), "32x32@0xffff0000");
  EXPECT_EQ(guessed.output, plain.output);
  EXPECT_FALSE(guessed.output.empty());
  for (Outcome* outcome : {&plain, &guessed})
    std::erase_if(outcome->stats,
                  [](const auto& entry) { return entry.first.starts_with("display"); });
  EXPECT_EQ(guessed.stats, plain.stats);
}

TEST_F(FindDisplay, AGuessChangesNoMark) {
  run(disc("0x10010000", 32, 32), "--headless --bitmap 512x256 --screenshot default.png");
  dir.write("README.md", "Bitmap display: 256x256, unit 8");
  dir.write("spec.ini", "[test picture]\nexpect-frame = default.png\npoints = 7\n");
  EXPECT_THAT(mipsoc("grade spec.ini test.asm").output, HasSubstr("7 of 7"));
}

TEST_F(FindDisplay, WaitingForAKeyWithNothingToShowIsSaidOnce) {
  const std::string poll = "poll: lw $t0, 0xffff0000\nbeqz $t0, poll\n";
  const auto warnings = [&](const std::string& source, const std::string& flags) {
    return std::ranges::count_if(
        split(run(source, "--headless " + flags).errors, '\n'),
        [](auto& line) { return line.find("waiting for a key") != line.npos; });
  };
  EXPECT_EQ(warnings(poll, "--max-time 2000"), 1);
  EXPECT_EQ(warnings(poll, "--max-cycles 1000"), 1);
  EXPECT_EQ(warnings(poll, "--max-time 2000 --bitmap 64x64"), 1);
  EXPECT_EQ(warnings("sw $sp, 0xffff000c\n" + poll, "--max-time 2000"), 0);
  EXPECT_EQ(warnings(disc("0x10008000", 32, 32) + poll, "--max-time 2000"), 0);
}

}  // namespace
}  // namespace mipsoc
