#include "run/problems.h"

#include <fmt/core.h>

#include "assembler/code_names.h"
#include "run/causes.h"
#include "support/text.h"

namespace mipsoc {
namespace {

using Reason = Ending::Reason;

struct Warning {
  std::optional<uint32_t> pc;
  std::string message;
  std::string hint = {};
};

constexpr const char* start_hint =
    "a run begins at the first instruction: put main first, or add --start main";

bool missed_main(const RunResult& result, const Program& program) {
  return !result.start_was_chosen && skips_main(program);
}

std::vector<Warning> warnings_of(const RunResult& result, const Program& program) {
  std::vector<Warning> warnings;
  if (result.passages == 0)
    warnings.push_back({{}, "the run never reached the first label of --measure"});
  if (result.ending.reason == Reason::main_returned && !result.start_was_chosen &&
      program.address_of("main") > result.ending.pc) {
    warnings.push_back({result.ending.pc,
                        "nothing called this function, so returning from it ended the run",
                        start_hint});
  } else if (missed_main(result, program)) {
    warnings.push_back({program.image.start(),
                        "the run began here, and nothing leads from here to main", start_hint});
  }
  for (const StaleRead& read : result.stale_reads) {
    warnings.push_back(
        {read.pc, fmt::format("read a stale {} {}, as interlocks are off", register_name(read.reg),
                              counted(read.count, "time"))});
  }
  return warnings;
}

// For a fault in a library. A call that ends a function may be a jump, and then leaves no trace.
std::string note_of_caller(const Ending& ending, const Program& program) {
  for (const uint32_t call : ending.calls) {
    if (program.statement_at(call) != nullptr)
      return program.render_at(call, Diagnostic::Severity::note, "during this call");
  }
  return "      = note: this code has no source lines; with --gdb, 'bt' shows who called it\n";
}

std::string unplaced(std::string_view message) {
  return fmt::format("mipsoc: warning: {}\n", message);
}

}  // namespace

std::string place_of(uint32_t pc, const Program& program) {
  const Statement* statement = program.statement_at(pc);
  if (statement == nullptr) return CodeNames(program).place(pc);
  return fmt::format("{}:{}", program.sources[statement->location.file].name(),
                     statement->location.line);
}

std::string headline(const Ending& ending, const Program& program) {
  if (ending.reason == Reason::exit) return fmt::format("exited with status {}", ending.code);
  const std::string place = place_of(ending.pc, program);
  switch (ending.reason) {
    case Reason::end_of_text: return "ran off the end of the text after " + place;
    case Reason::main_returned: return "returned from main at " + place;
    case Reason::fault: return "stopped by a fault at " + place;
    case Reason::max_cycles: return "reached the cycle limit at " + place;
    case Reason::max_time: return "reached the time limit at " + place;
    case Reason::window_closed: return "the window was closed at " + place;
    default: return "interrupted at " + place;
  }
}

std::string problems(const RunResult& result, const Program& program) {
  std::string text;
  for (const auto& [pc, message, hint] : warnings_of(result, program))
    text += pc ? program.render_at(*pc, Diagnostic::Severity::warning, message, hint)
               : unplaced(message);
  if (const Ending& ending = result.ending; ending.reason == Reason::fault) {
    text += program.render_at(
        ending.pc, Diagnostic::Severity::error,
        fmt::format("at pc {:#010x}: {}", ending.pc, ending.cause),
        missed_main(result, program) ? start_hint : hint_for_fault(ending, program));
    if (program.compiled() && program.statement_at(ending.pc) == nullptr)
      text += note_of_caller(ending, program);
  }
  return text;
}

std::string all_problems(const RunResult& result, const Program& program) {
  std::string text;
  for (const std::string& message : result.console_warnings) text += unplaced(message);
  return text + problems(result, program);
}

std::vector<std::string> warning_lines(const RunResult& result, const Program& program) {
  std::vector<std::string> lines = result.console_warnings;
  for (const auto& [pc, message, hint] : warnings_of(result, program))
    lines.push_back(pc ? fmt::format("{}: {}", place_of(*pc, program), message) : message);
  return lines;
}

}  // namespace mipsoc
