// The first way in which a result is not what was expected, in words that a student can act on.
// Each function returns "" if there is none.
#pragma once

#include "app/grade/spec.h"
#include "app/simulation.h"

namespace mipsoc {

// `what` is "the output", or a file's name.
std::string text_difference(const std::string& what, std::string_view expected,
                            std::string_view actual, TestSpec::Compare compare);

// Output, files in the working directory, registers, memory and the last frame, in that order.
std::string first_difference(const TestSpec& test, std::string_view output, const Program& program,
                             const Simulation& simulation);

}  // namespace mipsoc
