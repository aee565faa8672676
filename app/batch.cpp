#include "app/batch.h"

#include <fmt/core.h>
#include <unistd.h>

#include "app/children.h"
#include "app/failure.h"
#include "app/scratch_folder.h"
#include "app/terminal.h"

namespace mipsoc {

std::vector<std::string> run_batch(
    const CommandLine& line, size_t count,
    const std::function<std::string(size_t, const std::string&)>& job) {
  const size_t width = line.number("jobs", 1, 1024).value_or(host_cores());
  const bool show_bar = isatty(STDERR_FILENO) != 0 && !line.has("quiet");
  const std::atomic<bool>& stop = stop_flag();
  const ScratchFolder scratch;

  std::vector<std::string> results(count);
  size_t done = 0;
  bool failed = false;
  run_in_children(
      count, width, [&](size_t n) { return job(n, scratch.subfolder(n)); },
      [&](size_t n, std::optional<std::string> result) {
        std::filesystem::remove_all(scratch.subfolder(n));
        failed = failed || !result;
        results[n] = std::move(result).value_or("");
        constexpr size_t bar = 40;
        ++done;
        if (show_bar)
          fmt::print(stderr, "[{:-<{}}] {} of {}\r", std::string(bar * done / count, '#'), bar,
                     done, count);
        return !failed;
      },
      stop);
  if (show_bar) fmt::print(stderr, "\x1b[K");

  if (failed) throw Failure(status::io_error, "a run could not be completed; nothing was written");
  return results;
}

}  // namespace mipsoc
