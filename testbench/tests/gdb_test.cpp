// The real gdb-multiarch, and packets that it would never send.
#include <csignal>
#include <regex>

#include "gdb/stub.h"
#include "soc/memory_console.h"
#include "testbench/tests/assembled.h"
#include "testbench/tests/support.h"

namespace mipsoc::gdb {
namespace {

constexpr const char* factorial = R"(        .data
calls:  .word 0
        .text
main:   li $v0, 5
        syscall
        move $a0, $v0
        jal fact
        jal show
        li $a0, 3
        li $v0, 17
        syscall
fact:   subi $sp, $sp, 8
        sw $ra, 4($sp)
        sw $a0, 0($sp)
        lw $t0, calls
        addi $t0, $t0, 1
        sw $t0, calls
        li $v0, 1
        blez $a0, done
        addi $a0, $a0, -1
        jal fact
        lw $a0, 0($sp)
        mul $v0, $v0, $a0
done:   lw $ra, 4($sp)
        addi $sp, $sp, 8
        jr $ra
show:   move $a0, $v0
        li $v0, 1
        syscall
        jr $ra
)";

// Each of `parts` is in the text, after the one before.
void expect_in_order(const std::string& text, const Words& parts) {
  size_t at = 0;
  for (const std::string& part : parts) {
    at = text.find(part, at);
    ASSERT_NE(at, std::string::npos) << part << " is missing from:\n" << text;
    at += part.size();
  }
}

class Gdb : public CommandTest {
 protected:
  // `commands` are parted by ';'. Its output and its errors are taken together.
  Process start_gdb(const std::string& target, const std::string& commands,
                    const std::string& input = "") const {
    Words words = {"sh",     "-c",  R"(exec "$@" 2>&1)",      "sh", "gdb-multiarch", "-nx",
                   "-batch", "-ex", "target remote " + target};
    for (const std::string& command : split(commands, ';'))
      words.insert(words.end(), {"-ex", command});
    return dir.start(words, input);
  }

  std::string debug(const std::string& words, const std::string& commands,
                    const std::string& input = "") const {
    return start_gdb("| " + mipsoc_path() + " run --gdb - " + words, commands, input).wait().output;
  }

