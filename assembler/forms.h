// Every way to write each mnemonic, read from the instruction table and the pseudo table.
#pragma once

#include "assembler/dialect.h"
#include "assembler/operands.h"
#include "assembler/pseudo_table.h"
#include "model/isa/instruction.h"

namespace mipsoc {

// What one operand of a form may be.
struct Pattern {
  std::string_view names;  // as the tables spell it
  unsigned kinds;
  int32_t min, max;
  std::string_view description;

  bool accepts(const Operand& operand) const {
    return (kinds & operand.kind) != 0 && operand.value >= min && operand.value <= max;
  }
};

// An operand of a step: a constant, or something computed from an operand of the form.
struct Term {
  enum class Source : uint8_t { literal, operand, pc };
  enum class Part : uint8_t { whole, upper, lower, hi, lo, minus, negated };

  Source source = Source::literal;
  Part part = Part::whole;
  Operand::Kind literal_kind = Operand::constant;
  bool is_base = false;
  size_t operand = 0;
  int32_t value = 0;  // the literal, or what is added to the source
};

struct Form;
using Forms = std::vector<Form>;

struct Step {
  const Forms* forms = nullptr;
  std::vector<Term> terms;
};

struct Form {
  std::string_view mnemonic;
  std::vector<const Pattern*> patterns;
  const Instruction* machine = nullptr;  // or else
  std::vector<Step> steps;
  Pseudo::When when = Pseudo::When::always;
};

// In the order to try them. Null if there is no such mnemonic, in any case.
const Forms* forms_of(std::string_view mnemonic, Dialect dialect = Dialect::mars);

inline bool is_mnemonic(std::string_view name) { return forms_of(name) != nullptr; }

std::vector<std::string_view> mnemonics(Dialect dialect = Dialect::mars);

}  // namespace mipsoc
