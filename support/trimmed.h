#pragma once

#include <string_view>

namespace mipsoc {

// Without the spaces and control characters at its ends, as Java's trim() leaves it.
inline std::string_view trimmed(std::string_view text) {
  const auto blank = [](unsigned char c) { return c <= ' '; };
  while (!text.empty() && blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && blank(text.back())) text.remove_suffix(1);
  return text;
}

}  // namespace mipsoc
