// Splits a line into words as a shell does, with nothing expanded.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace mipsoc {

// In a spec, # starts a comment, and a quote with no partner is only a character.
enum class WordsOf : uint8_t {
  command_line,
  spec_flags,     // a character constant inside a word keeps its quotes, as in -DSEP=','
  spec_arguments  // a backslash is only a character, and so is a ' inside a word, as in don't
};

// Throws std::invalid_argument, but never for a spec.
std::vector<std::string> split_words(std::string_view text, WordsOf kind);

}  // namespace mipsoc
