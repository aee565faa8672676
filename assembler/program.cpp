#include "assembler/program.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "assembler/code_names.h"
#include "assembler/disassembly.h"

namespace mipsoc {

std::vector<std::pair<Reg, uint32_t>> SnippetText::words_for(Reg r, uint32_t value) const {
  if (const auto home = float_homes.find(r); home != float_homes.end()) r = home->second;
  if (!doubles.contains(r)) return {{r, value}};
  // By way of its digits, so that 0.1 stays 0.1.
  const std::string digits = fmt::format("{}", std::bit_cast<float>(value));
  const auto bits = std::bit_cast<uint64_t>(std::strtod(digits.c_str(), nullptr));
  return {{r, static_cast<uint32_t>(bits)}, {r + 1, static_cast<uint32_t>(bits >> 32)}};
}

void Program::read_lines() const {
  if (!compiled() || !sources.empty()) return;
  SourceLines lines = find_lines ? find_lines(*this) : SourceLines{};
  if (lines.statements.empty()) lines = disassembly_of(*this);
  sources = std::move(lines.sources);
  statements = std::move(lines.statements);
}

const Statement* Program::statement_at(uint32_t address) const {
  read_lines();
  const auto after = std::partition_point(statements.begin(), statements.end(),
                                          [&](const Statement& s) { return s.address <= address; });
  if (after == statements.begin()) return nullptr;
  const Statement& statement = *std::prev(after);
  return address < statement.end() ? &statement : nullptr;
}

std::optional<uint32_t> Program::address_of(std::string_view label) const {
  auto found = std::ranges::find(symbols, label, &Symbol::name);
  if (found == symbols.end() && compiled()) {
    const std::string_view last_part = label.substr(label.rfind(':') + 1);
    found = std::ranges::find_if(symbols, [&](const Symbol& symbol) {
      return symbol.name.find(last_part) != std::string::npos && plain_name(symbol.name) == label;
    });
  }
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
  } else if (compiled()) {
    return render(diagnostic, {SourceFile(CodeNames(*this).place(pc), "")});
  }
  return render(diagnostic, sources);
}

}  // namespace mipsoc
