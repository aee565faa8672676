// Builds a submission, a reference or a harness that is C or C++. Each is compiled by itself, and
// sees no file of the others, so only the linker brings them together.
#pragma once

#include "assembler/assembler.h"
#include "course/grade/spec.h"

namespace mipsoc {

struct CSources {
  Sources files;
  std::vector<std::string> names;  // that they should have, whatever they were handed in as
  std::string folder;              // that holds them; empty for a file by itself

  // Gives a file under `folder` that one of them includes, or throws BadSubmission.
  std::function<SourceFile(const std::string&)> read_include;
};

// Linked after the test's harness. If that fails, it has one diagnostic and no sources. Throws
// BadSubmission if the sources do not compile, or another error if the host fails.
Assembly build_c(const Spec& spec, const TestSpec& test, const CSources& sources);
Assembly build_c_reference(const Spec& spec, const TestSpec& test);

// That the host can compile, and that the harnesses do. Throws Failure.
void check_c_spec(const Spec& spec);

// The harnesses and references, and all that they include.
std::vector<std::string> c_files_of(const Spec& spec);

}  // namespace mipsoc
