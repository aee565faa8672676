// What the subcommands that run one program on the terminal have in common.
#pragma once

#include "app/command_line.h"
#include "app/output_file.h"
#include "app/simulation.h"
#include "app/terminal.h"

namespace mipsoc {

// A command's own options, and those that CommandRun obeys.
std::vector<CommandOption> run_options(std::vector<CommandOption> own);

class CommandRun {
 public:
  CommandRun(const CommandLine& line, Settings settings, const Program& program);

  Simulation& simulation() { return simulation_; }

  // See Terminal::finish().
  std::string_view finish_output() { return terminal_.finish(); }

  // Prints the problems and the summary, and writes --stats. Returns the exit status.
  int report(const RunResult& result);

 private:
  const CommandLine& line_;
  Settings settings_;
  const Program& program_;
  Terminal terminal_;
  Simulation simulation_;
  std::optional<OutputFile> stats_;
};

}  // namespace mipsoc
