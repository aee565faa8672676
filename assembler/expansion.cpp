#include "assembler/expansion.h"

#include <fmt/core.h>

#include <algorithm>

#include "assembler/hints.h"
#include "model/isa/encoding.h"

namespace mipsoc {
namespace {

// How many leading operands the form accepts.
size_t accepted(const Form& form, OperandList operands) {
  size_t count = 0;
  while (count < std::min(form.patterns.size(), operands.size()) &&
         form.patterns[count]->accepts(operands[count])) {
    ++count;
  }
  return count;
}

bool applies(const Form& form, FormContext context) {
  if (form.when == Pseudo::When::compact_map) return context.compact_map;
  return form.when != Pseudo::When::delay_slot || context.delay_slot;
}

uint32_t part_of(uint32_t value, Term::Part part) {
  switch (part) {
    case Term::Part::upper: return value >> 16;
    case Term::Part::lower: return value & 0xffff;
    case Term::Part::hi: return (value + 0x8000) >> 16;
    case Term::Part::lo: return static_cast<uint32_t>(static_cast<int16_t>(value));
    case Term::Part::minus: return -value % 32;
    case Term::Part::negated: return -value;
    default: return value;
  }
}

Operand evaluate(const Term& term, OperandList operands, uint32_t pc) {
  Operand result;
  uint32_t value = 0;
  if (term.source == Term::Source::operand) {
    const Operand& source = operands[term.operand];
    value = static_cast<uint32_t>(source.value);
    result.kind = source.kind == Operand::base ? Operand::general : source.kind;
    // A branch's target stays a label. Any other use needs only the number.
    if (source.kind == Operand::label_plus || term.part != Term::Part::whole) {
      result.kind = Operand::constant;
    }
  } else if (term.source == Term::Source::pc) {
    value = pc;
    result.kind = Operand::label;
  } else {
    result.kind = term.literal_kind;
  }
  if (term.is_base) result.kind = Operand::base;
  result.value =
      static_cast<int32_t>(part_of(value + static_cast<uint32_t>(term.value), term.part));
  return result;
}

// What the forms that get as far as operand `index` would take there.
struct Expectation {
  std::vector<std::string_view> descriptions;
  int32_t min = INT32_MAX, max = INT32_MIN;  // of those that take this kind of operand
};

Expectation expectation_at(size_t index, const Forms& forms, OperandList operands) {
  Expectation wanted;
  for (const Form& form : forms) {
    if (accepted(form, operands) < index || form.patterns.size() <= index) continue;
    const Pattern& pattern = *form.patterns[index];
    if (std::find(wanted.descriptions.begin(), wanted.descriptions.end(), pattern.description) ==
        wanted.descriptions.end()) {
      wanted.descriptions.push_back(pattern.description);
    }
    if (index < operands.size() && (pattern.kinds & operands[index].kind) == Operand::constant) {
      wanted.min = std::min(wanted.min, pattern.min);
      wanted.max = std::max(wanted.max, pattern.max);
    }
  }
  // An address is a label or a constant, so saying so once is enough.
  if (std::erase(wanted.descriptions, "an address") != 0) {
    wanted.descriptions = {"an address such as label, 4($sp) or label($t0)"};
  }
  return wanted;
}

}  // namespace

const Form* choose_form(const Forms& forms, OperandList operands, FormContext context) {
  for (const Form& form : forms) {
    if (form.patterns.size() == operands.size() && accepted(form, operands) == operands.size() &&
        applies(form, context)) {
      return &form;
    }
  }
  return nullptr;
}

SourceError explain_mismatch(const Forms& forms, Tokens statement, OperandList operands) {
  size_t index = 0;
  for (const Form& form : forms) index = std::max(index, accepted(form, operands));
  const Expectation wanted = expectation_at(index, forms, operands);
  const std::string name = in_quotes(statement[0].text);
  std::string hint = hint_for_operands(statement[0].text, operands, index);
  std::string list;
  for (const std::string_view text : wanted.descriptions) {
    list += fmt::format("{}{}", list.empty() ? "" : " or ", text);
  }

  if (index == operands.size()) {
    return {location_of(statement), fmt::format("{} needs another operand: {}", name, list), hint};
  }
  const Operand& operand = operands[index];
  if (list.empty()) return {operand.location, "too many operands for " + name, hint};
  if (wanted.min <= wanted.max) {
    return {operand.location,
            fmt::format("{} is out of range: here {} takes {} to {}", operand.value, name,
                        wanted.min, wanted.max),
            hint};
  }
  return {operand.location, fmt::format("here {} takes {}", name, list), hint};
}

void expand(const Form& form, OperandList operands, FormContext context, uint32_t address,
            std::vector<uint32_t>& words) {
  const auto pc = [&] { return address + 4 * static_cast<uint32_t>(words.size()); };
  if (form.machine != nullptr) {
    OperandValues values{};
    for (size_t i = 0; i < operands.size(); ++i) {
      values.at(i) = static_cast<uint32_t>(operands[i].value);
    }
    words.push_back(encode(*form.machine, values, pc()));
  }
  for (const Step& step : form.steps) {
    std::array<Operand, 3> storage;
    const std::span<Operand> inner(storage.data(), step.terms.size());
    for (size_t i = 0; i < inner.size(); ++i) inner[i] = evaluate(step.terms[i], operands, pc());
    const Form* next = choose_form(*step.forms, inner, context);
    if (next == nullptr) throw std::logic_error("a step of the pseudo table fits no form");
    expand(*next, inner, context, address, words);
  }
}

}  // namespace mipsoc
