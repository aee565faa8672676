// The console as one run meets it: a key script's input comes first, and warnings are kept for
// the run's result.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "soc/console.h"

namespace mipsoc {

class RunConsole : public Console {
 public:
  // `typed` input comes a line at a time, as it did from the person who recorded it.
  RunConsole(Console& outer, std::string input, bool typed)
      : outer_(outer), input_(std::move(input)), typed_(typed) {}

  size_t read(std::span<char> buffer) override {
    const std::string_view rest = std::string_view(input_).substr(taken_, buffer.size());
    if (rest.empty()) return goes_on() ? outer_.read(buffer) : 0;
    const size_t count =
        rest.copy(buffer.data(), typed_ ? std::min(rest.find('\n'), rest.size()) + 1 : rest.size());
    taken_ += count;
    return count;
  }
  std::optional<char> read_key() override {
    return taken_ == input_.size() && goes_on() ? outer_.read_key() : std::nullopt;
  }
  bool is_typed() const override { return taken_ < input_.size() ? typed_ : outer_.is_typed(); }

  void warn(std::string_view message) override { outer_.warn(warnings.emplace_back(message)); }
  void note(std::string_view message) override { outer_.note(warnings.emplace_back(message)); }

  void write(Stream stream, std::string_view bytes) override { outer_.write(stream, bytes); }
  void write_character(char code) override { outer_.write_character(code); }
  bool is_watched() const override { return outer_.is_watched(); }
  void sleep(std::chrono::milliseconds duration) override { outer_.sleep(duration); }

  std::vector<std::string> warnings;

 private:
  // Input that stops within a line is all that there was.
  bool goes_on() const { return input_.empty() || input_.ends_with('\n'); }

  Console& outer_;
  std::string input_;
  size_t taken_ = 0;
  bool typed_;
};

}  // namespace mipsoc
