#include "app/batch.h"

#include <fmt/core.h>
#include <unistd.h>

#include <map>
#include <thread>

#include "app/terminal.h"
#include "assembler/diagnostics.h"
#include "support/children.h"
#include "support/failure.h"
#include "support/scratch_folder.h"
#include "support/streams.h"

namespace mipsoc {

std::vector<std::string> run_batch(
    const CommandLine& line, size_t count,
    const std::function<std::string(size_t, const std::string&)>& job,
    const std::vector<std::string>& names) {
  constexpr int most_tries = 3;
  const size_t width = line.number("jobs", 1, 1024).value_or(host_cores());
  const bool show_bar = isatty(STDERR_FILENO) != 0 && !line.has("quiet");
  const bool show_tenths = !show_bar && !line.has("quiet") && count >= 100;  // as in a log
  const std::atomic<bool>& stop = stop_flag();
  const ScratchFolder scratch;

  std::vector<std::string> results(count);
  std::map<size_t, std::string> failures;  // and their causes
  size_t done = 0;
  size_t folders = 0;  // none is used twice: a killed job's own children may still be in it

  // Starts no more after a failure. Returns how many it started.
  const auto run_from = [&](size_t first, size_t most) {
    size_t ended = 0;
    const auto start = [&](size_t i) {
      const std::string folder = scratch.subfolder(folders + i);
      setenv("TMPDIR", folder.c_str(), 1);  // so that a job that is killed leaves nothing
      return job(first + i, folder);
    };
    const auto finish = [&](size_t i, ChildEnd end) {
      std::error_code ignored;
      std::filesystem::remove_all(scratch.path() + "/" + std::to_string(folders + i), ignored);
      ++ended;
      if (!end.ok()) {
        failures[first + i] = end.cause();
        return false;
      }
      results[first + i] = std::move(end.output);
      failures.erase(first + i);
      constexpr size_t bar = 40;
      ++done;
      if (show_bar)
        tell(fmt::format("[{:-<{}}] {} of {}\r", std::string(bar * done / count, '#'), bar, done,
                         count));
      if (show_tenths && 10 * done / count != 10 * (done - 1) / count)
        tell(fmt::format("mipsoc: {} of {} done\n", done, count));
      return true;
    };
    run_in_children(most, width, start, finish, stop);
    folders += ended;
    return ended;
  };

  for (size_t next = 0; next < count && failures.empty();) {
    next += run_from(next, count - next);
    for (int tries = 1; !failures.empty() && tries < most_tries;) {
      std::this_thread::sleep_for(std::chrono::milliseconds(tries == 1 ? 0 : 500));
      const size_t n = failures.begin()->first;
      run_from(n, 1);
      tries = failures.contains(n) ? tries + 1 : 1;
    }
  }
  if (show_bar) tell("\x1b[K");

  if (failures.empty()) return results;
  const auto& [n, cause] = *failures.begin();
  throw Failure(status::io_error,
                fmt::format("{} could not be completed in {} tries, so nothing was written: {}",
                            n < names.size() ? printable(names[n]) : "a run", most_tries, cause));
}

}  // namespace mipsoc
