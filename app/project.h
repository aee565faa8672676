// A program of several files that lie in one folder.
#pragma once

#include "assembler/assembler.h"

namespace mipsoc {

// The folder's C and C++ files, and any .S beside them. None if it has other assembly: then the C
// is what a student has translated by hand.
std::vector<std::string> c_files_of_project(const std::string& folder);

// Those, or else the folder's assembly files that no other includes, with the one that has `main`
// first. Throws UsageError if that is not one program.
std::vector<std::string> files_of_project(const std::string& folder);

// A project starts at `main` if that is .globl, which is how MARS is set up to run one.
void start_project_at_main(Program& program);

// Says of each undefined label which file beside the sources has it.
void point_to_siblings(Assembly& assembly);

}  // namespace mipsoc
