#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace mipsoc {
namespace {

bool continues(char byte) { return (byte & 0xc0) == 0x80; }

// The bytes of the character that `text` starts with, or 0 if that is not a printable one.
size_t printable_length(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text[0]);
  if (lead < 0x80) return lead >= ' ' && lead != 0x7f ? 1 : 0;
  const auto length = static_cast<size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || length > text.size()) return 0;
  uint32_t code = lead & (0x7fU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if (!continues(byte)) return 0;
    code = code << 6 | (byte & 0x3f);
  }
  const uint32_t least = length == 2 ? 0xa0 : length == 3 ? 0x800 : 0x10000;
  const bool no_character = code >> 11 == 0xd800 >> 11 || code >> 1 == 0xfffe >> 1;
  return code < least || code > 0x10ffff || no_character ? 0 : length;
}

}  // namespace

std::string one_line(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const size_t length = printable_length(text);
    result += length > 0 ? text.substr(0, length) : text[0] == '\t' ? " " : "?";
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return result;
}

// {fmt} knows which characters are wide, and shows it in how much it pads.
size_t width_of(std::string_view text) {
  const size_t room = 2 * text.size();
  return room - (fmt::formatted_size("{:{}}", text, room) - text.size());
}

std::string xml_text(std::string_view text) {
  std::string result;
  for (const char c : one_line(text)) {
    const bool special = c == '<' || c == '>' || c == '&' || c == '"' || c == '\'';
    result += special ? fmt::format("&#{};", int{c}) : std::string(1, c);
  }
  return result;
}

// pdfLaTeX stops at a character that its fonts lack, so only ASCII goes through.
std::string latex_text(std::string_view text) {
  std::string result;
  for (const char c : one_line(text)) {
    switch (c) {
      case '\\': result += "\\textbackslash{}"; break;
      case '^': result += "\\textasciicircum{}"; break;
      case '~': result += "\\textasciitilde{}"; break;
      case '<': result += "\\textless{}"; break;
      case '>': result += "\\textgreater{}"; break;
      case '|': result += "\\textbar{}"; break;
      default:
        if (std::string_view("#$%&_{}").find(c) != std::string_view::npos) result += '\\';
        if (!continues(c)) result += (c & 0x80) != 0 ? '?' : c;
    }
  }
  return result;
}

std::string csv_field(std::string_view text) {
  std::string field = one_line(text);
  const size_t start = field.find_first_not_of(' ');  // a spreadsheet may trim the cell
  if (start != std::string::npos && field.find_first_of("=+-@") == start) field.insert(0, "'");
  if (field.find_first_of(",;\"") == std::string::npos) return field;
  std::string quoted = "\"";
  for (const char c : field) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string with_commas(uint64_t number) { return fmt::to_string(fmt::group_digits(number)); }

std::string counted(uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

}  // namespace mipsoc
