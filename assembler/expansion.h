// Chooses a form for an instruction, and expands it to machine words.
#pragma once

#include "assembler/forms.h"

namespace mipsoc {

// What decides between forms, apart from the operands.
struct FormContext {
  bool compact_map = false;
  bool delay_slot = false;
};

using OperandList = std::span<const Operand>;

// The first form that fits, or null.
const Form* choose_form(const Forms& forms, OperandList operands, FormContext context);

// Why no form fits.
SourceError explain_mismatch(const Forms& forms, Tokens statement, OperandList operands);

// Appends to `words`, whose first is at `address`. A label operand's value is its whole address.
// How many words there are never depends on it.
void expand(const Form& form, OperandList operands, FormContext context, uint32_t address,
            std::vector<uint32_t>& words);

}  // namespace mipsoc
