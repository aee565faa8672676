#include "support/shell_command.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <system_error>
#include <utility>

namespace mipsoc {
namespace {

constexpr size_t longest_printed_line = 1 << 20;

int started(int result) {
  if (result < 0)
    throw std::system_error(errno, std::generic_category(), "cannot start the command");
  return result;
}

}  // namespace

ShellCommand::ShellCommand(const std::string& command, const std::string& folder,
                           const ResourceCaps& caps, rlim_t max_file_bytes) {
  // To a pipe, a simulator that never ends would never flush its last lines. To a terminal it does.
  auto& [output, errors] = streams_;
  output.ours = started(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC));
  started(unlockpt(output.ours));
  output.theirs = started(open(ptsname(output.ours), O_RDWR | O_NOCTTY | O_CLOEXEC));
  termios mode{};
  started(tcgetattr(output.theirs, &mode));
  cfmakeraw(&mode);
  started(tcsetattr(output.theirs, TCSANOW, &mode));
  std::array<int, 2> ends{};
  started(pipe2(ends.data(), O_CLOEXEC));
  errors.ours = ends[0];
  errors.theirs = ends[1];

  std::signal(SIGCHLD, SIG_DFL);  // if our parent ignored it, no status could be had
  pid_ = started(fork());
  if (pid_ == 0) {
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_DFL);
    caps.apply();
    const rlimit file_size{max_file_bytes, max_file_bytes};
    setrlimit(RLIMIT_FSIZE, &file_size);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(output.theirs, STDOUT_FILENO);
    dup2(errors.theirs, STDERR_FILENO);
    if (chdir(folder.c_str()) == 0) execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
    _exit(cannot_execute);
  }
  for (Stream& stream : streams_) close(std::exchange(stream.theirs, -1));
}

ShellCommand::~ShellCommand() {
  kill(pid_, SIGKILL);  // it may not lead its group yet
  kill(-pid_, SIGKILL);
  while (waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

ShellCommand::Stream::~Stream() {
  for (const int descriptor : {ours, theirs}) {
    if (descriptor >= 0) close(descriptor);
  }
}

void ShellCommand::Stream::read(const LineSink& sink) {
  std::array<char, 1 << 14> buffer;
  const ssize_t count = ::read(ours, buffer.data(), buffer.size());
  if (count < 0 && errno == EINTR) return;
  if (count <= 0) {
    close(std::exchange(ours, -1));
    if (!line.empty()) sink(line);
    return;
  }
  for (const char c : std::string_view(buffer.data(), static_cast<size_t>(count))) {
    const bool ends = c == '\n' || c == '\r';
    if (!ends) line += c;
    if (line.empty() || (!ends && line.size() < longest_printed_line)) continue;
    sink(line);
    line.clear();
  }
}

std::optional<ChildEnd> ShellCommand::read(const LineSink& sink) {
  std::array<pollfd, 2> waits = {{{streams_[0].ours, POLLIN, 0}, {streams_[1].ours, POLLIN, 0}}};
  if (streams_[0].ours >= 0 || streams_[1].ours >= 0) {
    poll(waits.data(), waits.size(), 20);
    for (size_t n = 0; n < waits.size(); ++n) {
      if (waits[n].revents != 0) streams_[n].read(sink);
    }
    return std::nullopt;
  }
  // It is left unreaped, so that its number is still its group's when that is killed.
  siginfo_t info{};
  waitid(P_PID, static_cast<id_t>(pid_), &info, WEXITED | WNOHANG | WNOWAIT);
  if (info.si_pid == 0) {
    poll(nullptr, 0, 1);
    return std::nullopt;
  }
  ChildEnd end;
  (info.si_code == CLD_EXITED ? end.exit_code : end.signal) = info.si_status;
  return end;
}

}  // namespace mipsoc
