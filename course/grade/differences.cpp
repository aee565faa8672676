#include "course/grade/differences.h"

#include <fmt/format.h>

#include <algorithm>

#include "run/plain_text.h"
#include "support/escaped.h"

namespace mipsoc {
namespace {

using Compare = TestSpec::Compare;
using Lines = std::vector<std::string_view>;

// Unless they must be exact, without blanks at the end of each line and of the text.
Lines lines_of(std::string_view text, Compare compare) {
  Lines lines;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    text.remove_prefix(line.size());
    lines.push_back(
        compare == Compare::exact ? line : line.substr(0, line.find_last_not_of(" \t\r\n") + 1));
  }
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }

// In a letter, a digit or _. Letters are those of ASCII and Latin-1, and the Latin, Greek and
// Cyrillic ones of UTF-8.
bool ends_in_word(std::string_view text) {
  if (text.empty()) return false;
  const auto last = static_cast<unsigned char>(text.back());
  if (last < 0x80)
    return is_digit(text.back()) || last == '_' || ((last | 0x20) >= 'a' && (last | 0x20) <= 'z');
  const auto lead = static_cast<unsigned char>(text.size() > 1 ? text[text.size() - 2] : 0);
  return last >= 0xc0 || (lead >= 0xc3 && lead <= 0xd4);
}

// Whether a number or word runs on from `before` into `after`. Neither is empty.
bool splits_token(std::string_view before, std::string_view after) {
  const char last = before.back();
  const std::string_view earlier = before.substr(0, before.size() - 1);
  const bool follows_digit = !earlier.empty() && is_digit(earlier.back());
  const bool minus = (last == '-' && !earlier.ends_with('-')) || before.ends_with("\u2212");
  const size_t first_digit = after.find_first_not_of("+-.");
  if (first_digit > 2 || !is_digit(after[first_digit])) {  // -Infinity, non-prime, isn't
    return ends_in_word(after.substr(0, 1)) &&
           (ends_in_word(before) || minus || (last == '\'' && ends_in_word(earlier)));
  }
  if (ends_in_word(before) || minus || last == '-') return true;  // 55, 0xf5, 1.0E5, -5
  if (last == '.') return follows_digit || !(ends_in_word(earlier) || earlier.ends_with('.'));
  if (last == '+' && (earlier.ends_with('e') || earlier.ends_with('E')))  // 1e+5
    return earlier.size() > 1 && is_digit(earlier[earlier.size() - 2]);
  return follows_digit && std::string_view(",'/^").find(last) != std::string_view::npos;  // 1,500
}

bool ends_with_whole(std::string_view line, std::string_view ending) {
  if (!line.ends_with(ending)) return false;
  const std::string_view before = line.substr(0, line.size() - ending.size());
  return before.empty() || ending.empty() || !splits_token(before, ending);
}

// Around `column`, with what cannot be seen spelled out.
std::string excerpt(std::string_view line, size_t column) {
  constexpr size_t before = 50, length = 80;
  const size_t start = column > before ? column - before / 2 : 0;
  return fmt::format("{}{}{}", start > 0 ? "..." : "", escaped(line.substr(start, length)),
                     line.size() > start + length ? "..." : "");
}

std::string memory_difference(const MemoryWords& expected, const std::vector<uint32_t>& actual) {
  for (size_t i = 0; i < expected.words.size(); ++i) {
    const uint32_t word = actual[i];
    if (word == expected.words[i]) continue;
    return fmt::format("the word at {}{} should be {}, but is {}", expected.place,
                       i == 0 ? "" : fmt::format("+{}", 4 * i), word_text(expected.words[i]),
                       word_text(word));
  }
  return {};
}

std::string frame_difference(const Frame& expected, const Frame& actual) {
  if (expected.width != actual.width || expected.height != actual.height) {
    return fmt::format("the screen should be {} by {}, but is {} by {}", expected.width,
                       expected.height, actual.width, actual.height);
  }
  for (int y = 0; y < actual.height; ++y) {
    for (int x = 0; x < actual.width; ++x) {
      if (expected.at(x, y) == actual.at(x, y)) continue;
      return fmt::format(
          "in the last frame, the unit in column {} and row {} should be {:#08x}, but is {:#08x}",
          x * actual.columns / actual.width, y * actual.rows / actual.height, expected.at(x, y),
          actual.at(x, y));
    }
  }
  return {};
}

std::string text_difference(const std::string& what, std::string_view expected,
                            std::string_view actual, Compare compare) {
  const Lines wanted = lines_of(expected, compare);
  Lines got = lines_of(actual, compare);
  size_t first = 0;  // the line of `got` that should be the first of `wanted`
  if (compare == Compare::ending && !wanted.empty()) {
    // Count from the line where the expected text starts, so that one line too few is reported as
    // that.
    const auto starts = [&](std::string_view line) { return ends_with_whole(line, wanted[0]); };
    const size_t aligned = got.size() - std::min(got.size(), wanted.size());
    const auto start = aligned < got.size() && starts(got[aligned])
                           ? got.begin() + static_cast<ptrdiff_t>(aligned)
                           : std::find_if(got.begin(), got.end(), starts);
    first = start == got.end() ? aligned : static_cast<size_t>(start - got.begin());
    if (start != got.end()) *start = wanted[0];
  }

  for (size_t i = 0; i < wanted.size(); ++i) {
    const size_t number = first + i + 1;
    if (number > got.size()) {
      const std::string ends =
          got.empty() ? "is empty" : fmt::format("ends after line {}", got.size());
      return fmt::format("{} {}, but line {} should be {}", what, ends, number,
                         excerpt(wanted[i], 0));
    }
    const std::string_view line = got[number - 1];
    if (line == wanted[i]) continue;
    const auto column = static_cast<size_t>(
        std::mismatch(line.begin(), line.end(), wanted[i].begin(), wanted[i].end()).first -
        line.begin());
    return fmt::format("line {} of {} differs at character {}\n  expected {}\n  but got  {}",
                       number, what, column + 1, excerpt(wanted[i], column), excerpt(line, column));
  }
  const size_t last = first + wanted.size();
  if (got.size() == last) return {};
  return fmt::format("{} should end after line {}, but goes on with {}", what, last,
                     excerpt(got[last], 0));
}

// Syscall 11 prints 0xb0 as one byte here, and as UTF-8's two on a terminal, where the expected
// text may have come from.
std::string as_latin_1(std::string_view text) {
  std::string narrow;
  for (const char c : text) {
    const bool continues = (c & 0xc0) == 0x80 && !narrow.empty() && (narrow.back() & 0xfe) == 0xc2;
    if (continues) {
      narrow.back() = static_cast<char>(narrow.back() << 6 | (c & 0x3f));
    } else {
      narrow += c;
    }
  }
  return narrow;
}

std::string file_difference(const NamedFile& expected, const std::optional<std::string>& actual,
                            Compare compare) {
  if (!actual) return "the program wrote no file called " + expected.name;
  if (compare == Compare::exact)
    return text_difference(expected.name, expected.bytes, *actual, compare);
  return text_difference(expected.name, plain_text(expected.bytes), plain_text(*actual),
                         Compare::lines);
}

}  // namespace

