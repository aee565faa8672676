#include "app/terminal.h"

#include <fmt/core.h>
#include <langinfo.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <bit>
#include <clocale>
#include <csignal>
#include <thread>
#include <utility>

#include "support/streams.h"

namespace mipsoc {
namespace {

// How often a wait looks at the flag, which another thread may set.
constexpr std::chrono::milliseconds patience(50);

void flush() {
  if (std::fflush(stdout) != 0) stream_has_failed("-");
}

bool locale_is_utf_8() {
  const locale_t locale = newlocale(LC_CTYPE_MASK, "", nullptr);
  if (locale == nullptr) return false;
  const bool utf_8 = nl_langinfo_l(CODESET, locale) == std::string_view("UTF-8");
  freelocale(locale);
  return utf_8;
}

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
  put_held_as_latin_1();
  put(stream, bytes);
}

// As in MARS, a code over 127 is a Latin-1 character. But strings hold UTF-8 here, and one that is
// printed a byte at a time must stay intact.
void Terminal::write_character(char code) {
  static const bool utf_8 = locale_is_utf_8();
  const auto leading_ones = [](char c) {
    return static_cast<size_t>(std::countl_one(static_cast<uint8_t>(c)));
  };
  if (!utf_8 || leading_ones(code) == 0) return write(Stream::output, {&code, 1});
  if (leading_ones(code) != 1) put_held_as_latin_1();
  held_ += code;
  const auto first = static_cast<uint8_t>(held_[0]);
  if (first < 0xc2 || first > 0xf4)
    put_held_as_latin_1();
  else if (held_.size() == leading_ones(held_[0]))
    put(Stream::output, std::exchange(held_, {}));
}

void Terminal::put_held_as_latin_1() {
  for (const char c : held_) {
    const auto code = static_cast<uint8_t>(c);
    put(Stream::output,
        std::string{static_cast<char>(0xc0 | code >> 6), static_cast<char>(code & 0xbf)});
  }
  held_.clear();
}

void Terminal::put(Stream stream, std::string_view bytes) {
  if (bytes.empty()) return;
  if (stream == Stream::error) flush();
  std::FILE* const file = stream == Stream::output ? stdout : stderr;
  if (fwrite_unlocked(bytes.data(), 1, bytes.size(), file) != bytes.size())
    stream_has_failed(file == stdout ? "-" : "standard error");
  if (watched_) flush();
  spoken_ = true;
  mid_line_ = bytes.back() != '\n';
}

// Nothing once standard input can be read. Otherwise, input from elsewhere, or none after a stop.
std::optional<std::string> Terminal::wait_for(Wanted wanted) {
  put_held_as_latin_1();
  flush();
  if (typed_ && !std::exchange(spoken_, true)) {  // or it would look as if nothing had started
    write(Stream::error, fmt::format("mipsoc: the program is waiting for {}\n",
                                     wanted == Wanted::key ? "a key" : "input"));
  }
  static const bool absent = has_no_input();
  // For a line, a short wait first, so that a busy pipe is not mistaken for a person.
  for (auto wait = wanted == Wanted::line ? patience : std::chrono::milliseconds(0);
       absent || !has_input(wait);) {
    std::optional<std::string> other = while_waiting ? while_waiting(wanted) : std::nullopt;
    // The run ends before the syscall, so that its recording needs no more input.
    if (stop_requested && while_waiting) throw InputAwaited();
    if (stop_requested) return "";
    if (other ? !other->empty() : absent) return other;
    wait = other ? std::chrono::milliseconds(0) : patience;
  }
  return std::nullopt;
}

size_t Terminal::read(std::span<char> buffer) {
  release_keys();
  if (std::exchange(end_typed_, false)) return 0;
  if (const auto other = wait_for(Wanted::line)) return other->copy(buffer.data(), buffer.size());
  const ssize_t count = ::read(STDIN_FILENO, buffer.data(), buffer.size());
  if (count > 0 && typed_) mid_line_ = false;
  return count < 0 ? 0 : static_cast<size_t>(count);
}

std::optional<char> Terminal::read_key() {
  if (!while_waiting) return std::nullopt;
  if (typed_) take_keys_at_once(true);
  if (const auto other = wait_for(Wanted::key)) return other->front();
  char key = 0;
  if (!typed_ || ::read(STDIN_FILENO, &key, 1) != 1) return std::nullopt;
  end_typed_ = key == static_cast<char>(line_mode_->c_cc[VEOF]);
  mid_line_ = key != '\n';
  return end_typed_ ? std::nullopt : std::optional(key);
}

bool Terminal::has_no_input() {
  struct stat input{}, null{};
  return fstat(STDIN_FILENO, &input) == 0 && stat("/dev/null", &null) == 0 &&
         S_ISCHR(input.st_mode) && input.st_rdev == null.st_rdev;
}

void Terminal::go_live() {
  paced_ = false;
  flush();
}

bool Terminal::has_input(std::chrono::milliseconds wait) {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  return poll(&input, 1, static_cast<int>(wait.count())) > 0;
}

void Terminal::take_keys_at_once(bool echo) {
  if (std::exchange(echoes_keys_, echo) == echo && line_mode_) return;
  if (!line_mode_ && tcgetattr(STDIN_FILENO, &line_mode_.emplace()) != 0) return;
  termios mode = *line_mode_;
  mode.c_lflag &= ~(echo ? tcflag_t{ICANON} : tcflag_t{ICANON | ECHO});
  tcsetattr(STDIN_FILENO, TCSANOW, &mode);
}

std::string Terminal::take_keys() {
  if (tcgetpgrp(STDIN_FILENO) != getpgrp()) return {};  // a background job would be stopped
  take_keys_at_once(false);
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
  tell(fmt::format("{}mipsoc: warning: {}\n", finish(), message));
}

void Terminal::sleep(std::chrono::milliseconds duration) {
  if (before_sleep) before_sleep();
  if (!paced_ || !watched_) return;
  for (; duration.count() > 0 && !stop_requested; duration -= patience) {
    std::this_thread::sleep_for(std::min(duration, patience));
  }
}

std::string_view Terminal::finish() {
  put_held_as_latin_1();
  flush();
  return std::exchange(mid_line_, false) ? "\n" : "";
}

}  // namespace mipsoc
