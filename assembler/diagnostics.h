// Errors and warnings, and how they are shown.
#pragma once

#include <set>
#include <stdexcept>
#include <utility>

#include "assembler/source.h"

namespace mipsoc {

// One use of a macro. A statement that a macro produced points at it.
struct MacroCall {
  std::string_view name;
  Location location;
  const MacroCall* outer = nullptr;
};

struct Diagnostic {
  enum class Severity : uint8_t { error, warning, note };

  Severity severity = Severity::error;
  Location location;
  std::string message;
  std::string hint;
  std::vector<std::pair<Location, std::string>> notes;
  bool in_mars_too = false;  // of a warning
};

// The file, line and column, the message, and the source line with a caret.
std::string render(const Diagnostic& diagnostic, const Sources& sources);

// Safe to send to a terminal.
std::string printable(std::string_view text);

// The same, shortened and in quotes, for a message.
std::string in_quotes(std::string_view text);

// Thrown to abandon one statement. The next is assembled as usual.
struct SourceError : std::runtime_error {
  SourceError(Location where, const std::string& message, std::string advice = {})
      : std::runtime_error(message), location(where), hint(std::move(advice)) {}

  Location location;
  std::string hint;
};

// Thrown to abandon the whole program.
struct LimitError : SourceError {
  using SourceError::SourceError;
};

class Diagnostics {
 public:
  static constexpr size_t max_errors = 200;
  static constexpr size_t max_warnings = 50;

  // Runs `step`, and records a SourceError that it throws. `call` is the macro being expanded.
  template <class Step>
  void attempt(const MacroCall* call, const Step& step) {
    const MacroCall* const outer = std::exchange(call_, call);
    try {
      step();
    } catch (const LimitError&) {
      throw;
    } catch (const SourceError& failure) {
      error(failure);
      if (errors_ >= max_errors || ++failures_ == max_failures) stop_at(failure);
    }
    call_ = outer;
  }

  void error(const SourceError& failure);
  void warning(Location location, std::string message, std::string hint = {});

  // What was done, where there was a choice.
  void note(Location location, std::string message);

  // One that MARS gives too.
  void mars_warning(Location location, std::string message, std::string hint = {});

  bool has_errors() const { return errors_ != 0; }

  // In source order.
  std::vector<Diagnostic> sorted() const;

 private:
  static constexpr size_t max_failures = 1000;  // with repeats, each of which costs a hint

  void add(Diagnostic diagnostic);
  [[noreturn]] void stop_at(const SourceError& last);

  const MacroCall* call_ = nullptr;
  size_t errors_ = 0;
  size_t failures_ = 0;
  size_t warnings_ = 0;
  bool has_mars_warning_ = false;
  std::set<std::pair<Location, std::string>> seen_;  // a macro repeats its faults at each use
  std::vector<Diagnostic> list_;
};

}  // namespace mipsoc
