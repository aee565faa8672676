// Which of the files that an ELF file's DWARF names are read and shown.
#pragma once

#include <filesystem>

#include "assembler/program.h"

namespace mipsoc {

// An ELF file can name any path, and a report would show that file. So only these are read.
struct OwnSources {
  std::vector<std::string> folders;
  std::filesystem::file_time_type compiled_at;
  std::function<void(const std::string&)> warn;

  // As Program::find_lines.
  SourceLines operator()(const Program& program) const;
};

}  // namespace mipsoc
