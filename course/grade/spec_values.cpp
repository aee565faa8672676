#include "course/grade/spec_values.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <iterator>
#include <sstream>

#include "assembler/forms.h"
#include "assembler/hints.h"
#include "model/machine_options.h"
#include "support/real_number.h"
#include "support/trimmed.h"

namespace mipsoc {
namespace {

// PLACE: WORD..., with at least one word, or with just `count` if that is given.
std::pair<std::string, std::vector<std::string>> place_and_words(const IniEntry& entry,
                                                                 const char* form,
                                                                 size_t count = 0) {
  const size_t colon = entry.value.find(':');
  const std::string place(trimmed(entry.value.substr(0, colon)));
  const auto words = words_of(colon == std::string::npos ? "" : entry.value.substr(colon + 1));
  if (place.empty() || words.empty() || (count != 0 && words.size() != count))
    throw std::invalid_argument(form);
  return {place, words};
}

MemoryWords room_for_words(const std::string& place, const std::string& count) {
  return {place, std::vector<uint32_t>(static_cast<size_t>(parse_number(count, 1, 1 << 20)))};
}

}  // namespace

std::vector<std::string> words_of(std::string text) {
  std::replace(text.begin(), text.end(), ',', ' ');
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

std::string line_of(std::string_view text) {
  std::string line;
  for (size_t i = 0; i < text.size(); ++i) {
    const size_t escape =
        text[i] == '\\' && i + 1 < text.size() ? std::string_view("nt\\x").find(text[i + 1]) : 4;
    if (escape > 3) {
      line += text[i];
    } else if (escape < 3) {
      line += "\n\t\\"[escape];
      ++i;
    } else {
      line += static_cast<char>(parse_number("0x" + std::string(text.substr(i + 2, 2)), 0, 255));
      i += 3;
    }
  }
  return line + '\n';
}

double amount(std::string_view text, double most) {
  const double value = parse_real<double>(text).value_or(-1);
  if (!(value >= 0 && value <= most)) {
    throw std::invalid_argument(fmt::format("it takes a number from 0 to {}", most));
  }
  return value;
}

Tier tier_of(const IniEntry& entry) {
  const std::vector<std::string> words = words_of(entry.value);
  if (words.size() != 2 || !words[1].ends_with('%')) {
    throw std::invalid_argument(
        "it takes cycles and a share of the points, such as 1200 75%, or a ratio of the "
        "reference's, such as 1.5x 75%");
  }
  const double share = amount(words[1].substr(0, words[1].size() - 1), 100) / 100;
  for (const std::string_view times : {"x", "X", "\u00d7"}) {
    if (!words[0].ends_with(times)) continue;
    return {0, share, amount(words[0].substr(0, words[0].size() - times.size()), 1e6)};
  }
  return {parse_number(words[0], 0, INT64_MAX), share};
}

MemoryWords memory_words(const IniEntry& entry) {
  const auto [place, words] =
      place_and_words(entry, "it takes a label and words, such as result: 1 2 3");
  MemoryWords expected{place, {}};
  for (const std::string& word : words) expected.words.push_back(parse_word(word));
  return expected;
}

MemoryWords matched_words(const IniEntry& entry) {
  const auto [place, words] =
      place_and_words(entry, "it takes a label and a number of words, such as output: 100", 1);
  return room_for_words(place, words[0]);
}

DrawRange range_of(const std::vector<std::string>& words) {
  const auto value = [](const std::string& word) {
    const uint32_t bits = parse_word(word);
    return word.starts_with('-') ? int64_t{static_cast<int32_t>(bits)} : int64_t{bits};
  };
  if (words.size() != 2 || value(words[0]) > value(words[1]))
    throw std::invalid_argument("it takes the lowest number and then the highest, such as -9 9");
  return {value(words[0]), value(words[1])};
}

std::pair<MemoryWords, DrawRange> drawn_words(const IniEntry& entry) {
  const auto [place, words] = place_and_words(
      entry, "it takes a label, a number of words and their range, such as input: 100 -9 9", 3);
  return {room_for_words(place, words[0]), range_of({words[1], words[2]})};
}

std::pair<Reg, DrawRange> drawn_register(const IniEntry& entry) {
  const auto [name, words] =
      place_and_words(entry, "it takes a register and its range, such as a0: -9 9", 2);
  return {register_called(name), range_of(words)};
}

Reg register_called(const std::string& name) {
  try {
    return parse_register_value(name + "=0").reg;
  } catch (const std::invalid_argument&) {
    throw std::invalid_argument(in_quotes(name) + " is no register that can hold a value");
  }
}

MemoryWords given_words(const IniEntry& entry) {
  const size_t colon = entry.text.find(':'), open = entry.text.find_first_not_of(" \t", colon + 1);
  if (colon == std::string::npos || open == std::string::npos || entry.text[open] != '"')
    return memory_words(entry);
  const size_t close = entry.text.find('"', open + 1);
  if (close == std::string::npos) throw std::invalid_argument("its text has no closing quote");
  std::string bytes = line_of(entry.text.substr(open + 1, close - open - 1));
  bytes.back() = '\0';
  MemoryWords given{std::string(trimmed(entry.text.substr(0, colon))),
                    std::vector<uint32_t>((bytes.size() + 3) / 4)};
  std::memcpy(given.words.data(), bytes.data(), bytes.size());
  return given;
}

void add_instruction_names(std::set<std::string, std::less<>>& names, const IniEntry& entry) {
  std::vector<std::string_view> known = mnemonics(Dialect::spim);  // which has all of MARS's
  known.insert(known.end(), InstructionRules::groups.begin(), InstructionRules::groups.end());
  const std::vector<std::string> words = words_of(to_lower(entry.value));
  if (words.empty()) throw std::invalid_argument("it takes instructions, such as mul, div");
  for (const std::string& word : words) {
    if (std::ranges::count(known, word) == 0)
      throw std::invalid_argument(
          with_hint(in_quotes(word) + " is no instruction", suggest(word, known)));
    names.insert(word);
  }
}

}  // namespace mipsoc
