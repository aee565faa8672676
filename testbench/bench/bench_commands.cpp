// Times start-up, games, and each command on a usual input and on ten times as
// much.
#include <fmt/core.h>

#include <functional>

#include "testbench/bench/bench.h"

namespace mipsoc {
namespace {

Words run_command(const std::string& path, const std::string& flags) {
  Words command = {mipsoc_path(), "run", path};
  for (const std::string& word : split("--headless --stats stats.json " + flags))
    command.push_back(word);
  return command;
}

std::string long_source(int lines) {
  std::string text;
  for (int i = 0; i < lines / 5; ++i) {
    text += fmt::format(
        "l{0}: lw $t0, x # a comment\n li $t1, {0}\n addu $t0, $t0, $t1\n sw $t0, 4($gp)\n bltz "
        "$zero, l{0}\n",
        i);
  }
  return text + ".data\nx: .word 1\n";
}

// Writes a file a byte at a time, and reads it back in the same way.
std::string file_program(int bytes) {
  std::string text = ".data\nname: .asciiz \"bytes\"\n.text\n";
  for (const int service : {15, 14}) {
    text += fmt::format(
        "la $a0, name\nli $a1, {0}\nli $v0, 13\nsyscall\nmove $a0, $v0\nmove $a1, $gp\nli $a2, "
        "1\nli $s0, {1}\n"
        "x{2}: li $v0, {2}\nsyscall\nsubi $s0, $s0, 1\nbnez $s0, x{2}\nli $v0, 16\nsyscall\n",
        service == 15 ? 1 : 0, bytes, service);
  }
  return text;
}

// Ten tests each. One submission in ten loops for ever, floods the output, or is empty or binary.
Words class_of(const ScratchDir& dir, int size) {
  std::string spec;
  for (int n = 1; n <= 10; ++n)
    spec += fmt::format("[test {0}]\ninput = {0}\nexpect-output = {1}\n", n, n * n);
  dir.write("spec.ini", spec);
  const Words faulty = {"x: j x", "li $v0, 34\nx: syscall\nj x", "", std::string("PK\3\4\0", 5)};
  Words words = {"grade", "spec.ini", "--csv", "marks.csv"};
  for (int n = 0; n < size; ++n) {
    dir.write(words.emplace_back(fmt::format("class/{}.asm", n)),
              n % 10 == 0 ? faulty[static_cast<size_t>(n / 10) % faulty.size()]
                          : "li $v0, 5\nsyscall\nmul $a0, $v0, $v0\nli $v0, 1\nsyscall");
  }
  return words;
}

Words sweep_of(const ScratchDir& dir, int points) {
  dir.write("a.asm", "li $t0, 50000\nx: lw $t1, 0($gp)\nsubi $t0, $t0, 1\nbnez $t0, x");
  std::string values = "0";
  for (int n = 1; n < points; ++n) values += fmt::format(",{}", n);
  return {"sweep", "a.asm", "--miss-penalty", values, "--csv", "s.csv", "--svg", "s.svg"};
}

}  // namespace

void time_start_up(const ScratchDir& dir) {
  const Timings times = compare(dir, {"run", source_path("programs/games/hanoi.asm")}, "3\n");
  fmt::print(
      "\nHanoi with 3 disks, start to finish: {:.1f} ms and {} MB, {} the first release's speed\n",
      times.second.cpu_seconds * 1000, times.second.peak_kilobytes / 1000, times.text());
}

void time_class(const ScratchDir& dir) {
  Words words = class_of(dir, 1000);
  words.emplace_back("--quiet");
  const Timings times = compare(dir, words);
  fmt::print("\nA class of 1,000 with ten tests each: {:.1f} s, {} the first release's speed\n",
             times.second.cpu_seconds, times.text());
}

void time_games(const ScratchDir& dir) {
  fmt::print("\n{:<12}{:>12}{:>10}{:>20}\n", "game", "simulated s", "CPU s", "times real time");
  for (const std::string game : {"snake", "ninja", "invaders", "miner"}) {
    Words command = run_command(source_path("programs/games/" + game + ".asm"),
                                "--seed 1 --screenshot last.png");
    const bool snake = game == "snake";
    command.push_back(snake
                          ? "--max-time=60000"
                          : "--keys=" + source_path("testbench/cases/keys/" + game + "-win.keys"));
    const double real = median_of(dir, command, "", snake ? 124 : 0).cpu_seconds;
    const double simulated = figure_in_stats(dir, "seconds");
    fmt::print("{:<12}{:>12.1f}{:>10.3f}{:>19.0f}x\n", game, simulated, real, simulated / real);
  }
}

void time_commands(const ScratchDir& dir) {
  struct Job {
    const char* name;
    int size;
    std::function<Words(int)> prepare;
  };
  const auto on = [&dir](const std::string& words, const std::function<std::string(int)>& source) {
    return [=, &dir](int size) {
      dir.write("a.asm", source(size));
      return split(words + " a.asm");
    };
  };
  const auto printing = [](int lines) {
    return fmt::format("li $a0, {}\nx: li $v0, 1\nsyscall\nsubi $a0, $a0, 1\nbnez $a0, x", lines);
  };
  const std::vector<Job> jobs = {
      {"asm with a listing, lines", 10'000, on("asm", long_source)},
      {"run straight through, lines", 10'000, on("run", long_source)},
      {"mars ic, lines", 10'000, on("mars ic", long_source)},
      {"run, numbers printed", 200'000, on("run", printing)},
      {"run, bytes written and read singly", 100'000, on("run", file_program)},
      {"sweep, runs", 20, [&dir](int size) { return sweep_of(dir, size); }},
      {"grade, submissions of ten tests", 100, [&dir](int size) { return class_of(dir, size); }}};

  fmt::print("\n{:<38}{:>9}{:>9}{:>14}{:>8}{:>8}\n", "command", "size", "ms", "10x size: ms", "MB",
             "growth");
  for (const Job& job : jobs) {
    const auto time = [&](int size) {
      Words command = job.prepare(size);
      command.insert(command.begin(), mipsoc_path());
      return command[1] == "grade" ? dir.run(command) : median_of(dir, command);
    };
    const ProcessResult usual = time(job.size), large = time(10 * job.size);
    if (large.status != 0) throw std::runtime_error(large.errors);
    fmt::print("{:<38}{:>9}{:>9.0f}{:>14.0f}{:>8}{:>7.1f}x\n", job.name, job.size,
               1000 * usual.wall_seconds, 1000 * large.wall_seconds, large.peak_kilobytes / 1000,
               large.wall_seconds / usual.wall_seconds);
  }
}

}  // namespace mipsoc
