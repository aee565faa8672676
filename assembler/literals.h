// The values of numbers, characters and strings. A malformed one throws SourceError.
#pragma once

#include "assembler/diagnostics.h"
#include "assembler/lexer.h"

namespace mipsoc {

// Cut to 32 bits, so 0xffffffff is -1.
int32_t integer_value(const Token& token, Diagnostics& diagnostics);

double real_value(const Token& token, Diagnostics& diagnostics);

std::string string_value(const Token& token, Diagnostics& diagnostics);

// "expected WHAT, found TOKEN", or what is wrong with an invalid token.
SourceError unexpected(const Token& token, std::string_view what);

}  // namespace mipsoc
