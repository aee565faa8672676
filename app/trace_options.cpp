// Declares the trace options, and reads those that choose cycles.
#include <fmt/core.h>

#include <algorithm>

#include "app/tracing.h"
#include "model/machine_options.h"
#include "support/failure.h"

namespace mipsoc {
namespace {

constexpr uint64_t longest_last = 1'000'000;  // they wait in memory

TraceBound parse_bound(const std::string& text, const Program& program) {
  constexpr std::string_view frame = "frame:";
  if (text.starts_with(frame)) {
    return {TraceBound::Kind::frame, parse_number(text.substr(frame.size()), 1, UINT32_MAX)};
  }
  if (text.empty() || text[0] == '-' || (text[0] >= '0' && text[0] <= '9')) {
    return {TraceBound::Kind::cycle, parse_number(text, 0, INT64_MAX)};
  }
  return {TraceBound::Kind::address, instruction_at_label(program, text)};
}

}  // namespace

std::vector<CommandOption> with_window_options(std::vector<CommandOption> own) {
  own.insert(own.end(),
             {{"trace-from", CommandOption::value, "WHEN",
               "start at a cycle, a label, frame:N, or F12 in the window"},
              {"trace-to", CommandOption::value, "WHEN", "stop after a cycle, a label, or frame:N"},
              {"trace-last", CommandOption::value, "N", "keep only the last N cycles"}});
  return own;
}

std::vector<CommandOption> with_trace_options(std::vector<CommandOption> own) {
  const std::vector<CommandOption> traces = {
      {"vcd", CommandOption::output, "FILE", "write a waveform, and a GTKWave save file for it",
       false, Outputs::Kind::waveform},
      {"fst", CommandOption::output, "FILE", "the same, compressed", false,
       Outputs::Kind::waveform},
      {"kanata", CommandOption::output, "FILE", "write a log for the Konata pipeline viewer"},
      {"address-trace", CommandOption::output, "FILE",
       "write each fetch, load and store, in Dinero's din format"},
      {"writes", CommandOption::output, "FILE",
       "write each register write and store of the whole run, as a student's core prints them"},
      {"report", CommandOption::output, "FILE", "write an HTML page that explains the run"},
      {"profile", CommandOption::output, "FILE",
       "write the cost of each line and function; - is standard output, *.csv a table"},
      {"trace-limit", CommandOption::value, "MB", "end a waveform or log at this size [256]"}};
  for (const CommandOption& option : traces) {
    if (std::ranges::find(own, option.name, &CommandOption::name) == own.end())
      own.push_back(option);
  }
  return with_window_options(std::move(own));
}

TraceBounds trace_bounds(const CommandLine& line, const Program& program) {
  const auto bound = [&](const std::string& text) { return parse_bound(text, program); };
  TraceBounds bounds;
  // A diagram or a report has room for less than the C library takes to start.
  constexpr std::array choices = {"trace-from", "trace-to", "trace-last",    "vcd",
                                  "fst",        "kanata",   "address-trace", "rtl-vcd"};
  if (program.compiled() &&
      std::ranges::none_of(choices, [&](const char* name) { return line.has(name); }) &&
      program.address_of("__libc_start_main") && program.address_of("main"))
    bounds.from = {TraceBound::Kind::address, *program.address_of("main")};
  bounds.from = line.value("trace-from") == "F12"
                    ? TraceBound{TraceBound::Kind::key, 0}
                    : line.parsed("trace-from", bound).value_or(bounds.from);
  bounds.to = line.parsed("trace-to", bound).value_or(bounds.to);
  bounds.last = line.number("trace-last", 1, longest_last).value_or(0);
  if (bounds.from.kind == bounds.to.kind && bounds.from.kind != TraceBound::Kind::address &&
      bounds.to.value < bounds.from.value) {
    throw UsageError("--trace-to is before --trace-from");
  }
  return bounds;
}

}  // namespace mipsoc
