// Static Linux programs, with their libraries. QEMU says what they should do.
#include <filesystem>

#include "testbench/tests/support.h"

namespace mipsoc {
namespace {

class Linux : public CommandTest {
 protected:
  void compile(const std::string& path, const std::string& flags = "-O2") const {
    const std::string compiler =
        path.ends_with(".cpp") ? "mipsel-linux-gnu-g++" : "mipsel-linux-gnu-gcc";
    Words command = split(compiler + " -w -static -o a.elf " + flags);
    command.insert(command.end(), {path, "-lm"});
    const ProcessResult result = dir.run(command);
    ASSERT_EQ(result.status, 0) << result.errors;
  }

  // The body of main().
  void program(const std::string& body) const {
    std::string source;
    for (const std::string& header :
         split("errno fcntl signal stdio stdlib string sys/mman sys/random time unistd"))
      source += "#include <" + header + ".h>\n";
    dir.write("a.c", source + "int main(int count, char** words) {\n" + body + "\n}\n");
    compile("a.c", "-O0");
  }

  void expect_as_in_qemu(const std::string& command, const std::string& arguments,
                         const std::string& input = "") const {
    const ProcessResult expected =
        dir.run(split("prlimit --core=0 qemu-mipsel a.elf " + arguments), input);
    const ProcessResult found = mipsoc(command + " a.elf -- " + arguments, input);
    EXPECT_THAT(expected.output, HasSubstr("\n"));
    EXPECT_EQ(found.output, expected.output) << command;
    EXPECT_EQ(found.status, expected.status) << found.errors;
    EXPECT_THAT(found.errors, Not(HasSubstr("lacks")));
  }
};

TEST_F(Linux, EachInstructionComputesWhatQemusDoes) {
  compile(source_path("testbench/cases/linux/instructions.c"));
  expect_as_in_qemu("run", "400");
  expect_as_in_qemu(checked_run() + " --units overlapped --branch-stage mem", "4");
}

TEST_F(Linux, TheCLibraryWorks) {
  compile(source_path("testbench/cases/linux/library.c"));
  expect_as_in_qemu(checked_run(), "x y", "6 7\nz");
  expect_as_in_qemu("run --core systemc --preset textbook", "", "1 2");
}

TEST_F(Linux, TheCppLibraryWorks) {
  compile(source_path("testbench/cases/linux/library.cpp"));
  expect_as_in_qemu(checked_run(), "", "to be or not to be\n");
}

TEST_F(Linux, NoCountDependsOnTheNameOfTheFileOrOnTheSeed) {
  program(R"(printf("%s %p\n", words[0], malloc(10)); return 0;)");
  const Outcome first = run_file("a.elf");
  dir.write("a-much-longer-name", dir.read("a.elf"));
  const Outcome second = run_file("a-much-longer-name");
  EXPECT_EQ(first.output, second.output);
  EXPECT_EQ(first["cycles"], second["cycles"]);
  EXPECT_FALSE(first.stats.contains("seed"));
}

TEST_F(Linux, TimeAndChanceAreSimulated) {
  program(R"(unsigned chance;
      const time_t start = time(NULL);
      sleep(1000);
      getrandom(&chance, sizeof chance, 0);
      printf("%ld %ld %x", (long)(time(NULL) - start), (long)clock(), chance);)");
  const Outcome result = run_file("a.elf", "--seed 5 --clock 1MHz");
  const Words words = split(result.output);
  EXPECT_EQ(words.at(0), "1000");
  EXPECT_LT(std::stoull(words.at(1)), result["cycles"]);  // a microsecond is a cycle
  EXPECT_GT(std::stoull(words.at(1)), result["cycles"] / 4);
  EXPECT_EQ(run_file("a.elf", "--seed 5 --clock 1MHz").output, result.output);
  EXPECT_NE(split(run_file("a.elf", "--seed 6 --clock 1MHz").output).at(2), words.at(2));
}

TEST_F(Linux, AHeapCostsNothingUntilItIsUsed) {
  program(R"(for (int n = 0; n < 2000; ++n) { char* all = calloc(256, 1 << 20); all[n << 12] += 1;
                                              if (all[n << 11] > (n == 0)) return 1; free(all); }
             return malloc(300 << 20) == NULL && errno == ENOMEM ? 0 : 2;)");
  const Outcome result = run_file("a.elf");
  EXPECT_EQ(result.status, 0) << result.errors;
  EXPECT_LT(result.peak_kilobytes, 100'000);
}

TEST_F(Linux, AFileIsMappedFromItsOffsetAndMovesWithItsMapping) {
  dir.write("f", std::string(4096, 'a') + "b");
  program(R"(int file = open("f", O_RDONLY);
      char* in_pages = mmap(0, 1, PROT_READ, MAP_PRIVATE, file, 4096);
      char* in_bytes = (char*)syscall(4090, 0, 1, PROT_READ, MAP_PRIVATE, file, 4096);
      char* moved = (char*)syscall(4167, in_bytes, 4096, 8192, 1);
      printf("%d %s %s|%s", moved != in_bytes, in_pages, moved, moved + 4096);)");
  EXPECT_EQ(mipsoc("run a.elf").output, "1 b b|");
}

TEST_F(Linux, FilesOutsideTheFenceCannotBeTouched) {
  program(R"(const char* name = words[1];
      printf("%d %d %d %d %d %d", open(name, O_RDONLY), open(name, O_WRONLY | O_TRUNC), access(name, F_OK),
             rename(name, "taken"), rename("a.c", name), unlink(name));)");
  dir.write("../secret", "kept");
  std::filesystem::create_symlink("../secret", dir.path("link"));
  std::filesystem::create_directory_symlink("..", dir.path("up"));
  for (const std::string& name :
       Words{"../secret", "link", "up/secret", "/project/../secret", dir.path("../secret")}) {
    const ProcessResult result = mipsoc("run a.elf -- " + name);
    EXPECT_EQ(result.output, "-1 -1 -1 -1 -1 -1") << name;
    EXPECT_THAT(result.errors, HasSubstr("--allow-dir"));
    EXPECT_EQ(dir.read("../secret"), "kept");
  }
  EXPECT_EQ(mipsoc("run a.elf --allow-dir .. -- ../secret").output, "3 4 0 0 0 0");
}

TEST_F(Linux, AHoleCountsTowardsTheLimitOnWriting) {
  program(R"(return pwrite(creat("big", 0666), "x", 1, 2000000) != 1;)");
  EXPECT_THAT(mipsoc("run a.elf --write-limit 1").errors, HasSubstr("--write-limit"));
  EXPECT_EQ(dir.read("big"), "");
  EXPECT_EQ(mipsoc("run a.elf --write-limit 3").status, 0);
}

TEST_F(Linux, ACallThatIsLackingIsNamed) {
  program(R"(int ends[2]; return pipe(ends) + pipe(ends) == -2 && errno == ENOSYS ? 0 : 1;)");
  const Outcome result = run_file("a.elf");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.stats.at("warnings.0"), HasSubstr("lacks the Linux call pipe"));
  EXPECT_FALSE(result.stats.contains("warnings.1"));
}

TEST_F(Linux, AFaultIsExplainedInTheWordsOfCAndLosesNoLine) {
  program(R"(puts("before");
      if (count == 2) return *(volatile int*)NULL;
      if (count == 3) return 5 / (count - 3);
      if (count == 4) return main(count, words);
      if (count == 5) ((void (*)(void))words[0])();
      if (count == 6) __asm__(".word 0xec000000");
      if (count == 7) signal(SIGINT, exit), raise(SIGINT);)");
  std::string arguments;
  EXPECT_EQ(mipsoc("run a.elf").status, 0);
  for (const std::string cause :
       {"a pointer is null", "division by zero", "stack has overflowed", "cannot run on the stack",
        "undefined instruction", "has a handler"}) {
    const ProcessResult result = mipsoc("run a.elf --" + (arguments += " x"));
    EXPECT_EQ(result.status, 70) << cause;
    EXPECT_THAT(result.output, testing::StartsWith("before\n"));
    EXPECT_THAT(result.errors, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace mipsoc
