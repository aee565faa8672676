#include "app/children.h"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <system_error>
#include <thread>
#include <vector>

#include "app/failure.h"

namespace mipsoc {
namespace {

struct Child {
  size_t job = 0;
  pid_t pid = 0;
  int pipe = -1;
  std::string result;
};

[[noreturn]] void be_child(int pipe, const std::function<std::string()>& job) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  bool ok = false;
  try {
    const std::string result = job();
    std::FILE* const out = fdopen(pipe, "w");
    ok = std::fwrite(result.data(), 1, result.size(), out) == result.size() &&
         std::fflush(nullptr) == 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "mipsoc: error: %s\n", error.what());
  }
  _exit(ok ? 0 : 1);  // the parent's destructors are not ours to run
}

Child start(size_t n, const std::function<std::string(size_t)>& job) {
  std::fflush(nullptr);
  std::array<int, 2> ends{};
  const pid_t pid = pipe(ends.data()) == 0 ? fork() : -1;
  if (pid < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (pid == 0) be_child(ends[1], [&] { return job(n); });
  close(ends[1]);
  return {n, pid, ends[0], {}};
}

// Returns false at the end of its result.
bool read_more(Child& child) {
  std::array<char, 1 << 14> buffer;
  const ssize_t count = read(child.pipe, buffer.data(), buffer.size());
  if (count > 0) child.result.append(buffer.data(), static_cast<size_t>(count));
  return count > 0;
}

std::optional<std::string> finish(Child& child) {
  close(child.pipe);
  int status = -1;
  waitpid(child.pid, &status, 0);
  return status == 0 ? std::optional(std::move(child.result)) : std::nullopt;
}

}  // namespace

void run_in_children(size_t count, size_t width, const std::function<std::string(size_t)>& job,
                     const std::function<bool(size_t, std::optional<std::string>)>& done,
                     const std::atomic<bool>& stop) {
  std::vector<Child> running;
  for (size_t next = 0; next < count || !running.empty();) {
    while (next < count && running.size() < width) running.push_back(start(next++, job));

    std::vector<pollfd> pipes;
    pipes.reserve(running.size());
    for (const Child& child : running) pipes.push_back({child.pipe, POLLIN, 0});
    poll(pipes.data(), pipes.size(), 100);
    if (stop) {
      for (Child& child : running) {
        kill(child.pid, SIGKILL);
        finish(child);
      }
      throw Failure(status::interrupted, "interrupted; nothing was written");
    }
    for (size_t i = pipes.size(); i-- > 0;) {
      if (pipes[i].revents == 0 || read_more(running[i])) continue;
      if (!done(running[i].job, finish(running[i]))) next = count;
      running.erase(running.begin() + static_cast<ptrdiff_t>(i));
    }
  }
}

size_t host_cores() { return std::max(1U, std::thread::hardware_concurrency()); }

void cap_resources(std::initializer_list<std::pair<int, rlim_t>> caps) {
  const auto set = [](int resource, rlim_t cap) {
    const rlimit limit{cap, cap};
    setrlimit(resource, &limit);
  };
  set(RLIMIT_CORE, 0);
  for (const auto& [resource, cap] : caps) set(resource, cap);
}

std::optional<std::string> run_in_child(const std::function<std::string()>& job) {
  std::optional<std::string> result;
  run_in_children(
      1, 1, [&](size_t) { return job(); },
      [&](size_t, std::optional<std::string> returned) {
        result = std::move(returned);
        return true;
      });
  return result;
}

}  // namespace mipsoc
