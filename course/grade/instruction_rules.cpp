#include "course/grade/instruction_rules.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/isa/encoding.h"
#include "run/problems.h"

namespace mipsoc {
namespace {

using Names = std::set<std::string, std::less<>>;

bool lists(const Names& names, const Instruction& row) {
  const bool multiplies = row.type == Type::mul || row.type == Type::fmul;
  const bool divides = row.name.starts_with("div");
  const bool floats = std::ranges::any_of(
      row.syntax, [](Field field) { return is_float(field) || field == Field::cc; });
  return names.contains(row.name) || (multiplies && names.contains("multiplication")) ||
         (divides && names.contains("division")) || (floats && names.contains("floating-point"));
}

bool refuses(const InstructionRules& rules, const Instruction& row, bool allowed_as_written) {
  return lists(rules.forbidden, row) ||
         !(rules.allowed.empty() || allowed_as_written || lists(rules.allowed, row));
}

std::string refusal_of(const InstructionRules& rules, const Statement& statement,
                       const Image& image) {
  const std::string_view written = statement.mnemonic;
  if (rules.forbidden.contains(written)) return fmt::format("{} is not allowed", written);
  for (uint32_t pc = statement.address; pc != statement.end(); pc += 4) {
    const Instruction& row = *identify(image.word_at(pc).value());
    // A shift of $zero by nothing has the word of a nop.
    const bool pseudo = statement.words > 1 || (row.name != written && row.name != "nop");
    if (pseudo && rules.forbidden.contains("pseudo"))
      return fmt::format("this {} is a pseudo-instruction, and those are not allowed", written);
    if (!refuses(rules, row, rules.allowed.contains(written))) continue;
    return row.name == written ? fmt::format("{} is not allowed", written)
                               : fmt::format("{} uses {}, which is not allowed", written, row.name);
  }
  return {};
}

}  // namespace

std::string written_against(const InstructionRules& rules, const OwnCode& own) {
  if (!rules.any()) return {};
  for (const Statement& statement : own.program.statements) {
    if (statement.mnemonic.empty() || !own.has(statement.location)) continue;
    const std::string refusal = refusal_of(rules, statement, own.program.image);
    if (!refusal.empty()) return place_of(statement.address, own.program) + ": " + refusal;
  }
  return {};
}

bool can_run_data(const OwnCode& own) {
  return own.program.image.text_holds_data ||
         std::ranges::any_of(own.program.statements, &std::string_view::empty,
                             &Statement::mnemonic);
}

std::string run_against(const InstructionRules& rules, const OwnCode& own, uint32_t pc,
                        uint32_t word) {
  const Statement* const statement = own.program.statement_at(pc);
  const bool as_assembled = statement != nullptr && own.program.image.word_at(pc) == word;
  if (as_assembled && (!statement->mnemonic.empty() || !own.has(statement->location))) return {};
  const Instruction* const row = identify(word);
  if (row == nullptr || word == 0 || !refuses(rules, *row, false)) return {};  // 0 may be padding
  return fmt::format("{}: the word {:#010x} was run, and is {}, which is not allowed",
                     place_of(pc, own.program), word, row->name);
}

}  // namespace mipsoc
