#include "app/terminal.h"

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <csignal>
#include <system_error>
#include <thread>
#include <utility>

namespace mipsoc {
namespace {

std::atomic<bool> stop_requested;

// How often a wait looks at the flag, which another thread may set.
constexpr std::chrono::milliseconds patience(50);

void check(bool ok, const char* what) {
  if (!ok) throw std::system_error(errno, std::generic_category(), what);
}

void flush() { check(std::fflush(stdout) == 0, "cannot write standard output"); }

}  // namespace

std::atomic<bool>& stop_flag() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    std::signal(signal, [](int) { stop_requested = true; });
  }
  return stop_requested;
}

Terminal::Terminal(bool paced)
    : typed_(isatty(STDIN_FILENO) != 0), watched_(isatty(STDOUT_FILENO) != 0), paced_(paced) {}

void Terminal::write(Stream stream, std::string_view bytes) {
  if (bytes.empty()) return;
  if (stream == Stream::error) flush();
  std::FILE* const file = stream == Stream::output ? stdout : stderr;
  check(fwrite_unlocked(bytes.data(), 1, bytes.size(), file) == bytes.size(),
        "cannot write the program's output");
  if (watched_) flush();
  spoken_ = true;
  mid_line_ = bytes.back() != '\n';
}

size_t Terminal::read(std::span<char> buffer) {
  flush();
  if (typed_ && !std::exchange(spoken_, true)) {  // or it would look as if nothing had started
    write(Stream::error, "mipsoc: the program is waiting for input\n");
  }
  pollfd input{STDIN_FILENO, POLLIN, 0};
  while (poll(&input, 1, patience.count()) <= 0) {
    if (stop_requested) return 0;
  }
  const ssize_t count = ::read(STDIN_FILENO, buffer.data(), buffer.size());
  if (count > 0 && typed_) mid_line_ = false;
  return count < 0 ? 0 : static_cast<size_t>(count);
}

void Terminal::warn(std::string_view message) {
  write(Stream::error, fmt::format("{}mipsoc: warning: {}\n", finish(), message));
}

void Terminal::sleep(std::chrono::milliseconds duration) {
  if (!paced_ || !watched_) return;
  for (; duration.count() > 0 && !stop_requested; duration -= patience) {
    std::this_thread::sleep_for(std::min(duration, patience));
  }
}

std::string_view Terminal::finish() {
  flush();
  return std::exchange(mid_line_, false) ? "\n" : "";
}

}  // namespace mipsoc
