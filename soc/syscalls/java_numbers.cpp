#include "soc/syscalls/java_numbers.h"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cmath>
#include <limits>

#include "support/trimmed.h"

namespace mipsoc {
namespace {

// digits[0].digits[1...] times ten to the exponent.
struct Decimal {
  std::string digits;
  int exponent = 0;
};

Decimal from_scientific(std::string text) {
  const size_t e = text.find('e');
  const int exponent = std::stoi(text.substr(e + 1));
  text.resize(e);
  std::erase(text, '.');
  return {text, exponent};
}

template <class T>
Decimal decimal_of(T magnitude) {
  // Java 17 and older print a large whole number with more digits than it needs.
  constexpr int precision = std::numeric_limits<T>::digits;
  if (const int e = std::ilogb(magnitude); e >= precision && e <= 62) {
    uint64_t unit = 1;
    while (e > precision && unit * 10 <= uint64_t{1} << (e - precision - 1)) unit *= 10;
    const std::string digits =
        std::to_string((static_cast<uint64_t>(magnitude) + unit / 2) / unit * unit);
    return {digits, static_cast<int>(digits.size()) - 1};
  }
  std::array<char, 32> text;
  char* end = std::to_chars(text.data(), text.data() + text.size(), magnitude,
                            std::chars_format::scientific)
                  .ptr;
  const Decimal shortest = from_scientific({text.data(), end});
  return shortest.digits.size() > 1 ? shortest : from_scientific(fmt::format("{:.1e}", magnitude));
}

template <class T>
std::string text_of(T value) {
  if (std::isnan(value)) return "NaN";
  const std::string sign = std::signbit(value) ? "-" : "";
  if (std::isinf(value)) return sign + "Infinity";
  if (value == 0) return sign + "0.0";

  auto [digits, exponent] = decimal_of(std::abs(value));
  digits.resize(digits.find_last_not_of('0') + 1);
  const bool plain = exponent >= -3 && exponent < 7;
  if (plain && exponent < 0) digits.insert(0, static_cast<size_t>(-exponent), '0');
  const size_t whole = plain && exponent > 0 ? static_cast<size_t>(exponent) + 1 : 1;
  digits.resize(std::max(digits.size(), whole + 1), '0');
  digits.insert(whole, ".");
  return sign + digits + (plain ? "" : "E" + std::to_string(exponent));
}

}  // namespace

std::string java_text(float value) { return text_of(value); }
std::string java_text(double value) { return text_of(value); }

template <class T>
std::optional<T> java_parse(std::string_view text) {
  text = trimmed(text);
  const std::string_view body = text.substr(text.starts_with('+') || text.starts_with('-') ? 1 : 0);
  const bool numeric = body.find_first_of("0123456789.") == 0;
  T value = 0;
  if constexpr (std::is_integral_v<T>) {
    if (text.starts_with('+')) text = body;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (!numeric || error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  } else {
    const bool hex_integer =
        body.find_first_of("xX") == 1 && body.find_first_of("pP") > body.size();
    if (hex_integer || (!numeric && body != "NaN" && body != "Infinity")) return std::nullopt;
    const std::string copy(text);
    char* end = nullptr;
    value = static_cast<T>(sizeof(T) == 4 ? std::strtof(copy.c_str(), &end)
                                          : std::strtod(copy.c_str(), &end));
    const std::string_view suffix = end;
    if (!suffix.empty() && (suffix.size() > 1 || suffix.find_first_of("fFdD") != 0)) {
      return std::nullopt;
    }
  }
  return value;
}

template std::optional<int32_t> java_parse(std::string_view);
template std::optional<float> java_parse(std::string_view);
template std::optional<double> java_parse(std::string_view);

}  // namespace mipsoc
