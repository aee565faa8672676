#include "support/words.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace mipsoc {
namespace {

// Of the 'x' or '\n' that `text` starts with, or 0.
size_t length_of_constant(std::string_view text) {
  const size_t end = text.starts_with("'\\") ? text.find('\'', 3) : 2;
  return end < text.size() && text[0] == '\'' && text[end] == '\'' ? end + 1 : 0;
}

// Adds what the quotes at the start of `text` hold. Returns its length with them, or 0 if they are
// not closed.
size_t add_quoted(std::string& word, std::string_view text, bool escapes) {
  std::string held;
  for (size_t at = 1; at < text.size(); ++at) {
    if (text[at] == text[0]) {
      word += held;
      return at + 1;
    }
    if (escapes && text[0] == '"' && text[at] == '\\' &&
        text.substr(at + 1, 1).find_first_of("\"\\$`") == 0)
      ++at;
    held += text[at];
  }
  return 0;
}

// Adds the piece that `text` starts with, and returns its length.
size_t add_piece(std::string& word, std::string_view text, WordsOf kind, bool in_word) {
  const bool escapes = kind != WordsOf::spec_arguments;
  if (escapes && text[0] == '\\' && text.size() > 1) {
    word += text[1];
    return 2;
  }
  const size_t constant = kind == WordsOf::spec_flags && in_word ? length_of_constant(text) : 0;
  if (text[0] == '"' || (text[0] == '\'' && constant == 0 && (escapes || !in_word))) {
    if (const size_t length = add_quoted(word, text, escapes); length != 0) return length;
    if (kind == WordsOf::command_line) throw std::invalid_argument("a quote is not closed");
  }
  const size_t length = std::max<size_t>(constant, 1);
  word += text.substr(0, length);
  return length;
}

}  // namespace

std::vector<std::string> split_words(std::string_view text, WordsOf kind) {
  std::vector<std::string> words;
  for (bool in_word = false; !text.empty() && (text[0] != '#' || kind == WordsOf::command_line);) {
    const bool blank = text[0] == ' ' || text[0] == '\t' || text[0] == '\n';
    const bool was_in_word = std::exchange(in_word, !blank);
    if (in_word && !was_in_word) words.emplace_back();
    text.remove_prefix(blank ? 1 : add_piece(words.back(), text, kind, was_in_word));
  }
  return words;
}

}  // namespace mipsoc