  static std::string address_of(const Process& stub) {
    std::smatch found;
    std::string errors;
    EXPECT_TRUE(eventually([&] {
      errors = read_file(stub.streams + ".err");
      return std::regex_search(errors, found, std::regex(R"((127\.0\.0\.1:\d+)')"));
    }));
    return found.str(1);
  }
};

TEST_F(Gdb, StepsThroughAssemblyByItsLinesWithoutDelaySlots) {
  dir.write("f.asm", factorial);
  expect_in_order(
      debug("f.asm --stats gdb.json",
            "next;next;break 20;continue;continue;backtrace;print calls;delete;finish;next;next;"
            "finish;next;reverse-step;print $v0;reverse-finish;watch calls;reverse-continue;delete;"
            "reverse-continue;break show;continue;print $v0;continue",
            "4\n"),
      {"main () at f.asm:4",
       "5\t",
       "6\t",
       "Breakpoint 1, fact () at f.asm:20",
       "#0  fact () at f.asm:20",
       "in fact () at f.asm:21",
       "in main () at f.asm:7",
       "$1 = 2",
       "fact () at f.asm:22",
       "23\t",
       "24\t",
       "main () at f.asm:8",
       "24",
       "9\t",
       "show () at f.asm:30",
       " = 1\n",
       "main () at f.asm:8",
       "Old value = 5\nNew value = 4",
       "f.asm:17",
       " history",  // has ended, in words that differ between versions
       "show () at f.asm:27",
       " = 24\n",
       "exited with code 03"});
  mipsoc("run f.asm --stats plain.json", "4\n");
  EXPECT_EQ(dir.read("gdb.json"), dir.read("plain.json"));
}

TEST_F(Gdb, OnAPortTheProgramKeepsItsStreamsAndPrintsOnce) {
  dir.write("f.asm", factorial);
  const Process stub = dir.start({mipsoc_path(), "run", "f.asm", "--gdb", "0"}, "5\n");
  const std::string log = start_gdb(address_of(stub),
                                    "break 9;continue;monitor counters;reverse-continue;stepi 3;"
                                    "monitor stats;monitor;continue;continue")
                              .wait()
                              .output;
  expect_in_order(log, {"cycles", "dcache misses", "\"instructions\": 3,", "monitor press",
                        "exited with code 03"});
  const ProcessResult debugged = stub.wait(), plain = mipsoc("run f.asm", "5\n");
  EXPECT_EQ(debugged.output, "120");
  EXPECT_EQ(debugged.status, 3);
  EXPECT_THAT(debugged.errors, testing::EndsWith(plain.errors));
}

TEST_F(Gdb, SetsRegistersAndMemoryAndCallsAFunction) {
  dir.write("f.asm", factorial);
  expect_in_order(
      debug("f.asm --quiet",
            "break 7;continue;set $a0 = 6;set var calls = 100;print fact(3);print calls;"
            "set *(int*)0x400000 = 0;set *(int*)0 = 1;next;print calls;set $f2 = 1.5;"
            "stepi;print $f2;continue",
            "1\n"),
      {"$1 = 6", "$2 = 104", "Cannot access memory at address 0x400000",
       "Cannot access memory at address 0x0", "$3 = 111", "$4 = 1.5", "720"});
}

TEST_F(Gdb, WatchesReadsAndWhatASyscallWrites) {
  dir.write("w.asm", R"(.data
      text: .space 8
      .text
      la $a0, text
      li $a1, 8
      li $v0, 8
      syscall
      b last
      lb $t0, 1($a0)
      li $t0, 0
      last: nop)");
  expect_in_order(debug("w.asm --delay-slot on",
                        "watch text;continue;delete;rwatch *((char*)&text + 1);continue;print $t0;"
                        "reverse-continue;print $t0",
                        "hi\n"),
                  {"Old value = 0\nNew value = 682344", "w.asm:8", "Value = 105", "w.asm:11",
                   "$1 = 105", "Value = 105", "w.asm:8", "$2 = 0"});
}

TEST_F(Gdb, AFaultIsASignalBeforeItsInstruction) {
  const std::vector<std::pair<std::string, std::string>> faults = {
      {"lw $t0, 0($zero)", "SIGSEGV"}, {"lw $t0, 1($sp)", "SIGBUS"},
      {"add $t0, $t0, $t0", "SIGFPE"}, {"jr $t0", "SIGSEGV"},
      {"teq $t0, $t0", "SIGABRT"},     {"syscall", "SIGSYS"},
      {"spin: b spin", "SIGXCPU"}};
  for (const auto& [instruction, signal] : faults) {
    dir.write("f.asm", "lui $t0, 0x7000\n" + instruction + "\nnop\n");
    expect_in_order(debug("f.asm --max-cycles 1000", "continue;print/x $t0;continue"),
                    {"received signal " + signal, "f.asm:2\n", "$1 = 0x70000000",
                     "terminated with signal " + signal});
  }
}

TEST_F(Gdb, CtrlCStopsALoopAndQuittingKillsIt) {
  dir.write("spin.asm", "li $v0, 1\nsyscall\nspin: b spin\n");
  const Process stub = dir.start({mipsoc_path(), "run", "spin.asm", "--gdb", "0"});
  const Process gdb = start_gdb(address_of(stub), "continue");
  EXPECT_TRUE(eventually([&] { return stub.output_so_far() == "0"; }));
  kill(gdb.pid, SIGINT);
  expect_in_order(gdb.wait().output, {"received signal SIGINT", "spin.asm:3"});
  const ProcessResult result = stub.wait();
  EXPECT_EQ(result.status, 130);
  EXPECT_THAT(result.errors, HasSubstr("interrupted at spin.asm:3"));
}

TEST_F(Gdb, PressesAKeyAndDetaches) {
  dir.write("key.asm", R"(lui $t0, 0xffff
      poll: lw $t1, 0($t0)
      beqz $t1, poll
      lw $a0, 4($t0)
      li $v0, 17
      syscall)");
  const Process stub = dir.start({mipsoc_path(), "run", "key.asm", "--gdb", "0"});
  start_gdb(address_of(stub), "stepi 9;monitor press A;detach").wait();
  EXPECT_EQ(stub.wait().status, 'A');

  const Process piped = dir.start({mipsoc_path(), "run", "key.asm", "--gdb", "0"}, "B");
  start_gdb(address_of(piped), "break 5;continue;reverse-continue;continue;continue").wait();
  const ProcessResult result = piped.wait();
  EXPECT_EQ(result.status, 'B');
  EXPECT_THAT(result.errors, testing::EndsWith(mipsoc("run key.asm --headless", "B").errors));
}

TEST_F(Gdb, AFileIsWrittenOnceAndCannotBeUnwritten) {
  dir.write("file.asm", R"(.data
      name: .asciiz "out.txt"
      .text
      la $a0, name
      li $a1, 9
      li $v0, 13
      syscall
      move $a0, $v0
      la $a1, name
      li $a2, 3
      li $v0, 15
      syscall
      done: nop)");
  expect_in_order(
      debug("file.asm", "break done;continue;reverse-continue;set $t0 = 1;continue;continue"),
      {"Could not write register", "exited normally"});
  EXPECT_EQ(dir.read("out.txt"), "out");
}

TEST_F(Gdb, DebugsCWithItsLibraryAndChangesNoCount) {
  dir.write("a.c", R"(#include <assert.h>
#include <stdio.h>
double total;
static double half(int n) {
  return n / 2.0;
}
int main(void) {
  for (int n; scanf("%d", &n) == 1;)
    total += half(n);
  printf("%g\n", total);
  assert(total > 100);
})");
  const std::string input = "3\n4\n5\n", words = "run a.c --cflags -O0 --seed 1 --stats ";
  Words command = split(mipsoc_path() + " " + words + "gdb.json --gdb 0");
  const Process stub = dir.start(command, input);
  expect_in_order(
      start_gdb(address_of(stub),
                "break half if n == 4;continue;finish;next;delete;continue;backtrace;watch total;"
                "reverse-continue;delete;reverse-step;print n;continue;continue")
          .wait()
          .output,
      {"half (n=4) at a.c:5", "Value returned is $1 = 2\n", "8\t", "received signal SIGABRT",
       "abort ()", "Old value = 6\nNew value = 3.5", "a.c:9", "$2 = 5", "received signal SIGABRT",
       "terminated with signal SIGABRT"});
  const ProcessResult debugged = stub.wait(), plain = mipsoc(words + "plain.json", input);
  EXPECT_EQ(debugged.output, "6\n");
  EXPECT_EQ(debugged.status, plain.status);
  EXPECT_EQ(dir.read("gdb.json"), dir.read("plain.json"));

  dir.write("b.c", "int main(void) { return 134; }");
  EXPECT_THAT(debug("b.c", "continue"), HasSubstr("exited with code 0206"));
  EXPECT_THAT(debug("a.c --cflags -O0", "break main;continue;print half(9)"),
              HasSubstr("$1 = 4.5"));
}

TEST_F(Gdb, FcsrHasNoFlagOfTheInstructionThatComesNext) {
  dir.write("f.asm",
            "li $t0, 1\nmtc1 $t0, $f0\ndiv.s $f2, $f0, $f4\nc.lt.s $f0, $f2\nctc1 $zero, $31\n"
            "div.s $f2, $f0, $f4\nnop\n");
  expect_in_order(
      debug("f.asm --dialect mips32r2",
            "stepi 2;print/x $fcsr;stepi;print/x $fcsr;stepi;print/x $fcsr;stepi;print/x $fcsr"),
      {"$1 = 0x0\n", "$2 = 0x20\n", "$3 = 0x800020\n", "$4 = 0x0\n"});
}

TEST_F(Gdb, RefusesWhatItCannotDo) {
  for (const std::string flags : {"--gdb x", "--gdb 70000", "--gdb - --stats -",
                                  "--gdb - --vcd a.vcd", "--gdb - --core rtl"}) {
    EXPECT_EQ(run("nop", flags).status, 64) << flags;
  }
  EXPECT_EQ(run("nop", "--gdb -").status, 130);  // nobody is there
}

struct Script final : Link {
  std::optional<std::string> receive(bool /*wait*/) override {
    if (input.empty()) return std::nullopt;
    return std::string(1, std::exchange(input, input.substr(1))[0]);
  }
  void send(std::string_view bytes) override { output += bytes; }

