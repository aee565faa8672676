// A test on data that its spec does not show, so that no answer can be learnt by heart or passed
// on. The data follows from the program or the student, and so is the same whenever it is marked.
#pragma once

#include "assembler/program.h"
#include "course/grade/spec.h"

namespace mipsoc {

// `test`, expecting all that it matches with its reference. The values are still to be had.
TestSpec with_matches(TestSpec test);

// The same, with its draws made. `number` keeps the tests of a spec from drawing alike.
TestSpec drawn_test(const TestSpec& test, size_t number, const Program& program,
                    std::string_view student);

// Whether it is run on data of its own before that which is drawn.
bool has_fixed_run(const TestSpec& test);

// " with the input 3 4", or the like.
std::string on_drawn_data(const TestSpec& drawn);

}  // namespace mipsoc
