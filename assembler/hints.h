// Advice for common slips: misspellings, and habits from SPIM and other assemblers.
// Each function returns "" when it has none.
#pragma once

#include "assembler/operands.h"

namespace mipsoc {

constexpr std::string_view no_expressions_hint =
    "there are no expressions; the only arithmetic is label+n";

// "did you mean ...?"
std::string suggest(std::string_view word, std::span<const std::string_view> candidates);

// "message; hint", for an error that takes one line.
inline std::string with_hint(const std::string& message, const std::string& hint) {
  return hint.empty() ? message : message + "; " + hint;
}

std::string hint_for_token(const Token& token);

// For a statement whose first token is no mnemonic, directive or macro.
std::string hint_for_statement(Tokens statement);

// For an instruction whose operand `index` does not fit.
std::string hint_for_operands(std::string_view mnemonic, std::span<const Operand> operands,
                              size_t index);

// For a name that was probably meant as a register.
std::string hint_for_register(std::string_view name);

}  // namespace mipsoc