  std::string input, output;
};

std::string framed(const std::string& data) {
  Script script;
  Packets(script).send(data);
  return script.output;
}

TEST(GdbPackets, BadOnesAreRefusedAndTheSessionGoesOn) {
  const Settings settings;
  const Program program = assembled(".data\n.word 0x2a23247d\n.text\nnop");
  const std::vector<std::pair<std::string, std::string>> exchanges = {
      {"$m10010000,4#00", "-"},
      {framed(std::string(Packets::longest + 1, 'm')), "-"},
      {"junk$cut" + framed("m10010000,4"), "+" + framed("7d24232a")},
      {framed("X10010000,4:*#$}") + framed("m10010000,4"), "+$OK#9a+" + framed("2a23247d")},
      {framed("m,"), "+$E16#ac"},
      {framed("m100000000,4"), "+$E16#ac"},
      {framed("M10010000,2:0"), "+$E16#ac"},
      {framed("M10010000,ffffffff:00"), "+$E16#ac"},
      {framed("P48=0000000000"), "+$E16#ac"},
      {framed("pffffffff"), "+$E16#ac"},
      {framed("vFile:open:" + to_hex("/etc/passwd") + ",0,0"), "+" + framed("F-1,2")},
      {framed("vFile:pread:3,10,ffffffff"), "+" + framed("F0;")},
      {framed("vNew") + "-", "+$#00$#00"}};
  for (const auto& [request, reply] : exchanges) {
    MemoryConsole console;
    Script script;
    script.input = request + framed("qC");
    Stub(program, settings, &console).serve(script, [](const RunResult&) {});
    EXPECT_EQ(script.output, reply + "+" + framed("QC1")) << request.substr(0, 40);
  }
}

}  // namespace
}  // namespace mipsoc::gdb
