#include <filesystem>

#include "assembler/assembler.h"
#include "peripherals/synthesizer.h"
#include "run/simulation.h"
#include "soc/memory_console.h"
#include "testbench/tests/support.h"

namespace mipsoc {
namespace {

using Devices = CommandTest;

// Both echo keys through the transmitter, up to a full stop.
const std::string polling_echo = R"(
          lui $s0, 0xffff
    key:  lw $t0, 0($s0)
          beqz $t0, key
          lw $t1, 4($s0)
    busy: lw $t0, 8($s0)
          beqz $t0, busy
          sw $t1, 12($s0)
          bne $t1, '.', key)";

const std::string interrupt_echo = R"(
          lui $s0, 0xffff
          li $t0, 2
          li $t2, '.'
    wait: sw $t0, 0($s0)
          addiu $s1, $s1, 1
          bne $k1, $t2, wait
          .ktext 0x80000180
          mfc0 $k0, $13
          tnei $k0, 0x100
          lbu $k1, 4($s0)
          sb $k1, 12($s0)
          eret)";

TEST_F(Devices, FastTypingIsNotLost) {
  dir.write(
      "k.keys",
      "\xef\xbb\xbf# all at once\r\n0 h\r\n0\ti\r\n 0 SPACE # or so\r\n0 #\r\n7.5 .\r\n3 enter");
  for (const std::string& source : {polling_echo, interrupt_echo}) {
    EXPECT_EQ(run(source, "--keys k.keys").output, "hi #\n.");
    const ProcessResult lockstep = mipsoc(checked_run() + " test.asm --keys k.keys");
    EXPECT_EQ(lockstep.output, "hi #\n.");
    EXPECT_EQ(lockstep.status, 0) << lockstep.errors;
  }
}

TEST_F(Devices, WithNoWindowKeysComeFromStandardInput) {
  const Outcome live =
      run("li $v0, 5\nsyscall\n" + polling_echo, "--record r.keys --forwarding off", "12\nab.");
  EXPECT_EQ(live.output, "ab.");
  const Outcome replay = run_file("test.asm", "--keys r.keys --core " + cores().back());
  EXPECT_EQ(replay.output, "ab.");
  EXPECT_EQ(replay["cycles"], live["cycles"]);
}

TEST_F(Devices, PollingAfterTheLastKeyIsSaidOnce) {
  // It shows text, and gives up after that many simulated seconds.
  const auto polls = [](int seconds) {
    return "sw $sp, 0xffff000c\nli $s0, " + std::to_string(10 * seconds) +
           "\npoll: lw $t0, 0xffff0000\nlw $t0, 0xffff0004\nli $a0, 100\nli $v0, 32\nsyscall\n"
           "subi $s0, $s0, 1\nbnez $s0, poll";
  };
  const std::string flags = "--headless --quiet ";
  const Outcome unlimited = run(polls(30), flags, "ab");
  EXPECT_EQ(unlimited.errors,
            "\nmipsoc: warning: no more keys will come; if the program waits for one, only Ctrl-C "
            "or --max-time ends it\n");
  const Outcome limited = run(polls(30), flags + "--max-time 60000", "ab");
  EXPECT_EQ(limited.errors, "");
  EXPECT_EQ(limited.stats, unlimited.stats);

  dir.write("k.keys", "25000 a");
  EXPECT_EQ(run(polls(30), flags + "--keys k.keys").errors, "");
  EXPECT_EQ(run(polls(40), flags + "--keys k.keys").errors, unlimited.errors);
}

TEST_F(Devices, AScriptsClockMayStandApartFromItsUnit) {
  for (const char* line : {"clock 2 MHz # slow", "clock 2000000 cycles a second"}) {
    dir.write("k.keys", line);
    EXPECT_EQ(run("nop", "--keys k.keys")["config.clock"], 2'000'000) << line;
  }
}

