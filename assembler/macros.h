// Collects .macro definitions and expands their uses.
#pragma once

#include <functional>
#include <optional>
#include <unordered_set>

#include "assembler/reader.h"

namespace mipsoc {

class MacroExpander {
 public:
  static constexpr size_t max_depth = 64;

  // Gets every line that is left, and the use of a macro that produced it, if any.
  using Sink = std::function<void(Tokens, const MacroCall*)>;

  MacroExpander(Workspace& workspace, Reader& reader, Sink sink)
      : workspace_(workspace), reader_(reader), sink_(std::move(sink)) {}

  void run(const std::vector<Line>& lines);

  std::vector<std::string_view> names() const;

 private:
  struct Macro {
    Token name;
    std::vector<std::string_view> parameters;
    std::vector<Tokens> body;
    std::unordered_set<std::string_view> labels;  // defined in the body, so renamed at each use
  };

  void begin_definition(Tokens statement);
  void add_to_definition(Macro& macro, Tokens line);
  void process(Tokens line, const MacroCall* call, size_t depth);
  const Macro& choose(const Token& name, size_t argument_count) const;
  void expand(const Macro& macro, Tokens arguments, const MacroCall& call, size_t depth);

  Workspace& workspace_;
  Reader& reader_;
  Sink sink_;
  std::optional<Macro> defining_;
  std::unordered_map<std::string_view, std::vector<Macro>> macros_;  // overloads, oldest first
  size_t uses_ = 0;
};

}  // namespace mipsoc
