// A program, and which of it the student wrote. The rest is the harness, or was provided.
#pragma once

#include "assembler/program.h"

namespace mipsoc {

struct OwnCode {
  const Program& program;
  std::vector<bool> files = {};  // for each of its sources; none, if the student has no part in it

  bool has(const Location& location) const {
    return location.file < files.size() && files[location.file];
  }
};

}  // namespace mipsoc
