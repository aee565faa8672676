// Makes a static ELF file of C or C++ sources, with Debian's cross-compiler.
#pragma once

#include "compiler/languages.h"
#include "support/children.h"

namespace mipsoc {

struct Compilation {
  std::vector<std::string> files;  // assembly, objects and archives may be among them
  std::vector<std::string> flags;  // these come after ours, and so override them

  // Leaves the program at elf_in(scratch), and keeps its temporary files in that folder. `prepare`
  // is called in the compiler's process. Throws UsageError if the compiler is not installed.
  ChildEnd run(const std::string& scratch, const std::function<void()>& prepare) const;
  static std::string elf_in(const std::string& scratch) { return scratch + "/program.elf"; }

  // The path of the compiler that these files need. Throws UsageError, with how to get it.
  std::string compiler() const;

  auto operator<=>(const Compilation&) const = default;
};

}  // namespace mipsoc
