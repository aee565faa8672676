#include "assembler/lexer.h"

#include <algorithm>
#include <cctype>

namespace mipsoc {
namespace {

using Kind = Token::Kind;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

bool is_name_character(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return std::isalnum(byte) != 0 || c == '_' || c == '.' || c == '$' || byte >= 0x80;
}

// The length of the separator that `text` starts with, or 0. Text pasted from a handout brings
// non-breaking spaces, in UTF-8 or Latin-1.
size_t separator_length(std::string_view text) {
  switch (text[0]) {
    case ' ':
    case '\t':
    case ',':
    case '\f':
    case '\v':
    case '\x1a':
    case '\xa0': return 1;
    case '\xc2': return text.starts_with("\xc2\xa0") ? 2 : 0;
    case '\xef': return text.starts_with("\xef\xbb\xbf") ? 3 : 0;
    default: return 0;
  }
}

bool starts_number(std::string_view text) {
  if (text.starts_with('+') || text.starts_with('-')) text.remove_prefix(1);
  if (text.starts_with('.')) text.remove_prefix(1);
  return !text.empty() && is_digit(text[0]);
}

size_t operator_length(std::string_view text) {
  if (text.starts_with("<<") || text.starts_with(">>")) return 2;
  return std::string_view("*/%&|^~=;").find(text[0]) != std::string_view::npos ? 1 : 0;
}

size_t word_length(std::string_view text, bool operators) {
  const bool number = starts_number(text);
  bool hex = false;
  size_t end = 1;
  for (; end < text.size(); ++end) {
    const char c = text[end];
    hex = hex || lower(c) == 'x';
    if (c == '+' || c == '-') {
      if (number && !hex && lower(text[end - 1]) == 'e') continue;  // an exponent
      break;
    }
    if (c == '\xa0' && (text[end - 1] & 0x80) != 0) continue;  // inside a UTF-8 character
    if (c == '(' || c == ')' || c == ':' || c == '#' || c == '"' || c == '\'') break;
    if (separator_length(text.substr(end)) != 0) break;
    if (operators && operator_length(text.substr(end)) != 0) break;
  }
  return end;
}

Kind word_kind(std::string_view word) {
  if (starts_number(word)) return Kind::number;
  if (!std::all_of(word.begin() + 1, word.end(), is_name_character)) return Kind::invalid;
  if (word[0] == '%' && word.size() > 1) return Kind::parameter;
  return is_name_character(word[0]) ? Kind::name : Kind::invalid;
}

// GNU's $fcc0 to $fcc7, for which MARS writes the number.
bool names_flag(std::string_view word) {
  return word.size() == 5 && word.starts_with("$fcc") && is_digit(word[4]);
}

std::pair<Kind, size_t> scan_quoted(std::string_view text, Kind kind) {
  if (text.starts_with("'''")) return {kind, 3};
  for (size_t end = 1; end < text.size(); ++end) {
    if (text[end] == text[0]) return {kind, end + 1};
    if (text[end] == '\\') ++end;
  }
  return {Kind::invalid, text.size()};
}

std::pair<Kind, size_t> scan(std::string_view text, bool operators, bool after_value) {
  const bool parameter = text[0] == '%' && !after_value && text.size() > 1 && text[1] >= 'A';
  if (const size_t length = operators && !parameter ? operator_length(text) : 0; length != 0)
    return {Kind::op, length};
  switch (text[0]) {
    case '(': return {Kind::open, 1};
    case ')': return {Kind::close, 1};
    case ':': return {Kind::colon, 1};
    case '"': return scan_quoted(text, Kind::string);
    case '\'': return scan_quoted(text, Kind::character);
    case '+':
    case '-':
      if (!starts_number(text)) return {Kind::sign, 1};
      [[fallthrough]];
    default: {
      const size_t length = word_length(text, operators);
      return {word_kind(text.substr(0, length)), length};
    }
  }
}

}  // namespace

bool Token::is_word(std::string_view lower_case) const {
  return std::equal(text.begin(), text.end(), lower_case.begin(), lower_case.end(),
                    [](char a, char b) { return lower(a) == b; });
}

std::vector<Token> tokenize(std::string_view text, uint32_t file, uint32_t line, Dialect dialect) {
  std::vector<Token> tokens;
  Token next;
  for (size_t at = 0; at < text.size() && text[at] != '#';) {
    if (const size_t gap = separator_length(text.substr(at)); gap != 0) {
      next.after_comma = next.after_comma || text[at] == ',';
      next.glued = false;
      at += gap;
      continue;
    }
    const auto [kind, length] =
        scan(text.substr(at), dialect == Dialect::spim, next.glued && !next.is(Kind::open));
    next.kind = kind;
    next.text = text.substr(at, length);
    if (dialect == Dialect::mips32r2 && names_flag(next.text)) {
      next.kind = Kind::number;
      next.text.remove_prefix(length - 1);
    }
    next.location = {file, line, static_cast<uint32_t>(at), static_cast<uint32_t>(length)};
    if (tokens.empty()) tokens.reserve(4);
    tokens.push_back(next);
    next.after_comma = false;
    next.glued = true;
    at += length;
  }
  return tokens;
}

Tokens without_labels(Tokens line) {
  const auto is_segment = [](const Token& token) {  // ".text:" is the directive
    return token.is_word(".text") || token.is_word(".data") || token.is_word(".ktext") ||
           token.is_word(".kdata");
  };
  while (line.size() >= 2 && line[1].is(Kind::colon) && line[0].is(Kind::name) &&
         !is_segment(line[0])) {
    line = line.subspan(2);
  }
  return line;
}

std::string to_lower(std::string_view text) {
  std::string result(text);
  std::transform(result.begin(), result.end(), result.begin(), lower);
  return result;
}

}  // namespace mipsoc
