#include "compiler/confinement.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>
#include <vector>

#include "compiler/runtime.h"
#include "support/failure.h"

namespace mipsoc {
namespace {

constexpr uint64_t every_access = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1;  // of its first version
constexpr uint64_t read_and_run = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE;

int checked(long result) {
  if (result < 0)
    throw std::system_error(errno, std::generic_category(), "cannot confine the compiler");
  return static_cast<int>(result);
}

std::vector<std::filesystem::path> toolchain_of(const std::string& compiler) {
  namespace fs = std::filesystem;
  const fs::path programs = fs::canonical(compiler).parent_path(), prefix = programs.parent_path();
  std::vector<fs::path> paths = {"/bin/sh", "/etc/ld.so.cache", prefix / "mipsel-linux-gnu"};
  for (const char* home : {"lib/gcc-cross", "libexec/gcc-cross", "lib/gcc", "libexec/gcc"})
    paths.push_back(prefix / home / "mipsel-linux-gnu");
  for (const fs::directory_entry& program : fs::directory_iterator(programs)) {
    if (program.path().filename().native().starts_with("mipsel-linux-gnu-"))
      paths.push_back(program);
  }
  // The shared libraries that those programs load.
  for (const char* home : {"/lib", "/usr/lib"}) paths.push_back(fs::path(home) / host_triplet);
  return paths;
}

}  // namespace

void require_confinement() {
  if (syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION) > 0) return;
  throw Failure(status::io_error,
                fmt::format("C is not marked without Landlock, which keeps a submission from "
                            "including your files ({}); it needs Linux 5.13 or later, and a "
                            "container that allows it",
                            std::strerror(errno)));
}

void confine_to(const std::string& folder, const std::string& compiler) {
  landlock_ruleset_attr handled{};
  handled.handled_access_fs = every_access;
  const int rules = checked(syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0));
  const auto allow = [rules](const std::string& path, uint64_t access) {
    const landlock_path_beneath_attr rule{access, open(path.c_str(), O_PATH | O_CLOEXEC)};
    if (rule.parent_fd < 0 && errno == ENOENT) return;
    checked(syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0));
    close(rule.parent_fd);
  };
  for (const std::filesystem::path& path : toolchain_of(compiler)) allow(path, read_and_run);
  allow(folder, every_access & ~LANDLOCK_ACCESS_FS_EXECUTE);

  // A pipe has no path to refuse, and could be included as /dev/fd/N.
  checked(close_range(STDERR_FILENO + 1, UINT32_MAX, CLOSE_RANGE_CLOEXEC));
  checked(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0));
  checked(syscall(SYS_landlock_restrict_self, rules, 0));
}

}  // namespace mipsoc
