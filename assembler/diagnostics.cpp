#include "assembler/diagnostics.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace mipsoc {
namespace {

// `text` as blanks of the same width: tabs stay, and a UTF-8 character is one column.
std::string blanked(std::string_view text, char blank) {
  std::string result;
  for (const char c : text) {
    if ((c & 0xc0) != 0x80) result += c == '\t' ? c : blank;
  }
  return result;
}

std::string render_one(Diagnostic::Severity severity, Location at, std::string_view message,
                       const Sources& sources) {
  constexpr std::array labels = {"error", "warning", "note"};
  const char* label = labels.at(static_cast<size_t>(severity));
  const SourceFile& file = sources.at(at.file);
  const std::string name = printable(file.name());
  if (at.line == 0) return fmt::format("{}: {}: {}\n", name, label, message);

  constexpr uint32_t margin = 100;  // of a very long line, on each side of the caret
  const std::string_view line = file.line(at.line);
  const size_t column = blanked(line.substr(0, at.column), ' ').size() + 1;
  const uint32_t skipped = at.column - std::min(at.column, margin);
  const std::string_view shown = line.substr(skipped, at.column - skipped + margin);
  const std::string underline = blanked(shown.substr(at.column - skipped, at.length), '~');
  return fmt::format("{}:{}:{}: {}: {}\n{:5} | {}\n{:5} | {}^{}\n", name, at.line, column, label,
                     message, at.line, printable(shown), "",
                     blanked(shown.substr(0, at.column - skipped), ' '),
                     underline.empty() ? "" : underline.substr(1));
}

}  // namespace

std::string printable(std::string_view text) {
  std::string result(text);
  std::replace_if(
      result.begin(), result.end(),
      [](unsigned char c) { return (c < ' ' && c != '\t') || c == 0x7f; }, '?');
  return result;
}

std::string render(const Diagnostic& diagnostic, const Sources& sources) {
  std::string text =
      render_one(diagnostic.severity, diagnostic.location, diagnostic.message, sources);
  if (!diagnostic.hint.empty()) text += fmt::format("{:5} = hint: {}\n", "", diagnostic.hint);
  for (const auto& [location, message] : diagnostic.notes) {
    text += render_one(Diagnostic::Severity::note, location, message, sources);
  }
  return text;
}

std::string in_quotes(std::string_view text) {
  constexpr size_t longest = 60;
  return fmt::format("'{}{}'", printable(text.substr(0, longest)),
                     text.size() > longest ? "..." : "");
}

void Diagnostics::error(const SourceError& failure) {
  if (!seen_.emplace(failure.location, failure.what()).second) return;
  ++errors_;
  add({Diagnostic::Severity::error, failure.location, failure.what(), failure.hint, {}});
}

void Diagnostics::warning(Location location, std::string message, std::string hint) {
  if (warnings_ == max_warnings || !seen_.emplace(location, message).second) return;
  if (++warnings_ == max_warnings) message += " (later warnings are not shown)";
  add({Diagnostic::Severity::warning, location, std::move(message), std::move(hint), {}});
}

void Diagnostics::note(Location location, std::string message) {
  if (list_.size() >= max_warnings) return;
  add({Diagnostic::Severity::note, location, std::move(message), {}, {}});
}

void Diagnostics::mars_warning(Location location, std::string message, std::string hint) {
  // `mars we` must fail however many of our own came first.
  if (!std::exchange(has_mars_warning_, true) && warnings_ == max_warnings) --warnings_;
  const size_t before = list_.size();
  warning(location, std::move(message), std::move(hint));
  if (list_.size() > before) list_.back().in_mars_too = true;
}

void Diagnostics::add(Diagnostic diagnostic) {
  constexpr size_t most_notes = 8;
  for (const MacroCall* call = call_; call != nullptr; call = call->outer) {
    const bool inside = call->location.file != diagnostic.location.file ||
                        call->location.line != diagnostic.location.line;
    if (inside && diagnostic.notes.size() < most_notes) {
      diagnostic.notes.emplace_back(call->location,
                                    "in this use of macro " + in_quotes(call->name));
    }
  }
  list_.push_back(std::move(diagnostic));
}

// What is thrown repeats the last error, and so is not counted as another.
void Diagnostics::stop_at(const SourceError& last) {
  list_.push_back({Diagnostic::Severity::note, last.location, "too many errors; stopping", {}, {}});
  throw LimitError(last.location, last.what());
}

std::vector<Diagnostic> Diagnostics::sorted() const {
  std::vector<Diagnostic> list = list_;
  std::stable_sort(list.begin(), list.end(), [](const Diagnostic& a, const Diagnostic& b) {
    return a.location < b.location;
  });
  return list;
}

}  // namespace mipsoc
