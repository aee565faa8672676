#include "support/children.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <list>
#include <thread>
#include <utility>

#include "support/failure.h"

namespace mipsoc {
namespace {

// A process, and the pipe from it. One that is not waited for is killed.
class Child {
 public:
  // `body` gets the pipe. What it returns, or throws, is written there.
  explicit Child(const std::function<std::string(int)>& body) {
    std::signal(SIGCHLD, SIG_DFL);  // if our parent ignored it, no status could be had
    std::fflush(nullptr);
    std::array<int, 2> ends{-1, -1};
    pid_ = pipe2(ends.data(), O_CLOEXEC) == 0 ? fork() : -1;
    if (pid_ == 0) be_child(ends[1], body);
    if (pid_ < 0) end_.output = fmt::format("cannot start a process: {}", std::strerror(errno));
    close(ends[1]);
    pipe_ = ends[0];
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    stop();
    finish();
  }

  bool started() const { return pid_ > 0; }
  int pipe() const { return pipe_; }

  // Returns false at the end of its output.
  bool read_more() {
    std::array<char, 1 << 14> buffer;
    const ssize_t count = read(pipe_, buffer.data(), buffer.size());
    if (count > 0) end_.output.append(buffer.data(), static_cast<size_t>(count));
    return count > 0 || (count < 0 && errno == EINTR);
  }

  ChildEnd wait(size_t max_output = SIZE_MAX) {
    while (started() && end_.output.size() <= max_output && read_more()) {
    }
    if (end_.output.size() > max_output) stop();
    return finish();
  }

  ChildEnd finish() {
    if (pipe_ >= 0) close(std::exchange(pipe_, -1));
    if (!started()) return std::move(end_);
    int status = 0;
    rusage usage{};
    pid_t ended = 0;
    do {
      ended = wait4(pid_, &status, 0, &usage);
    } while (ended < 0 && errno == EINTR);
    pid_ = -1;
    if (ended > 0 && WIFEXITED(status)) end_.exit_code = WEXITSTATUS(status);
    if (ended > 0 && WIFSIGNALED(status)) end_.signal = WTERMSIG(status);
    for (const timeval& time : {usage.ru_utime, usage.ru_stime})
      end_.cpu_seconds += static_cast<double>(time.tv_sec * 1'000'000 + time.tv_usec) / 1e6;
    end_.peak_bytes = static_cast<uint64_t>(usage.ru_maxrss) * 1024;
    return std::move(end_);
  }

 private:
  [[noreturn]] static void be_child(int pipe, const std::function<std::string(int)>& body) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    bool ok = false;
    std::string result;
    try {
      result = body(pipe);
      ok = true;
    } catch (const std::exception& error) {
      result = error.what();
    }
    std::FILE* const out = fdopen(pipe, "w");
    const bool sent = out != nullptr &&
                      std::fwrite(result.data(), 1, result.size(), out) == result.size() &&
                      std::fflush(nullptr) == 0;
    _exit(!sent ? 2 : ok ? 0 : 1);  // the parent's destructors are not ours to run
  }

  void stop() const {
    if (started()) kill(pid_, SIGKILL);
  }

  pid_t pid_ = -1;
  int pipe_ = -1;
  ChildEnd end_;
};

struct NumberedChild {
  NumberedChild(size_t n, const std::function<std::string(size_t)>& job)
      : number(n), child([&](int) { return job(n); }) {}

  size_t number;
  Child child;
};

}  // namespace

std::string ChildEnd::cause() const {
  if (signal != 0)
    return fmt::format("a process was ended by signal {} ({})", signal, strsignal(signal));
  return exit_code <= 1 && !output.empty()
             ? output
             : fmt::format("a process ended with status {}", exit_code);
}

void run_in_children(size_t count, size_t width, const std::function<std::string(size_t)>& job,
                     const std::function<bool(size_t, ChildEnd)>& done,
                     const std::atomic<bool>& stop) {
  std::list<NumberedChild> running;
  std::vector<pollfd> pipes;
  for (size_t next = 0; next < count || !running.empty();) {
    while (next < count && running.size() < width) {
      if (running.emplace_back(next++, job).child.started()) continue;
      if (!done(running.back().number, running.back().child.finish())) next = count;
      running.pop_back();
    }

    pipes.clear();
    for (const NumberedChild& one : running) pipes.push_back({one.child.pipe(), POLLIN, 0});
    poll(pipes.data(), pipes.size(), 100);
    if (stop) throw Failure(status::interrupted, "interrupted; nothing was written");
    auto one = running.begin();
    for (const pollfd& pipe : pipes) {
      const auto current = one++;
      if (pipe.revents == 0 || current->child.read_more()) continue;
      if (!done(current->number, current->child.finish())) next = count;
      running.erase(current);
    }
  }
}

ChildEnd run_job(const std::function<std::string()>& job) {
  return Child([&](int) { return job(); }).wait();
}

ChildEnd run_program(std::vector<std::string> words, const std::function<void()>& prepare,
                     size_t max_output) {
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  const auto become_program = [&](int pipe) -> std::string {
    dup2(pipe, STDOUT_FILENO);
    dup2(pipe, STDERR_FILENO);
    try {
      prepare();
      execvp(argv[0], argv.data());
      std::fprintf(stderr, "cannot run %s: %s", argv[0], std::strerror(errno));
    } catch (const std::exception& error) {
      std::fputs(error.what(), stderr);
    }
    _exit(cannot_execute);
  };
  return Child(become_program).wait(max_output);
}

size_t host_cores() { return std::max(1U, std::thread::hardware_concurrency()); }

void ResourceCaps::apply() const {
  const auto set = [](int resource, rlim_t cap) {
    const rlimit limit{cap, cap};
    setrlimit(resource, &limit);  // which fails if the host's own is lower
  };
  set(RLIMIT_CORE, 0);
  set(RLIMIT_CPU, cpu_seconds);
  set(RLIMIT_DATA, bytes);
}

// The kernel checks the cap against a coarser clock than the one that it reports.
bool ResourceCaps::out_of_time(const ChildEnd& end) const {
  return !end.ok() && end.cpu_seconds >= 0.9 * static_cast<double>(cpu_seconds);
}

// Past the cap an allocation fails. It is the host that kills for want of memory, and if it cannot
// give nearly all that the cap allows, the failure may be its own.
bool ResourceCaps::out_of_memory(const ChildEnd& end) const {
  const auto says = [&](const char* text) { return end.output.find(text) != std::string::npos; };
  const bool wanted_more = end.peak_bytes >= bytes / 2 || says("bad_alloc") || says("length_error");
  const auto take_most = [this] {
    apply();
    constexpr int flags = MAP_PRIVATE | MAP_ANONYMOUS;
    const bool given =
        mmap(nullptr, bytes / 4 * 3, PROT_READ | PROT_WRITE, flags, -1, 0) != MAP_FAILED;
    return std::string(given ? "given" : "");
  };
  return !end.ok() && end.signal != SIGKILL && wanted_more && run_job(take_most).output == "given";
}

}  // namespace mipsoc
