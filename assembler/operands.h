// Groups an instruction's tokens into operands.
#pragma once

#include "assembler/diagnostics.h"
#include "assembler/lexer.h"

namespace mipsoc {

struct Operand {
  // One bit each, so that a pattern can accept several.
  enum Kind : uint8_t {
    general = 1,
    floating = 2,
    base = 4,  // ($t0); an offset before it is an operand of its own
    constant = 8,
    label = 16,
    label_plus = 32  // label+4
  };

  Kind kind = constant;
  int32_t value = 0;      // a register's number, a constant, or what is added to the label
  std::string_view name;  // of the label
  Location location;

  bool has_label() const { return kind == label || kind == label_plus; }
};

// Removes one operand from the front of `tokens`.
Operand take_operand(Tokens& tokens, Diagnostics& diagnostics);

}  // namespace mipsoc
