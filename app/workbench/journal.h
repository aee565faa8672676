// All that has reached a program from outside. A file call is made the first time that a run gets
// to it, and answered from here ever after.
#pragma once

#include <deque>

#include "app/workbench/protocol.h"
#include "soc/file_system.h"
#include "soc/memory_console.h"

namespace mipsoc {

class Journal {
 public:
  explicit Journal(const std::vector<std::string>& allowed_dirs)
      : files_(allowed_dirs, warnings_) {}

  std::string input;
  bool input_is_over = false;
  std::vector<KeyAtCycle> keys;  // in order

  std::pair<int64_t, std::string> answer(const Message& message, const std::string& bytes);

  bool uses_files_from(uint64_t cycle) const {
    return !calls_.empty() && last_call_cycle_ >= cycle;
  }
  void close_files() { files_.close_all(); }

 private:
  struct Warnings : MemoryConsole {
    void warn(std::string_view message) override { output = message; }
  };

  std::pair<int64_t, std::string> make_call(const Message& message, const std::string& bytes);

  static constexpr size_t most_kept_bytes = 256'000'000;

  Warnings warnings_;
  FileTable files_;
  std::deque<std::pair<int64_t, std::string>> calls_;
  size_t kept_bytes_ = 0;
  uint64_t last_call_cycle_ = 0;
};

}  // namespace mipsoc
