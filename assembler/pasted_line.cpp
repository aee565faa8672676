#include "assembler/pasted_line.h"

#include <algorithm>
#include <array>

namespace mipsoc {
namespace {

struct Typeset {
  std::string_view bytes;
  char plain;
};

// UTF-8, and then Windows-1252.
constexpr auto typeset = std::to_array<Typeset>(
    {{"\u2212", '-'}, {"\u2010", '-'}, {"\u2011", '-'}, {"\u2012", '-'}, {"\u2013", '-'},
     {"\u2014", '-'}, {"\u00ad", '-'}, {"\uff0d", '-'}, {"\u00a0", ' '}, {"\u2002", ' '},
     {"\u2003", ' '}, {"\u2007", ' '}, {"\u2009", ' '}, {"\u200a", ' '}, {"\u200b", ' '},
     {"\u202f", ' '}, {"\u3000", ' '}, {"\ufeff", ' '}, {"\uff0c", ','}, {"\uff08", '('},
     {"\uff09", ')'}, {"\uff1a", ':'}, {"\uff1b", ';'}, {"\uff03", '#'}, {"\x96", '-'},
     {"\x97", '-'},   {"\xa0", ' '}});

constexpr std::string_view blanks = " \t", digits = "0123456789";

std::string_view after(std::string_view text, std::string_view characters) {
  return text.substr(std::min(text.find_first_not_of(characters), text.size()));
}

// Some books mark a constant with it, and others a comment, which may start with a number too.
bool marks_constant(std::string_view before, std::string_view rest) {
  rest = after(rest, " \t+-");
  if (rest.find_first_of(digits) != 0 || after(before, blanks).empty()) return false;
  if (before[before.find_last_not_of(blanks)] == ',') return true;
  rest = after(after(rest, digits), blanks);
  return before[before.find_last_not_of(blanks)] != ')' && (rest.empty() || rest[0] == '(');
}

}  // namespace

std::string in_ascii(std::string_view text, bool keep_columns) {
  std::string plain;
  while (!text.empty()) {
    const auto starts = [&](const Typeset& one) { return text.starts_with(one.bytes); };
    const auto found =
        (text[0] & 0x80) == 0 ? typeset.end() : std::ranges::find_if(typeset, starts);
    size_t length = 1;
    if (found != typeset.end()) {
      length = found->bytes.size();
      plain.append(keep_columns ? length - 1 : 0, ' ') += found->plain;
    } else {
      const bool leads = (text[0] & 0xc0) == 0xc0;  // the bytes after it are no Windows-1252
      while (leads && length < text.size() && (text[length] & 0xc0) == 0x80) ++length;
      plain += text.substr(0, length);
    }
    text.remove_prefix(length);
  }
  return plain;
}

std::string pasted_statement(std::string_view line) {
  std::string text = in_ascii(line, true);
  text.resize(std::min({text.size(), text.find(';'), text.find("//"), text.find("/*")}));

  // "3.", "(3)", "3:", an address, or a bullet.
  const std::string_view first = after(text, blanks);
  if (!first.starts_with('.')) {
    const size_t length = text.size() - after(first, "0123456789.:()-*").size();
    text.replace(0, length, length, ' ');
  }

  constexpr int most_constants = 3;
  for (int n = 0; n < most_constants; ++n) {
    const size_t at = text.find('#');
    const std::string_view whole = text;
    if (at == std::string::npos || !marks_constant(whole.substr(0, at), whole.substr(at + 1)))
      break;
    text[at] = ' ';
  }
  return text.substr(0, text.find('#'));
}

}  // namespace mipsoc
