#include "run/setup.h"

#include <fmt/core.h>

#include <algorithm>

#include "assembler/hints.h"
#include "run/bitmap.h"
#include "soc/machine/machine.h"
#include "support/failure.h"

namespace mipsoc {

uint32_t instruction_at_label(const Program& program, const std::string& label) {
  const std::optional<uint32_t> address = program.address_of(label);
  const auto found = std::ranges::find(program.symbols, label, &Symbol::name);
  const bool in_data = found != program.symbols.end() && found->in_data;  // a C++ name finds none
  if (address && !in_data && program.image.word_at(*address)) return *address;
  if (address) throw std::invalid_argument("no instruction stands at label " + in_quotes(label));
  std::vector<std::string_view> names;
  names.reserve(program.symbols.size());
  for (const Symbol& symbol : program.symbols) names.push_back(symbol.name);
  throw std::invalid_argument(
      with_hint("the program has no label " + in_quotes(label), suggest(label, names)));
}

int RunResult::exit_status() const {
  switch (ending.reason) {
    case Ending::Reason::fault: return status::fault;
    case Ending::Reason::max_cycles:
    case Ending::Reason::max_time: return status::limit;
    case Ending::Reason::interrupted: return status::interrupted;
    default: return ending.code & 0xff;
  }
}

SocOptions options_for(const Program& program, const Settings& settings, Console& console) {
  SocOptions options = settings.soc;
  options.input.clear();
  options.registers.clear();
  for (const RegisterWrite& given : settings.soc.registers) {
    for (const auto& [r, word] : program.snippet.words_for(given.reg, given.value))
      options.registers.push_back({r, word});
  }
  try {
    if (!settings.start.empty()) options.entry = instruction_at_label(program, settings.start);
  } catch (const std::invalid_argument& error) {
    throw UsageError(fmt::format("--start: {}", error.what()));
  }

  try {
    if (const auto& labels = settings.measure) {
      // The second may stand after the last instruction.
      const std::optional<uint32_t> to = program.address_of(labels->second);
      options.measure.emplace(instruction_at_label(program, labels->first),
                              to && program.image.map.is_text(*to)
                                  ? *to
                                  : instruction_at_label(program, labels->second));
    }
  } catch (const std::invalid_argument& error) {
    throw UsageError(fmt::format("--measure: {}", error.what()));
  }

  if (!options.devices.bitmap) options.devices.bitmap = bitmap_in_comments(program, console);
  options.devices.address_of = [&program](std::string_view label) {
    return program.address_of(label);
  };

  // SPIM's first is the file's name, but no count may depend on that.
  if (program.dialect == Dialect::spim && !options.arguments.empty())
    options.arguments.insert(options.arguments.begin(), "program");
  size_t argument_bytes = 0;
  for (const std::string& argument : options.arguments) argument_bytes += argument.size() + 5;
  if (const size_t room = settings.map.compact() ? 2048 : 1 << 20; argument_bytes > room) {
    throw UsageError(fmt::format("the program's arguments take over {} bytes of its stack", room));
  }
  const uint32_t entry = options.entry.value_or(program.image.start());
  if (!program.image.word_at(entry)) {
    console.note(fmt::format("no instruction stands at {:#010x}, where the run starts", entry));
  }
  return options;
}

RunResult result_of(const Machine& machine, Ending ending,
                    std::vector<std::string> console_warnings) {
  RunResult result{std::move(ending), machine.core().statistics(), machine.seconds(),
                   machine.used_seed()};
  result.start_was_chosen = machine.start_was_chosen();
  result.console_warnings = std::move(console_warnings);
  if (const auto& display = machine.panel().display()) result.display = display->bitmap;
  result.whole_run_cycles = machine.core().cycles();
  if (const std::optional<Measure>& measure = machine.measure()) {
    result.statistics = measure->statistics(result.statistics);
    result.passages = measure->passages();
    result.unmeasured_exception = measure->handler_outside();
  }
  for (const auto& [read, count] : machine.stale_reads()) {
    result.stale_reads.push_back({read.first, read.second, count});
  }
  return result;
}

}  // namespace mipsoc