TEST_F(Devices, AKeyDuringASleepIsTakenBeforeTheNextInstruction) {
  dir.write("k.keys", "5 x");
  EXPECT_EQ(
      run("li $t0, 2\nsw $t0, 0xffff0000\nli $a0, 10\nli $v0, 32\nsyscall\nafter: nop\n"
          ".ktext 0x80000180\nmfc0 $k0, $14\nla $k1, after\nsubu $a0, $k0, $k1\nli $v0, 1\nsyscall",
          "--keys k.keys")
          .output,
      "0");
}

TEST_F(Devices, AnInterruptIsHeldWhileMaskedAndTakenOnce) {
  dir.write("k.keys", "0 x");
  EXPECT_EQ(run("mtc0 $zero, $12\nli $t0, 2\nsw $t0, 0xffff0000\nli $v0, 1\nsyscall\nli $a0, "
                "1\nmtc0 $a0, $12\n"
                "li $t0, 50\nx: addiu $t0, $t0, -1\nbnez $t0, x\n.ktext 0x80000180\nsyscall\neret",
                "--keys k.keys")
                .output,
            "01");
}

TEST_F(Devices, TheTransmitterIsBusyForFourInstructions) {
  std::string source = "lui $s0, 0xffff\nli $t0, '>'\nsw $t0, 12($s0)\n";
  for (const char r : {'0', '1', '2', '3', '4'}) source += std::string("lw $t") + r + ", 8($s0)\n";
  for (const char r : {'0', '1', '2', '3', '4'})
    source += std::string("move $a0, $t") + r + "\nli $v0, 1\nsyscall\n";
  EXPECT_EQ(run(source).output, ">00001");
  EXPECT_EQ(run("lui $s0, 0xffff\nli $t0, 'a'\nsw $t0, 12($s0)\nsw $t0, 12($s0)").output, "a");
  EXPECT_THAT(run("lui $s0, 0xffff\nli $t0, 2\nsw $t0, 8($s0)\nsw $t0, 12($s0)\nx: j x\n"
                  ".ktext 0x80000180\nmfc0 $a0, $13\nli $v0, 34\nsyscall")
                  .output,
              HasSubstr("0x00000200"));
}

// A handler far longer than the timer's period, which must not starve the program.
const std::string timer_program = R"(
          li $t0, 1
          sb $t0, 0xffff0013
          li $t0, 1000
    work: addiu $t0, $t0, -1
          bnez $t0, work
          sb $zero, 0xffff0013
          move $a0, $s0
          li $v0, 1
          syscall
          .ktext 0x80000180
          addiu $s0, $s0, 1
          li $k0, 50
    slow: addiu $k0, $k0, -1
          bnez $k0, slow
          mtc0 $zero, $13
          eret)";

TEST_F(Devices, TheLabTimerInterruptsAboutEveryThirtyInstructions) {
  const int interrupts = std::stoi(run(timer_program).output);
  EXPECT_GE(interrupts, 2000 / 35);
  EXPECT_LE(interrupts, 2000 / 30);
  EXPECT_EQ(mipsoc(checked_run() + " test.asm").status, 0);
}

TEST_F(Devices, TheLabKeypadIsScannedAndItsDigitsAreDrawn) {
  dir.write("k.keys", "1 6");
  const Outcome outcome =
      run("li $t0, 0x80\nsb $t0, 0xffff0012\nli $t0, 0x01\nsb $t0, 0xffff0011\nx: j x\n"
          ".ktext 0x80000180\nli $v0, 34\nmfc0 $a0, $13\nsyscall\n"
          "li $t0, 1\nsb $t0, 0xffff0012\nlbu $a0, 0xffff0014\nsyscall\n"
          "li $t0, 2\nsb $t0, 0xffff0012\nlbu $a0, 0xffff0014\nsyscall",
          "--headless --keys k.keys --screenshot s.png");
  EXPECT_EQ(outcome.output, "0x000008000x000000000x00000042");
  const Frame frame = read_png(dir.path("s.png"));
  EXPECT_EQ(frame.at(86, 56), 0xff3b30);  // the top segment of the left digit, and not of the right
  EXPECT_NE(frame.at(206, 56), 0xff3b30);
}