std::string word_text(uint32_t word) {
  return fmt::format("{} ({:#x})", static_cast<int32_t>(word), word);
}

std::string output_difference(const std::string& what, const TestSpec& test,
                              std::string_view output) {
  if (output == test.output_as_saved) return {};
  const std::string& expected = test.output ? *test.output : test.output_as_saved;
  if (text_difference(what, as_latin_1(expected), as_latin_1(output), test.compare).empty())
    return {};
  if (test.compare == Compare::exact) return text_difference(what, expected, output, test.compare);
  if (text_difference(what, test.output_as_saved, output, test.compare).empty()) return {};
  return text_difference(what, with_plain_spaces(expected), with_plain_spaces(output),
                         test.compare);
}

std::string first_difference(const TestSpec& test, const TestOutcome& outcome) {
  std::vector<std::string> found;
  if (test.output) {
    // On a console, the line that is typed parts a prompt from the answer.
    const std::string_view answer = std::string_view(outcome.output).substr(outcome.prompt_size);
    if (test.compare != Compare::ending || outcome.prompt_size == 0 ||
        !output_difference("", test, answer).empty())
      found.push_back(output_difference("the output", test, outcome.output));
  }
  for (size_t i = 0; i < test.expected_files.size(); ++i)
    found.push_back(file_difference(test.expected_files[i], outcome.files[i], test.compare));
  const RegisterFile& registers = outcome.registers;
  for (const auto& [r, value] : test.registers) {
    if (registers[r] == value) continue;
    found.push_back(fmt::format("{} should be {}, but is {}", register_name(r), word_text(value),
                                word_text(registers[r])));
  }
  for (size_t i = 0; i < test.memory.size(); ++i)
    found.push_back(memory_difference(test.memory[i], outcome.memory[i]));
  if (test.frame) found.push_back(frame_difference(*test.frame, *outcome.frame));

  std::erase(found, "");
  return found.empty() ? "" : found[0];
}

}  // namespace mipsoc
