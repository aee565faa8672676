// A user's shell command, which may never end. Its lines are read as it prints them.
#pragma once

#include <sys/types.h>

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "support/children.h"

namespace mipsoc {

class ShellCommand {
 public:
  using LineSink = std::function<void(std::string_view)>;

  // It has no input, and can write no file of over `max_file_bytes`. Throws std::system_error.
  ShellCommand(const std::string& command, const std::string& folder, const ResourceCaps& caps,
               rlim_t max_file_bytes);
  ShellCommand(const ShellCommand&) = delete;
  ShellCommand& operator=(const ShellCommand&) = delete;

  // Kills it, with all that it started.
  ~ShellCommand();

  // Waits a moment at most for lines of its output and its errors. Once it has ended and all are
  // read, returns how it ended.
  std::optional<ChildEnd> read(const LineSink& sink);

 private:
  struct Stream {
    int ours = -1, theirs = -1;
    std::string line;  // so far

    ~Stream();
    void read(const LineSink& sink);
  };

  std::array<Stream, 2> streams_;
  pid_t pid_ = -1;
};

}  // namespace mipsoc
