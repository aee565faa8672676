// The subcommands. Each takes the words after its name and returns the exit status.
#pragma once

#include <string>
#include <vector>

namespace mipsoc {

using Arguments = std::vector<std::string>;

int run_command(const Arguments& arguments);
int asm_command(const Arguments& arguments);
int cache_command(const Arguments& arguments);
int grade_command(const Arguments& arguments);
int autograder_command(const Arguments& arguments);
int sweep_command(const Arguments& arguments);
int mars_command(const Arguments& arguments);
int diagram_command(const Arguments& arguments);
int workbench_command(const Arguments& arguments);
int check_command(const Arguments& arguments);
int cosim_command(const Arguments& arguments);

}  // namespace mipsoc
