// Exit statuses, and the error that ends a command with one.
#pragma once

#include <stdexcept>
#include <string>

namespace mipsoc {

namespace status {
constexpr int difference = 1;
constexpr int usage = 64;
constexpr int assembly_error = 65;
constexpr int command_failed = 69;
constexpr int fault = 70;
constexpr int io_error = 74;
constexpr int limit = 124;
constexpr int interrupted = 130;
}  // namespace status

struct Failure : std::runtime_error {
  Failure(int exit_status, const std::string& message)
      : std::runtime_error(message), status(exit_status) {}

  int status;
};

struct UsageError : Failure {
  explicit UsageError(const std::string& message) : Failure(status::usage, message) {}
};

}  // namespace mipsoc
