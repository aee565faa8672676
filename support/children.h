// Runs jobs in forked children. SystemC elaborates once in a process, so each run needs its own.
#pragma once

#include <sys/resource.h>

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace mipsoc {

// How a child ended.
struct ChildEnd {
  std::string output;  // what its job returned or threw, or what its program printed
  int exit_code = -1;  // unless a signal ended it
  int signal = 0;
  double cpu_seconds = 0;
  uint64_t peak_bytes = 0;

  bool ok() const { return exit_code == 0; }

  // Of a job's failure, in words.
  std::string cause() const;
};

// Calls `job(n)` in a child for each n below `count`, `width` at a time, and `done` as each ends.
// No more jobs start once `done` returns false. A job whose child cannot be started has failed.
// If `stop` is set, the children are killed and it throws Failure.
void run_in_children(size_t count, size_t width, const std::function<std::string(size_t)>& job,
                     const std::function<bool(size_t, ChildEnd)>& done,
                     const std::atomic<bool>& stop = false);

ChildEnd run_job(const std::function<std::string()>& job);

// Runs another program, after `prepare` in its process. Its output and its errors are taken
// together, and it is killed once they pass `max_output` bytes.
constexpr int cannot_execute = 127;
ChildEnd run_program(std::vector<std::string> words, const std::function<void()>& prepare,
                     size_t max_output);

// The `width` that keeps the host busy.
size_t host_cores();

// What a child may use. Only by what it did use can a child that ran into these be told from one
// that the host stopped, since both end in the same way.
struct ResourceCaps {
  rlim_t cpu_seconds;
  rlim_t bytes;

  // In the child. It leaves no core dump when it is stopped.
  void apply() const;

  bool out_of_time(const ChildEnd& end) const;
  bool out_of_memory(const ChildEnd& end) const;
};

// Both ends of the pipe are the same program, so a plain struct crosses it as its bytes.
template <class T>
std::string as_bytes(const T& value) {
  static_assert(std::is_trivially_copyable_v<T>);
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

template <class T>
T from_bytes(const std::string& bytes) {
  T value{};
  bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
  return value;
}

}  // namespace mipsoc
