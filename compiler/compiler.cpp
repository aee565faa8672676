#include "compiler/compiler.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "compiler/runtime.h"
#include "support/failure.h"
#include "support/output_file.h"

namespace mipsoc {
namespace {

constexpr size_t most_message_bytes = 1 << 20;

}  // namespace

std::string Compilation::compiler() const {
  const bool cpp = std::ranges::count(files, "c++", language_of) != 0;
  const std::string_view driver = cpp ? "g++" : "gcc";
  const char* const search_path = std::getenv("PATH");
  std::istringstream folders(search_path != nullptr ? search_path : "/usr/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    std::string path = fmt::format("{}/mipsel-linux-gnu-{}", folder, driver);
    if (folder.starts_with('/') && access(path.c_str(), X_OK) == 0) return path;
  }
  throw UsageError(
      fmt::format("{0} needs the cross-compiler mipsel-linux-gnu-{1}; on Debian or Ubuntu, get it "
                  "with: sudo apt-get install {1}-mipsel-linux-gnu libc6-dev-mipsel-cross",
                  cpp ? "C++" : "C", driver));
}

ChildEnd Compilation::run(const std::string& scratch, const std::function<void()>& prepare) const {
  write_file(scratch + "/mipsoc.h", runtime_header);
  write_file(scratch + "/mipsoc.c", runtime_source);
  std::vector<std::string> words = {compiler(), "-static", "-g", "-O2", "-isystem", scratch};
  for (const std::string& file : files) {
    const std::string_view language = language_of(file);
    // GCC would take such a name for an option, or for a file of options.
    const bool misleading = file.starts_with('-') || file.starts_with('@');
    words.insert(words.end(), {"-x", std::string(language.empty() ? "none" : language),
                               (misleading ? "./" : "") + file});
  }
  words.insert(words.end(), {"-x", "none"});
  words.insert(words.end(), flags.begin(), flags.end());
  words.insert(words.end(), {"-lm", "-o", elf_in(scratch)});
  return run_program(
      std::move(words),
      [&] {
        prepare();
        setenv("TMPDIR", scratch.c_str(), 1);
      },
      most_message_bytes);
}

}  // namespace mipsoc
