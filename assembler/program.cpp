#include "assembler/program.h"

#include <algorithm>

namespace mipsoc {

const Statement* Program::statement_at(uint32_t address) const {
  const auto after = std::partition_point(statements.begin(), statements.end(),
                                          [&](const Statement& s) { return s.address <= address; });
  if (after == statements.begin()) return nullptr;
  const Statement& statement = *std::prev(after);
  return address < statement.end() ? &statement : nullptr;
}

std::optional<uint32_t> Program::address_of(std::string_view label) const {
  const auto found = std::find_if(symbols.begin(), symbols.end(),
                                  [label](const Symbol& symbol) { return symbol.name == label; });
  return found == symbols.end() ? std::nullopt : std::optional(found->address);
}

std::string Program::render_at(uint32_t pc, Diagnostic::Severity severity, std::string message,
                               std::string hint) const {
  Diagnostic diagnostic{severity, {}, std::move(message), std::move(hint), {}};
  if (const Statement* statement = statement_at(pc)) {
    diagnostic.location = statement->location;
    if (statement->macro_call) {
      diagnostic.notes.emplace_back(*statement->macro_call, "in this use of a macro");
    }
  }
  return render(diagnostic, sources);
}

}  // namespace mipsoc