TEST_F(Devices, ABlankScreenshotOfNoDisplayIsExplained) {
  const std::string pixel = "li $t0, 255\nsw $t0, ($gp)";
  EXPECT_THAT(run(pixel, "--screenshot s.png").errors, HasSubstr("--bitmap"));
  EXPECT_THAT(run(pixel, "--headless --screenshot s.png --bitmap 8x8@0x10008000").errors,
              testing::Not(HasSubstr("--bitmap")));
}

TEST_F(Devices, PipedInputIsLeftToTheConsoleByTheKeypad) {
  const std::string program =
      "li $t0, 2\nsb $t0, 0xffff0012\nli $a0, 50\nli $v0, 32\nsyscall\n"
      "lbu $a0, 0xffff0014\nli $v0, 1\nsyscall\nli $v0, 5\nsyscall\nmove $a0, $v0\nli $v0, "
      "1\nsyscall";
  EXPECT_EQ(run(program, "--headless", "5\n").output, "05");
}

TEST(DeviceTiming, YieldingEveryCycleChangesNothing) {
  for (const std::string& source : {polling_echo, interrupt_echo, timer_program}) {
    const Program program = assemble({SourceFile("test.asm", source)}).program;
    const auto with_quantum = [&](uint64_t quantum) {
      return run_in_child([&] {
               Settings settings;
               settings.soc.quantum = quantum;
               settings.soc.clock_hz = 3'000'001;
               settings.soc.devices.keys = {{10, 'a'}, {11, 'b'}, {2777, '.'}};
               MemoryConsole console;
               Simulation simulation(program, settings, console);
               const Statistics stats = simulation.run().statistics;
               return console.output + " " + std::to_string(stats.cycles) + " " +
                      std::to_string(stats.instructions);
             })
          .value();
    };
    EXPECT_EQ(with_quantum(1), with_quantum(1 << 16));
  }
}

TEST_F(Devices, TheBitmapShowsMemoryAtEverySizeUnitAndBase) {
  for (const auto& [option, base] : {std::pair("64x128:1@0x10000000", "0x10000000"),
                                     {"1024x64:32x4@0x10008000", "0x10008000"},
                                     {"512x256:8", "0x10010000"},
                                     {"1024x1024:1@0x10040000", "0x10040000"},
                                     {"256x256:2x16@0xffff0000", "0xffff0000"}}) {
    const Words numbers = split(split(split(option, '@')[0], ':')[1], 'x');
    const int width = std::stoi(option), across = std::stoi(numbers[0]),
              down = std::stoi(numbers.back());
    const std::string source = std::string("li $t0, ") + base + "\nli $t1, 0xaa123456\nsw $t1, " +
                               std::to_string(4 * (width / across + 3)) + "($t0)";
    for (const std::string& core : cores()) {
      EXPECT_EQ(run(source, std::string("--headless --screenshot s.png --bitmap ") + option +
                                " --core " + core)
                    .output,
                "");
      const Frame frame = read_png(dir.path("s.png"));
      EXPECT_EQ(frame.width, width);
      EXPECT_EQ(frame.at(3 * across, down), 0x123456) << option;
      EXPECT_EQ(std::count_if(frame.colors.begin(), frame.colors.end(),
                              [](uint32_t c) { return (c & 0xffffff) != 0; }),
                across * down)
          << option;
    }
  }
}

TEST_F(Devices, TheBitmapIsSetUpFromTheHeaderComment) {
  const auto picture = [&](const std::string& header, const std::string& flags = "") {
    run(header + "\nli $t1, 0xff\nsw $t1, 4($gp)", "--headless --screenshot s.png " + flags);
    const Frame frame = read_png(dir.path("s.png"));
    return std::to_string(frame.width) + "x" + std::to_string(frame.height) +
           (frame.at(15, 3) == 0xff ? " drawn" : "");
  };
  const std::string course =
      "# - Unit width in pixels:       8 (update this as needed)\r\n# - Unit height in pixels: "
      "4\r\n"
      "# - Display width in pixels: 256\r\n#Display Height in Pixels: 128   (1024)\r\n"
      "# - Base Address for Display:   0x10008000 ($gp)";
  EXPECT_EQ(picture(course), "256x128 drawn");
  EXPECT_EQ(picture(course, "--bitmap 64x64:1"), "64x64");
  EXPECT_EQ(picture("# Unit Width / Height: 8 / 8\n# Display Width / Height in Pixels: 128 / 64\n# "
                    "Base address for display: $gp"),
            "128x64 drawn");
  EXPECT_EQ(picture("# multiply the display width by 4"), "512x256");
  EXPECT_THAT(run("nop\n# Unit width in pixels: 0", "--headless").errors,
              HasSubstr("test.asm:2: a display of"));
}

