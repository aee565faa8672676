// What the subcommands that run one program on the terminal have in common.
#pragma once

#include "app/command_line.h"
#include "app/live/player.h"
#include "app/tracing.h"

namespace mipsoc {

// A command's own options, and those that CommandRun obeys.
std::vector<CommandOption> run_options(std::vector<CommandOption> own);

class CommandRun {
 public:
  CommandRun(const CommandLine& line, Settings settings, const Program& program);

  Simulation& simulation() { return simulation_; }

  // Obeys with_trace_options(), but for the command's `own` option.
  Tracing& trace(std::string_view own = {});

  Player& player() { return player_; }

  // See Terminal::finish().
  std::string_view finish_output() { return terminal_.finish(); }

  // Writes the run's files, prints the problems and the summary, and keeps the last frame on show.
  // Returns the exit status.
  int report(RunResult result);

 private:
  const CommandLine& line_;
  Settings settings_;
  const Program& program_;
  Terminal terminal_;
  Player player_;
  Simulation simulation_;
  std::optional<OutputFile> stats_;
  std::optional<Tracing> tracing_;
  std::optional<OutputFile> screenshot_;
};

}  // namespace mipsoc
