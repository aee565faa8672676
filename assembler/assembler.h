// Source files in, a program out. docs/assembly.md describes the language.
#pragma once

#include "assembler/options.h"
#include "assembler/program.h"

namespace mipsoc {

struct Assembly {
  Program program;  // whole only if `ok`, but its sources are always there
  std::vector<Diagnostic> diagnostics;
  bool ok = false;

  // Every diagnostic, ready for a terminal.
  std::string messages() const;
  size_t error_count() const;
};

bool is_directive(std::string_view lower_case);

// The first file supplies the first instruction.
Assembly assemble(Sources files, const AssemblerOptions& options = {});

}  // namespace mipsoc
