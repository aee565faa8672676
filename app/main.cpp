#include <fmt/core.h>

#include <array>

#include "app/command_line.h"
#include "assembler/hints.h"
#include "support/failure.h"
#include "support/output_file.h"
#include "support/streams.h"

namespace mipsoc {
namespace {

struct Command {
  std::string_view name;
  std::string_view summary;
  int (*run)(const Arguments&);
};

constexpr auto commands = std::to_array<Command>({
    {"run", "assemble a program, run it and count its cycles", run_command},
    {"asm", "assemble only: a listing, or MARS's memory dumps", asm_command},
    {"diagram", "draw the pipeline chart, and explain each hazard", diagram_command},
    {"workbench", "step through a program, forwards and backwards, in a browser",
     workbench_command},
    {"cosim", "check the SystemVerilog core against the model on every cycle", cosim_command},
    {"check", "check a student's own core by the writes that it prints", check_command},
    {"grade", "mark a class's submissions by the tests of a spec", grade_command},
    {"autograder", "make a Gradescope autograder of a spec", autograder_command},
    {"sweep", "run one program on many machines", sweep_command},
    {"cache", "put an address trace through the caches", cache_command},
    {"mars", "stand in for MARS's command line", mars_command},
});

std::string help() {
  std::string text =
      "mipsoc runs MARS programs on a cycle-accurate five-stage MIPS32 pipeline.\n\n"
      "usage: mipsoc COMMAND [OPTIONS] FILE...\n\n";
  for (const Command& command : commands) {
    text += fmt::format("  {:<12}{}\n", command.name, command.summary);
  }
  return text + "\n'mipsoc COMMAND --help' lists a command's options.\n";
}

int dispatch(const Arguments& arguments) {
  if (arguments.empty()) {
    tell(help());
    return status::usage;
  }
  const std::string& name = arguments[0];
  if (name == "--help" || name == "-h" || name == "help" || name == "--version") {
    write_file("-", name == "--version" ? "mipsoc " MIPSOC_VERSION "\n" : help());
    return 0;
  }
  std::vector<std::string_view> names;
  for (const Command& command : commands) {
    try {
      if (command.name == name) return command.run({arguments.begin() + 1, arguments.end()});
    } catch (const HelpShown&) {
      return 0;
    }
    names.push_back(command.name);
  }
  const std::string hint = suggest(name, names);
  throw UsageError(fmt::format("unknown command {}; {}", in_quotes(name),
                               hint.empty() ? "to run a program, use 'mipsoc run FILE'" : hint));
}

int complain(const std::exception& error, int exit_status) {
  std::fprintf(stderr, "mipsoc: error: %s\n", error.what());
  return exit_status;
}

}  // namespace
}  // namespace mipsoc

int main(int argc, char** argv) {
  mipsoc::prepare_streams();
  try {
    const int exit_status = mipsoc::dispatch({argv + 1, argv + argc});
    mipsoc::check_streams();
    return exit_status;
  } catch (const mipsoc::Failure& failure) {
    return mipsoc::complain(failure, failure.status);
  } catch (const std::exception& error) {
    return mipsoc::complain(error, mipsoc::status::io_error);
  }
}
