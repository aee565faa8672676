// Syscall 12 when a person presses the keys.
#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <csignal>

#include "testbench/tests/support.h"

namespace mipsoc {
namespace {

const std::string print_v0 =
    "move $a0, $v0\nli $v0, 1\nsyscall\nli $a0, ' '\nli $v0, 11\nsyscall\n";
const std::string read_key = "li $v0, 12\nsyscall\n" + print_v0;
const std::string read_number = "li $v0, 5\nsyscall\n" + print_v0;

class Keystrokes : public CommandTest {
 protected:
  ~Keystrokes() override { close(terminal_); }

  Process start_on_terminal(const std::string& words) const {
    EXPECT_TRUE(grantpt(terminal_) == 0 && unlockpt(terminal_) == 0);
    return dir.start(
        {"sh", "-c", "exec " + mipsoc_path() + " " + words + " <" + ptsname(terminal_)});
  }

  // And waits for the program's answer.
  void type(const Process& process, std::string_view keys, std::string_view output) const {
    EXPECT_EQ(write(terminal_, keys.data(), keys.size()), std::ssize(keys));
    EXPECT_TRUE(eventually([&] { return process.output_so_far() == output; })) << output;
  }

 private:
  int terminal_ = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
};

TEST_F(Keystrokes, ATerminalGivesEachAtOnceAndARecordingReplaysThem) {
  dir.write("a.asm",
            "main:\n" + read_number + read_key + read_key + read_key + read_number + read_key);
  for (const std::string dialect : {"mars", "spim"}) {
    for (const std::string& core : cores()) {
      const Process live = start_on_terminal(fmt::format(
          "run a.asm --record a.keys --stats live.json --core {} --dialect {}", core, dialect));
      type(live, "7\n", "7 ");
      type(live, "w", "7 119 ");
      type(live, "\n", "7 119 10 ");
      type(live, "#", "7 119 10 35 ");
      type(live, "8\n", "7 119 10 35 8 ");
      kill(live.pid, SIGINT);
      EXPECT_EQ(live.wait().status, 130);

      const Outcome replay = run_file("a.asm", "--keys a.keys");
      EXPECT_EQ(replay.output, "7 119 10 35 8 ");
      EXPECT_EQ(replay.stats.at("exit.reason"), "max-cycles");
      EXPECT_EQ(replay.stats.at("cycles"), flatten_json(dir.read("live.json")).at("cycles"));
    }
  }
}

TEST_F(Keystrokes, ARunThatIsStoppedAtAPromptReplaysAsFarAsThat) {
  dir.write("a.asm", read_key + read_number);
  const Process live = start_on_terminal("run a.asm --record a.keys");
  type(live, "a", "97 ");
  kill(live.pid, SIGINT);
  EXPECT_THAT(live.wait().errors, HasSubstr("interrupted at a.asm:10"));
  EXPECT_EQ(run_file("a.asm", "--keys a.keys").stats.at("exit.reason"), "max-cycles");
}

TEST_F(Keystrokes, CtrlDEndsTheInput) {
  dir.write("a.asm", read_key + read_key);
  const Process live = start_on_terminal("run a.asm");
  type(live, "a", "97 ");
  type(live, "\x04", "97 ");
  EXPECT_THAT(live.wait().errors, HasSubstr("the input has ended"));
}

TEST_F(Keystrokes, AHabitualEnterIsNoNumber) {
  dir.write("a.keys", "key y\ninput\ninput 5\nKEY space # a comment\n");
  EXPECT_EQ(run(read_key + read_number + read_key, "--keys a.keys").output, "121 5 32 ");
}

TEST_F(Keystrokes, APipeStillGivesLines) {
  EXPECT_EQ(run(read_key + read_key, "", "ab\ncd\n").output, "97 99 ");
  EXPECT_THAT(run(read_key, "", "\n").errors, HasSubstr("the input line is empty"));
}

}  // namespace
}  // namespace mipsoc
