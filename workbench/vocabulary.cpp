#include "workbench/vocabulary.h"

#include <fmt/ranges.h>

#include <nlohmann/json.hpp>
#include <set>

#include "assembler/assembler.h"
#include "assembler/directives.h"
#include "assembler/forms.h"
#include "model/isa/encoding.h"

namespace mipsoc {
namespace {

using Json = nlohmann::ordered_json;

Dialect dialect_of(const AssemblerOptions& options) {
  return options.dialect.value_or(Dialect::mars);
}

// A constant that the narrower patterns refuse, so that the example takes this form.
int32_t constant_for(const Pattern& pattern) {
  for (const int32_t value : {100000, 40000, -100, 1}) {
    if (value >= pattern.min && value <= pattern.max) return value;
  }
  return pattern.max;
}

std::string example_of(std::string_view mnemonic, const Form& form) {
  std::string text(mnemonic);
  int general = 0;
  int floating = 0;
  bool after_register = true;
  for (const Pattern* pattern : form.patterns) {
    const bool is_offset_base = pattern->kinds == Operand::base && !after_register;
    if (!is_offset_base) text += text.size() == mnemonic.size() ? " " : ", ";
    after_register = pattern->kinds == Operand::general || pattern->kinds == Operand::floating;
    if (form.machine != nullptr && form.machine->syntax[1] == Field::cp0 && general == 1) {
      text += "$12";
    } else if (form.machine != nullptr && pattern->min == pattern->max) {
      text += fmt::format("${}", pattern->min);
    } else if (pattern->kinds == Operand::general) {
      text += fmt::format("$t{}", general++);
    } else if (pattern->kinds == Operand::floating) {
      text += fmt::format("$f{}", 2 * floating++);
    } else if (pattern->kinds == Operand::base) {
      text += "($s0)";
    } else {
      text +=
          pattern->kinds == Operand::constant ? std::to_string(constant_for(*pattern)) : "label";
    }
  }
  return text;
}

std::string registers_in(uint32_t word, const Fields& fields) {
  std::vector<std::string> names;
  for (const Field field : fields) {
    if (field == Field::none) continue;
    const Reg first = register_in(word, field);
    names.push_back(register_name(first));
    if (is_pair(field)) names.push_back(register_name(first + 1));
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

// Of a machine instruction, the registers that it uses. Of a pseudo-instruction, what it becomes.
std::string meaning_of(std::string_view mnemonic, const Form& form, const TextBlock& code) {
  std::vector<std::string> parts;
  const Instruction& row = *identify(code.words[0]);
  if (form.machine == nullptr || row.name != mnemonic || code.words.size() > 1) {
    for (uint32_t n = 0; n < code.words.size(); ++n)
      parts.push_back(disassemble(code.words[n], code.base + 4 * n));
    return fmt::format("= {}", fmt::join(parts, "; "));
  }
  if (row.reads[0] != Field::none)
    parts.push_back("reads " + registers_in(code.words[0], row.reads));
  if (row.writes[0] != Field::none)
    parts.push_back("writes " + registers_in(code.words[0], row.writes));
  return fmt::format("{}", fmt::join(parts, "; "));
}

// Each example is assembled, so the help cannot say what the assembler does not do.
Json examples_json(std::string_view mnemonic, const AssemblerOptions& options) {
  Json examples = Json::array();
  std::set<std::string> seen;
  for (const Form& form : *forms_of(mnemonic, dialect_of(options))) {
    const std::string example = example_of(mnemonic, form);
    if (!seen.insert(example).second) continue;
    const Assembly assembly = assemble({{"example", "label: " + example}}, options);
    if (!assembly.ok || assembly.program.image.text.empty()) continue;
    examples.push_back(
        Json::array({example, meaning_of(mnemonic, form, assembly.program.image.text[0])}));
  }
  return examples;
}

}  // namespace

Json vocabulary_json(const AssemblerOptions& options, const Services& services) {
  Json json = {{"mnemonics", Json::object()}};
  for (const std::string_view mnemonic : mnemonics(dialect_of(options))) {
    Json examples = examples_json(mnemonic, options);
    if (!examples.empty()) json["mnemonics"][std::string(mnemonic)] = std::move(examples);
  }
  for (const Directive& directive : directive_table)
    json["directives"][std::string(directive.name)] = directive.operands;
  for (Reg r = reg::zero; r < reg::lo; ++r) json["registers"].push_back(register_name(r));
  constexpr int32_t first_game_service = 100;  // whose meaning depends on the game
  for (int32_t number = 0; number < first_game_service; ++number) {
    if (const Service* service = services.find(number))
      json["syscalls"].push_back({{"number", number}, {"name", service->name}});
  }
  return json;
}

}  // namespace mipsoc
