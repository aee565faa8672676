// A Gradescope autograder: a zip of the bundle, a spec with all that it needs, and two scripts.
#pragma once

#include <string>
#include <vector>

namespace mipsoc {

struct Autograder {
  std::string zip;
  std::vector<std::string> inputs;  // the spec's files
  std::string warnings;
};

// Throws Failure if the spec is faulty, or could not be moved to another computer.
Autograder make_autograder(const std::string& spec_path, const std::string& bundle);

}  // namespace mipsoc
