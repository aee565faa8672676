// A program that is an ELF file, or C or C++ that must first be made into one.
#pragma once

#include "assembler/program.h"
#include "run/settings.h"

namespace mipsoc {

// Of the files, or the one folder, that a command line names.
bool names_compiled_program(const std::vector<std::string>& files);

// Throws UsageError if compiled code cannot run on that machine.
void check_compiled_settings(const Settings& settings);

// Prints the compiler's messages. Throws Failure.
Program load_compiled(const std::vector<std::string>& files, const std::vector<std::string>& cflags,
                      const Settings& settings);

}  // namespace mipsoc
