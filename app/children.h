// Runs jobs in forked children. SystemC elaborates once in a process, so each run needs its own.
#pragma once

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

}  // namespace mipsoc
