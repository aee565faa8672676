#include "assembler/operands.h"

#include "assembler/hints.h"
#include "assembler/literals.h"
#include "model/isa/registers.h"

namespace mipsoc {
namespace {

using Kind = Token::Kind;

Operand take_base(Tokens& tokens) {
  if (tokens.size() < 2) throw SourceError(tokens[0].location, "expected a register after '('");
  const std::optional<Reg> r = parse_register(tokens[1].text);
  if (!r || *r >= reg::f0) throw unexpected(tokens[1], "a base register such as $sp");
  if (tokens.size() < 3) throw SourceError(location_of(tokens), "missing ')'");
  if (!tokens[2].is(Kind::close)) throw unexpected(tokens[2], "')'");
  const Operand operand{Operand::base, *r, {}, location_of(tokens.first(3))};
  tokens = tokens.subspan(3);
  return operand;
}

// label+4, label + 4, label+-4 and label-4.
void take_addend(Operand& operand, Tokens& tokens, Diagnostics& diagnostics) {
  if (tokens.empty() || tokens[0].after_comma) return;
  const bool spaced = tokens[0].is(Kind::sign) && tokens.size() > 1;
  if (!spaced && !tokens[0].is_signed()) return;

  const Token& number = tokens[spaced ? 1 : 0];
  const auto addend = static_cast<uint32_t>(integer_value(number, diagnostics));
  operand.kind = Operand::label_plus;
  operand.value = static_cast<int32_t>(tokens[0].text == "-" ? -addend : addend);
  operand.location = operand.location.through(number.location);
  tokens = tokens.subspan(spaced ? 2 : 1);
}

}  // namespace

Operand take_operand(Tokens& tokens, Diagnostics& diagnostics) {
  const Token& first = tokens[0];
  if (first.is(Kind::open)) return take_base(tokens);
  tokens = tokens.subspan(1);

  if (first.is(Kind::number) || first.is(Kind::character)) {
    if (!tokens.empty() && tokens[0].glued && tokens[0].is_signed()) {
      diagnostics.warning(first.location.through(tokens[0].location), "this is two numbers",
                          std::string(no_expressions_hint));
    }
    return {Operand::constant, integer_value(first, diagnostics), {}, first.location};
  }
  if (!first.is(Kind::name)) throw unexpected(first, "an operand");
  if (const std::optional<Reg> r = parse_register(first.text)) {
    if (*r >= reg::f0) return {Operand::floating, *r - reg::f0, {}, first.location};
    return {Operand::general, *r, {}, first.location};
  }
  Operand operand{Operand::label, 0, first.text, first.location};
  take_addend(operand, tokens, diagnostics);
  return operand;
}

}  // namespace mipsoc
