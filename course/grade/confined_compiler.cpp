#include "course/grade/confined_compiler.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <sstream>

#include "assembler/diagnostics.h"
#include "compiler/confinement.h"
#include "course/grade/staging.h"
#include "support/scratch_folder.h"
#include "support/text.h"

namespace mipsoc {
namespace {

namespace fs = std::filesystem;

constexpr ResourceCaps compiler_caps{20, rlim_t{1} << 30};
constexpr rlim_t largest_output = 32 << 20;
constexpr int by_signal = 128;  // and its number, as a shell has it

// No stream is a pipe, which a source could include, and so wait for ever.
void enter_compiler(const fs::path& top, const std::string& compiler) {
  fs::current_path(top / "work");
  clearenv();
  for (const auto& [name, value] :
       {std::pair{"PATH", "/usr/bin"}, {"LC_ALL", "C"}, {"SOURCE_DATE_EPOCH", "0"}, {"TZ", "UTC0"}})
    setenv(name, value, 1);
  compiler_caps.apply();
  const rlimit size{largest_output, largest_output};
  setrlimit(RLIMIT_FSIZE, &size);
  std::signal(SIGXFSZ, SIG_DFL);
  const int nothing = open("/dev/null", O_RDONLY), log = creat((top / "log").c_str(), 0600);
  if (nothing < 0 || log < 0)
    throw std::system_error(errno, std::generic_category(), "cannot open the compiler's log");
  confine_to(top, compiler);
  dup2(nothing, STDIN_FILENO);
  dup2(log, STDOUT_FILENO);
  dup2(log, STDERR_FILENO);
}

// Its start and its end, without the names of temporary files.
std::string read_log(const fs::path& top) {
  constexpr size_t kept = 4000;
  std::ifstream file(top / "log", std::ios::binary);
  std::string log{std::istreambuf_iterator(file), {}};
  if (log.size() > 2 * kept) log.replace(kept, log.size() - 2 * kept, "...\n");
  const auto replace = [&](const std::string& start, size_t more, std::string_view by) {
    for (size_t at = 0; (at = log.find(start, at)) != std::string::npos;)
      log.replace(at, start.size() + more, by);
  };
  replace(top.native() + "/cc", 6, "output");
  replace(top.native() + "/", 0, "");
  replace(std::string(staged_folder) + "/", 0, "");
  return log;
}

ChildEnd run_staged(const StagedFiles& files, Compilation compilation,
                    const ScratchFolder& scratch) {
  const fs::path top = fs::canonical(scratch.path());
  for (const auto& [name, bytes] : files) {
    const fs::path path = top / "work" / name;
    fs::create_directories(path.parent_path());
    stage(path, bytes);
    utimensat(AT_FDCWD, path.c_str(), std::array<timespec, 2>{}.data(), 0);  // for __TIMESTAMP__
  }
  // A source can print any message, so only a status can show that a signal ended a tool.
  compilation.flags.insert(
      compilation.flags.begin(),
      {"-pass-exit-codes", "-wrapper", R"(/bin/sh,-c,"$@"; exit $?,sh)", "-fmax-errors=3",
       fmt::format("-ffile-prefix-map={}=/runtime", top.native()),
       fmt::format("-ffile-prefix-map={}/work={}", top.native(), staged_folder),
       "-Wl,--build-id=none"});
  const std::string compiler = compilation.compiler();
  ChildEnd end = compilation.run(top, [&] { enter_compiler(top, compiler); });
  end.output += read_log(top);
  return end;
}

bool compiler_works(bool cpp) {
  const std::string name = cpp ? "empty.cpp" : "empty.c";
  return run_staged({{name, "#include <stdio.h>\nint main(void) { return 0; }\n"}}, {{name}, {}},
                    {})
      .ok();
}

std::string first_lines(const std::string& log) {
  constexpr int most_lines = 20;
  std::istringstream lines(log);
  std::string text, line;
  for (int n = 0; n < most_lines && std::getline(lines, line); ++n) {
    const size_t linker = line.find("/bin/ld: ");
    text += one_line(linker == std::string::npos ? line : line.substr(linker + 5)) + "\n";
  }
  return text;
}

// A failure is the student's only if the host shows no sign of trouble.
std::string fault_in(ChildEnd end, const Compilation& compilation, const ScratchFolder& scratch) {
  const std::string log = end.output;
  const auto says = [&](const char* text) { return log.find(text) != std::string::npos; };
  if (compiler_caps.out_of_time(end))
    return fmt::format("the compiler was stopped after {} seconds", compiler_caps.cpu_seconds);
  const bool too_long = end.exit_code == by_signal + SIGXFSZ;
  const bool crashed = end.exit_code == by_signal + SIGSEGV;
  // The linker's status does not come through, but nothing in an object can have the last word.
  const bool linker_killed =
      compilation.files[0].ends_with(".o") && log.ends_with("[Killed]\ncompilation terminated.\n");
  const bool killed = end.signal != 0 || linker_killed ||
                      (end.exit_code >= cannot_execute - 1 && !too_long && !crashed);
  if (!killed && fs::space(scratch.path()).available >= 2 * largest_output &&
      compiler_works(compilation.compiler().ends_with("++"))) {
    if (too_long) return fmt::format("the compiler made over {} MiB", largest_output >> 20);
    if (!says("out of memory") && !says("memory exhausted")) return first_lines(log);
    end.output = "bad_alloc";
    if (compiler_caps.out_of_memory(end)) return "the compiler needed over 1 GiB of memory";
  }
  throw std::runtime_error(
      fmt::format("the compiler failed, with status {}, and the host may be at fault: {}",
                  end.signal != 0 ? by_signal + end.signal : end.exit_code, first_lines(log)));
}

CompilerResult compile_afresh(const StagedFiles& files, const Compilation& compilation) {
  const ScratchFolder scratch;
  const ChildEnd end = run_staged(files, compilation, scratch);
  if (!end.ok()) return {{}, fault_in(end, compilation, scratch)};
  const std::string output = Compilation::elf_in(scratch.path());
  if (fs::file_size(output) > SourceFile::max_size)
    return {{}, fmt::format("the compiler made over {} MiB", SourceFile::max_size >> 20)};
  return {read_bytes(output), {}};
}

}  // namespace

const CompilerResult& compile_confined(const StagedFiles& files, const Compilation& compilation) {
  static std::map<std::pair<StagedFiles, Compilation>, CompilerResult> known;
  const std::pair key(files, compilation);
  if (const auto found = known.find(key); found != known.end()) return found->second;
  return known.emplace(key, compile_afresh(files, compilation)).first->second;
}

}  // namespace mipsoc
