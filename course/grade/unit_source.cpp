#include "course/grade/unit_source.h"

#include <fmt/core.h>

#include <algorithm>

#include "course/grade/marks.h"
#include "run/plain_text.h"
#include "support/trimmed.h"

namespace mipsoc {
namespace {

using Keywords = std::initializer_list<std::string_view>;

bool among(Keywords names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

std::string_view word_at_start(std::string_view text) {
  return text.substr(
      0, text.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"));
}

std::string without_comments(std::string_view line, bool& in_comment) {
  std::string code;
  while (!line.empty() && (in_comment || !line.starts_with("//"))) {
    const bool edge = line.starts_with(in_comment ? "*/" : "/*");
    if (edge) in_comment = !in_comment;
    code.append(edge ? 2 : 1, edge || in_comment ? ' ' : line[0]);
    line.remove_prefix(edge ? 2 : 1);
  }
  return code;
}

// Editors' templates start with these, and logic does the same without them.
bool is_boilerplate(std::string_view code) {
  code = trimmed(code);
  return code.starts_with('`') &&
         among({"timescale", "default_nettype"}, word_at_start(code.substr(1)));
}

// System tasks, directives and DPI, which needs a string, are the ways out of the simulation.
bool leaves_simulation(std::string_view code) {
  constexpr std::string_view marks = "$`\"\\";
  for (size_t at = 0; (at = code.find_first_of(marks, at)) != std::string_view::npos; ++at) {
    const bool harmless = among({"bits", "clog2", "signed", "unsigned", "size", "left", "right",
                                 "low", "high", "countones", "onehot", "onehot0"},
                                word_at_start(code.substr(at + 1)));
    if (code[at] != '$' || !harmless) return true;
  }
  return false;
}

}  // namespace

std::vector<std::string> words_in(std::string_view text) {
  std::vector<std::string> words;
  while (!text.empty()) {
    const std::string_view word = word_at_start(text);
    if (!word.empty()) words.emplace_back(word);
    text.remove_prefix(word.empty() ? 1 : word.size());
  }
  return words;
}

std::string plain_logic(const SourceFile& file) {
  if (const std::string_view cause = file.why_not_text(); !cause.empty())
    throw BadSubmission(fmt::format("{}: {}", file.name(), cause));
  std::string text;
  bool in_comment = false;
  for (uint32_t number = 1; number <= file.line_count(); ++number, text += '\n') {
    const auto refuse = [&](std::string_view what) {
      throw BadSubmission(fmt::format("{}:{}: a marked unit has no {}", file.name(), number, what));
    };
    const std::string code = without_comments(with_plain_spaces(file.line(number)), in_comment);
    if (is_boilerplate(code)) continue;
    if (leaves_simulation(code)) refuse("system tasks, directives or strings");
    for (const std::string& word : words_in(code)) {
      if (among({"bind", "force", "defparam"}, word))
        refuse(word + ", which can change its testbench");
    }
    text += code;
  }
  return text;
}

}  // namespace mipsoc