TEST_F(Devices, WithNoDisplayOrSoundItSaysSoOnceAndCarriesOn) {
  dir.write("test.asm", "li $a0, 60\nli $a1, 50\nli $v0, 33\nsyscall\nsyscall\nli $v0, 1\nsyscall");
  const ProcessResult result =
      dir.run(split("env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER SDL_AUDIODRIVER=absent " +
                    mipsoc_path() + " run test.asm --bitmap 64x64 --quiet --stats s.json"));
  EXPECT_EQ(result.output, "60");
  EXPECT_THAT(split(result.errors, '\n'),
              testing::UnorderedElementsAre(HasSubstr("no sound"), HasSubstr("no window")));
  EXPECT_NEAR(std::stod(flatten_json(dir.read("s.json")).at("seconds")), 0.1, 0.001);
}

TEST_F(Devices, BadOptionsAndScriptsNameTheirCause) {
  const std::vector<std::pair<std::string, std::string>> scripts = {
      {"1 a\nsoon a", "k.keys:2: expected a time"},
      {"5", "k.keys:1: a key must follow"},
      {"5 left", "found 'left'"},
      {"5 a b", "a line has one key"},
      {"-1 a", "expected a time"},
      {"allow-dir /", "expected a time"},
      {"seed x", "k.keys:1: seed cannot be 'x'"}};
  for (const auto& [script, cause] : scripts) {
    dir.write("k.keys", script);
    EXPECT_THAT(run("nop", "--keys k.keys").errors, HasSubstr(cause));
  }
  dir.write("k.keys", "1 a");
  EXPECT_THAT(run("nop", "--keys k.keys --record k.keys").errors, HasSubstr("will not write"));
  EXPECT_THAT(run("nop", "--bitmap 512").errors, HasSubstr("such as 512x256:8@0x10010000"));
  EXPECT_THAT(run("nop", "--bitmap 9999x64").errors, HasSubstr("out of range"));
  EXPECT_THAT(run("nop", "--bitmap 64x64@0x400000").errors, HasSubstr("data memory"));
}

TEST(Sound, ANoteHasItsPitchAndLength) {
  Synthesizer synthesizer;
  synthesizer.play(0, melody("A4 .", 500, instrument::flute, 100), false);
  std::vector<int16_t> samples(Synthesizer::sample_rate);
  synthesizer.render(samples);
  int rising = 0;
  for (size_t i = 1; i < samples.size(); ++i)
    rising += samples[i - 1] < 0 && samples[i] >= 0 ? 1 : 0;
  EXPECT_NEAR(rising, 220, 1);
  EXPECT_FALSE(synthesizer.playing());

  synthesizer.play(0, melody("A4", 1500, instrument::flute, 100), true);
  for (int second = 0; second < 3; ++second) synthesizer.render(samples);
  EXPECT_GT(*std::max_element(samples.begin(), samples.end()), 5000);
  synthesizer.stop(0);
  EXPECT_FALSE(synthesizer.playing());
}

TEST_F(Devices, ACourseCanAddItsOwn) {
  const std::string example =
      std::filesystem::path(mipsoc_path()).replace_filename("custom_device");
  const ProcessResult result = dir.run({example, source_path("examples/custom_device.asm")});
  EXPECT_THAT(result.output, testing::StartsWith("21\n"));
  EXPECT_EQ(result.status, 0);
}

}  // namespace
}  // namespace mipsoc
