// A console whose input is a string, and whose output goes to one.
#pragma once

#include <string>

#include "soc/console.h"

namespace mipsoc {

class MemoryConsole : public Console {
 public:
  explicit MemoryConsole(std::string input = {}) : input_(std::move(input)) {}

  void write(Stream stream, std::string_view bytes) override {
    if (stream == Stream::output) output += bytes;
  }
  size_t read(std::span<char> buffer) override {
    const size_t count = input_.copy(buffer.data(), buffer.size(), taken_);
    taken_ += count;
    return count;
  }
  void warn(std::string_view /*message*/) override {}

  std::string output;

 private:
  std::string input_;
  size_t taken_ = 0;
};

// The same, but its output goes nowhere.
class MutedConsole : public MemoryConsole {
 public:
  using MemoryConsole::MemoryConsole;
  void write(Stream /*stream*/, std::string_view /*bytes*/) override {}
};

}  // namespace mipsoc
