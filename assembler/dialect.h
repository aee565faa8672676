// The languages that the assembler reads. docs/dialects.md describes them.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace mipsoc {

enum class Dialect : uint8_t { mars, spim, textbook, mips32r2 };

constexpr std::array<std::string_view, 4> dialect_names = {"mars", "spim", "textbook", "mips32r2"};

constexpr std::string_view name_of(Dialect dialect) {
  return dialect_names[static_cast<size_t>(dialect)];
}

}  // namespace mipsoc
