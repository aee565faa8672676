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
  release_keys();
  // A short wait first, so that a busy pipe is not mistaken for a person.
  for (auto wait = patience; !has_input(wait);) {
    const std::optional<std::string> other = while_waiting ? while_waiting() : std::nullopt;
    if (stop_requested) return 0;
    if (other && !other->empty()) return other->copy(buffer.data(), buffer.size());
    wait = other ? std::chrono::milliseconds(0) : patience;
  }
  const ssize_t count = ::read(STDIN_FILENO, buffer.data(), buffer.size());
  if (count > 0 && typed_) mid_line_ = false;
  return count < 0 ? 0 : static_cast<size_t>(count);
}

void Terminal::go_live() {
  paced_ = false;
  flush();
}

bool Terminal::has_input(std::chrono::milliseconds wait) {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  return poll(&input, 1, static_cast<int>(wait.count())) > 0;
}

std::string Terminal::take_keys() {
  if (tcgetpgrp(STDIN_FILENO) != getpgrp()) return {};  // a background job would be stopped
  if (!line_mode_ && tcgetattr(STDIN_FILENO, &line_mode_.emplace()) == 0) {
    termios mode = *line_mode_;
    mode.c_lflag &= ~tcflag_t{ICANON | ECHO};
    tcsetattr(STDIN_FILENO, TCSANOW, &mode);
  }
  std::string keys(64, '\0');
  const ssize_t count = has_input({}) ? ::read(STDIN_FILENO, keys.data(), keys.size()) : 0;
  keys.resize(static_cast<size_t>(std::max<ssize_t>(count, 0)));
  return keys;
}

void Terminal::release_keys() {
  if (line_mode_) tcsetattr(STDIN_FILENO, TCSANOW, &*line_mode_);
  line_mode_.reset();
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
