// Runs jobs in forked children. SystemC elaborates once in a process, so each run needs its own.
#pragma once

#include <sys/resource.h>

#include <atomic>

#include <functional>
#include <optional>
#include <string>

namespace mipsoc {

// Calls `job(n)` in a child for each n below `count`, `width` at a time. As each ends, `done` gets
// what it returned, or nothing if it crashed or threw. No more jobs start once `done` returns
// false. If `stop` is set, the children are killed and it throws Failure.
void run_in_children(size_t count, size_t width, const std::function<std::string(size_t)>& job,
                     const std::function<bool(size_t, std::optional<std::string>)>& done,
                     const std::atomic<bool>& stop = false);

std::optional<std::string> run_in_child(const std::function<std::string()>& job);

// The `width` that keeps the host busy.
size_t host_cores();

// For a child to limit itself. It leaves no core dump when it is stopped.
void cap_resources(std::initializer_list<std::pair<int, rlim_t>> caps);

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
