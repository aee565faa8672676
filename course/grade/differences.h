// The first way in which a result is not what was expected, in words that a student can act on.
// Each function returns "" if there is none.
#pragma once

#include "course/grade/spec.h"
#include "run/simulation.h"

namespace mipsoc {

// What a run left, of the things that its test expects.
struct TestOutcome {
  std::string output;
  size_t prompt_size = 0;  // how much of it came before the last input was read
  std::vector<std::optional<std::string>> files;
  RegisterFile registers;
  std::vector<std::vector<uint32_t>> memory;
  std::optional<Frame> frame;
};

// "-1 (0xffffffff)"
std::string word_text(uint32_t word);

// `what` is "the output", or the like.
std::string output_difference(const std::string& what, const TestSpec& test,
                              std::string_view output);

// Output, files in the working directory, registers, memory and the last frame, in that order.
std::string first_difference(const TestSpec& test, const TestOutcome& outcome);

}  // namespace mipsoc
