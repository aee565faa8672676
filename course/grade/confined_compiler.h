// Runs the cross-compiler on files that nobody trusts, and tells their fault from the host's.
#pragma once

#include <map>

#include "compiler/compiler.h"

namespace mipsoc {

using StagedFiles = std::map<std::string, std::string>;  // their bytes, by relative path

// DWARF has the files under this folder.
constexpr std::string_view staged_folder = "/staged";

struct CompilerResult {
  std::string output;  // the object or the program; empty if there is none
  std::string fault;   // or why not, for a student
};

// The same arguments give the same bytes on any day and in any folder, so each result is kept, for
// this process and its children. Throws if the host fails.
const CompilerResult& compile_confined(const StagedFiles& files, const Compilation& compilation);

}  // namespace mipsoc
