#include "assembler/literals.h"

#include <fmt/core.h>

#include <charconv>
#include <cstdlib>
#include <optional>

#include "assembler/hints.h"

namespace mipsoc {
namespace {

using Kind = Token::Kind;

std::optional<char> escape(char letter) {
  constexpr std::string_view letters = "ntrbf0\\'\"";
  constexpr std::string_view values("\n\t\r\b\f\0\\'\"", letters.size());
  const size_t index = letters.find(letter);
  return index == std::string_view::npos ? std::nullopt : std::optional(values[index]);
}

// All of `digits`, or nothing. A value too large for 64 bits saturates.
std::optional<uint64_t> parse_digits(std::string_view digits, int base) {
  uint64_t value = UINT64_MAX;
  const char *first = digits.data(), *last = first + digits.size();
  const auto [end, error] = std::from_chars(first, last, value, base);
  if (error == std::errc::invalid_argument || end != last) return std::nullopt;
  return value;
}

int32_t character_value(const Token& token) {
  const std::string_view body = token.text.substr(1, token.text.size() - 2);
  if (body.size() == 1) return static_cast<unsigned char>(body[0]);
  if (body.starts_with('\\')) {
    const std::optional<char> letter = escape(body[1]);
    const std::optional<uint64_t> octal = parse_digits(body.substr(1), 8);
    if (body.size() == 2 && letter) return *letter;
    if (body.size() == 4 && octal && *octal < 256) return static_cast<int32_t>(*octal);
    throw SourceError(token.location, "unknown escape " + in_quotes(body),
                      R"(the escapes are \n \t \r \b \f \0 \\ \' \" and three octal digits)");
  }
  throw SourceError(token.location,
                    fmt::format("a character literal holds one byte, not {}", body.size()),
                    "a string goes in double quotes");
}

bool is_hex(std::string_view text) { return text.find_first_of("xX") != std::string_view::npos; }

}  // namespace

int32_t integer_value(const Token& token, Diagnostics& diagnostics) {
  if (token.is(Kind::character)) return character_value(token);
  if (!token.is(Kind::number)) throw unexpected(token, "an integer");

  std::string_view digits = token.text;
  const bool negative = digits[0] == '-';
  if (negative || digits[0] == '+') digits.remove_prefix(1);
  const bool hex = digits.starts_with("0x") || digits.starts_with("0X");
  std::optional<uint64_t> value;
  if (digits[0] == '0') value = hex ? parse_digits(digits.substr(2), 16) : parse_digits(digits, 8);
  if (!value) value = parse_digits(digits, 10);  // 09 is decimal
  if (!value) {
    throw SourceError(token.location, in_quotes(token.text) + " is not an integer",
                      hint_for_token(token));
  }

  // Programs rely on MARS reading any other digits as a decimal, and keeping its low 32 bits.
  const bool octal = !hex && digits[0] == '0' && parse_digits(digits, 8);
  if (!hex && !negative && *value > (octal ? INT32_MAX : UINT32_MAX)) {
    uint32_t low = 0;
    for (const char digit : digits) low = 10 * low + static_cast<uint32_t>(digit - '0');
    diagnostics.warning(token.location,
                        fmt::format("{} does not fit in 32 bits; it becomes {}",
                                    in_quotes(token.text), static_cast<int32_t>(low)));
    return static_cast<int32_t>(low);
  }
  if (*value > (negative ? 1U << 31 : UINT32_MAX))
    throw SourceError(token.location, in_quotes(token.text) + " does not fit in 32 bits");
  const auto bits = static_cast<uint32_t>(*value);
  return static_cast<int32_t>(negative ? -bits : bits);
}

double real_value(const Token& token, Diagnostics& diagnostics) {
  const bool hex_integer =
      is_hex(token.text) && token.text.find_first_of("pP") == std::string::npos;
  if (token.is(Kind::character) || (token.is(Kind::number) && hex_integer)) {
    return integer_value(token, diagnostics);
  }
  if (token.is(Kind::number) || token.text == "NaN" || token.text == "Infinity") {
    const std::string text(token.text);
    char* end = nullptr;
    const double value = std::strtod(text.c_str(), &end);
    const std::string suffix = to_lower(end);
    if (suffix.empty() || suffix == "f" || suffix == "d") return value;
  }
  throw unexpected(token, "a number");
}

std::string string_value(const Token& token, Diagnostics& diagnostics) {
  if (!token.text.starts_with('"')) throw unexpected(token, "a string in double quotes");
  if (token.is(Kind::invalid)) {  // MARS accepts it, and real programs have it
    diagnostics.warning(token.location,
                        "missing closing \"; the line's last character stands for it");
  }
  std::string bytes;
  for (size_t i = 1; i + 1 < token.text.size(); ++i) {
    if (token.text[i] != '\\') {
      bytes += token.text[i];
      continue;
    }
    const std::optional<char> letter = escape(token.text[++i]);
    if (!letter) {
      diagnostics.warning(token.location, fmt::format("{} is no escape; the backslash is dropped",
                                                      in_quotes(token.text.substr(i - 1, 2))));
    }
    bytes += letter.value_or(token.text[i]);
  }
  return bytes;
}

SourceError unexpected(const Token& token, std::string_view what) {
  if (token.is(Kind::invalid) && (token.text[0] == '"' || token.text[0] == '\'')) {
    return {token.location, fmt::format("missing closing {}", token.text[0])};
  }
  return {token.location, fmt::format("expected {}, found {}", what, in_quotes(token.text)),
          hint_for_token(token)};
}

}  // namespace mipsoc
