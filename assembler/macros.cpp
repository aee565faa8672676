#include "assembler/macros.h"

#include <fmt/core.h>

#include <algorithm>

#include "assembler/forms.h"
#include "assembler/literals.h"
#include "model/isa/registers.h"

namespace mipsoc {
namespace {

using Kind = Token::Kind;

Tokens without_parentheses(Tokens list) {
  if (list.size() < 2 || !list.front().is(Kind::open) || !list.back().is(Kind::close)) return list;
  return list.subspan(1, list.size() - 2);
}

}  // namespace

void MacroExpander::run(const std::vector<Line>& lines) {
  for (const Line& line : lines) {
    workspace_.diagnostics.attempt(nullptr, [&] {
      if (defining_) return add_to_definition(*defining_, line);
      process(line, nullptr, 0);
    });
  }
  if (defining_) {
    workspace_.diagnostics.error(
        {defining_->name.location,
         "macro " + in_quotes(defining_->name.text) + " has no .end_macro"});
  }
}

std::vector<std::string_view> MacroExpander::names() const {
  std::vector<std::string_view> list;
  list.reserve(macros_.size());
  for (const auto& entry : macros_) list.push_back(entry.first);
  return list;
}

void MacroExpander::begin_definition(Tokens statement) {
  Macro& macro = defining_.emplace();  // even a faulty definition swallows its body
  macro.name = statement[statement.size() < 2 ? 0 : 1];
  if (statement.size() < 2) throw SourceError(macro.name.location, ".macro needs a name");
  if (!macro.name.is(Kind::name)) throw unexpected(macro.name, "the macro's name");
  if (is_mnemonic(macro.name.text)) {
    const Token name = std::exchange(macro.name, statement[0]);
    throw SourceError(name.location,
                      in_quotes(name.text) + " is an instruction, so no macro's name");
  }
  for (const Token& token : statement.subspan(2)) {
    if (token.is(Kind::open) || token.is(Kind::close)) continue;
    const bool dollar = token.text.starts_with('$') && !parse_register(token.text);
    if (!token.is(Kind::parameter) && !dollar) throw unexpected(token, "a parameter such as %x");
    macro.parameters.push_back(token.text);
  }
}

void MacroExpander::add_to_definition(Macro& macro, Tokens line) {
  const Tokens statement = without_labels(line);
  const Tokens labels = line.first(line.size() - statement.size());
  for (size_t i = 0; i < labels.size(); i += 2) macro.labels.insert(labels[i].text);

  if (!statement.empty() && statement[0].is_word(".macro")) {
    throw SourceError(statement[0].location, "a macro cannot be defined inside another",
                      "is the .end_macro of " + in_quotes(macro.name.text) + " missing?");
  }
  if (statement.empty() || !statement[0].is_word(".end_macro")) return macro.body.push_back(line);
  if (!labels.empty()) macro.body.push_back(labels);
  const std::string_view name = macro.name.text;
  if (!macro.name.is_word(".macro")) macros_[name].push_back(std::move(macro));
  defining_.reset();
}

void MacroExpander::process(Tokens line, const MacroCall* call, size_t depth) {
  const Tokens statement = without_labels(line);
  const bool definition = call == nullptr && !statement.empty() && statement[0].is_word(".macro");
  const bool use = !statement.empty() && macros_.contains(statement[0].text);
  if (!definition && !use) return sink_(line, call);

  sink_(line.first(line.size() - statement.size()), call);
  if (definition) return begin_definition(statement);
  if (depth == max_depth) {
    throw LimitError(statement[0].location,
                     "macro " + in_quotes(statement[0].text) + " uses itself");
  }
  const Tokens arguments = without_parentheses(statement.subspan(1));
  const Macro& macro = choose(statement[0], arguments.size());
  workspace_.macro_calls.push_back({macro.name.text, location_of(statement), call});
  expand(macro, arguments, workspace_.macro_calls.back(), depth + 1);
}

const MacroExpander::Macro& MacroExpander::choose(const Token& name, size_t argument_count) const {
  const std::vector<Macro>& overloads = macros_.at(name.text);
  const auto latest = std::find_if(overloads.rbegin(), overloads.rend(), [&](const Macro& macro) {
    return macro.parameters.size() == argument_count;
  });
  if (latest != overloads.rend()) return *latest;
  const size_t wanted = overloads.back().parameters.size();
  throw SourceError(name.location,
                    fmt::format("macro {} takes {} argument{}, not {}", in_quotes(name.text),
                                wanted, wanted == 1 ? "" : "s", argument_count),
                    argument_count > wanted ? "each argument is one token; 4($sp) is four" : "");
}

void MacroExpander::expand(const Macro& macro, Tokens arguments, const MacroCall& call,
                           size_t depth) {
  const size_t use = uses_++;
  const auto substitute = [&](Token token) {
    const auto& names = macro.parameters;
    if (const auto name = std::find(names.begin(), names.end(), token.text); name != names.end()) {
      const Token& argument = arguments[static_cast<size_t>(name - names.begin())];
      token.kind = argument.kind;
      token.text = argument.text;
    } else if (token.is(Kind::parameter)) {
      throw SourceError(token.location, fmt::format("macro {} has no parameter {}",
                                                    in_quotes(call.name), in_quotes(token.text)));
    } else if (macro.labels.contains(token.text)) {
      workspace_.spend_tokens(8, token.location);  // a new label costs far more than a token
      token.text = workspace_.spellings.emplace_back(fmt::format("{}_M{}", token.text, use));
    }
    return token;
  };

  Line line;
  for (const Tokens original : macro.body) {
    workspace_.diagnostics.attempt(&call, [&] {
      line.clear();
      for (const Token& token : original) reader_.append(line, substitute(token));
      process(line, &call, depth);
    });
  }
}

}  // namespace mipsoc
