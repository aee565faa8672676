#include "assembler/forms.h"

#include <algorithm>
#include <unordered_map>

#include "assembler/release2_table.h"
#include "assembler/spim_table.h"
#include "assembler/textbook_table.h"
#include "model/isa/instruction_table.h"

namespace mipsoc {
namespace {

using Words = std::vector<std::string_view>;
using Table = std::unordered_map<std::string_view, Forms>;

constexpr unsigned any_address = Operand::constant | Operand::label | Operand::label_plus;

// clang-format off
constexpr auto patterns = std::to_array<Pattern>({
    {"rd rs rt", Operand::general,  0, 31,                "a register such as $t0"},
    {"ra",       Operand::general,  31, 31,               "a register such as $t0"},
    {"fcsr",     Operand::general,  31, 31,               "$31"},
    {"user",     Operand::general,  29, 29,               "$29"},
    {"rt2",      Operand::general,  0, 30,                "the first of two registers"},
    {"fd fs ft", Operand::floating, 0, 31,                "a floating-point register such as $f0"},
    {"fs2",      Operand::floating, 0, 30,                "the first of two floating-point registers"},
    {"base",     Operand::base,     0, 31,                "a base register such as ($sp)"},
    {"stack",    Operand::base,     29, 30,               "a base register such as ($sp)"},
    {"flag",     Operand::constant, 0, 7,                 "a condition flag"},
    {"shamt",    Operand::constant, 0, 31,                "a constant"},
    {"size",     Operand::constant, 1, 32,                "a constant"},
    {"code",     Operand::constant, 0, 0xfffff,           "a constant"},
    {"simm",     Operand::constant, INT16_MIN, INT16_MAX, "a constant"},
    {"uimm",     Operand::constant, 0, UINT16_MAX,        "a constant"},
    {"minus",    Operand::constant, -INT16_MAX, -INT16_MIN, "a constant"},
    {"zero",     Operand::constant, 0, 0,                 "0"},
    {"intmax",   Operand::constant, INT32_MAX, INT32_MAX, "a constant"},
    {"imm imm2", Operand::constant, INT32_MIN, INT32_MAX, "a constant"},
    {"label",    Operand::label,    INT32_MIN, INT32_MAX, "a label"},
    {"pointer",  Operand::label | Operand::label_plus, INT32_MIN, INT32_MAX, "a label"},
    {"address",  any_address,       INT32_MIN, INT32_MAX, "an address"},
});
// clang-format on

Words split(std::string_view text, std::string_view separators) {
  Words words;
  for (size_t at = text.find_first_not_of(separators); at != std::string_view::npos;) {
    const size_t end = text.find_first_of(separators, at);
    words.push_back(text.substr(at, end - at));
    at = text.find_first_not_of(separators, end);
  }
  return words;
}

size_t index_of(const Words& words, std::string_view word) {
  return static_cast<size_t>(std::find(words.begin(), words.end(), word) - words.begin());
}

const Pattern* pattern_named(std::string_view name) {
  static const auto by_name = [] {
    std::unordered_map<std::string_view, const Pattern*> map;
    for (const Pattern& pattern : patterns) {
      for (const std::string_view word : split(pattern.names, " ")) map[word] = &pattern;
    }
    return map;
  }();
  return by_name.at(name);
}

std::string_view pattern_name(Field field) {
  switch (field) {
    case Field::cc:
    case Field::set_cc: return "flag";
    case Field::hint:
    case Field::index_hint:
    case Field::shamt: return "shamt";
    case Field::code: return "code";
    case Field::ext_size:
    case Field::ins_size: return "size";
    case Field::fcsr: return "fcsr";
    case Field::user_local: return "user";
    case Field::simm:
    case Field::offset: return "simm";
    case Field::uimm: return "uimm";
    case Field::near:
    case Field::far: return "label";
    default: return is_float(field) ? "fs" : "rs";
  }
}

Form machine_form(const Instruction& row) {
  Form form;
  form.mnemonic = row.name;
  form.machine = &row;
  for (const Field field : row.syntax) {
    if (field != Field::none) form.patterns.push_back(pattern_named(pattern_name(field)));
    if (has_base(field)) form.patterns.push_back(pattern_named("base"));
  }
  return form;
}

// [part:]name[+addend], followed by ')' if it is a base register.
Term parse_term(std::string_view text, const Words& operands) {
  static const Words parts = {"", "upper", "lower", "hi", "lo", "minus", "negated"};
  Term term;
  term.is_base = text.ends_with(')');
  if (const size_t colon = text.find(':'); colon != std::string_view::npos) {
    term.part = static_cast<Term::Part>(index_of(parts, text.substr(0, colon)));
    text.remove_prefix(colon + 1);
  }
  const Words sum = split(text, "+)");
  const std::string_view name = sum[0];
  if (sum.size() > 1) term.value = std::stoi(std::string(sum[1]));

  // `n` is the operand after the registers.
  const auto is_register = [](std::string_view word) { return word[0] == 'r' || word[0] == 'f'; };
  const auto n = std::find_if_not(operands.begin(), operands.end(), is_register);
  term.operand = index_of(operands, name == "n" ? *n : name);
  if (term.operand < operands.size()) {
    term.source = Term::Source::operand;
  } else if (name == "pc") {
    term.source = Term::Source::pc;
  } else if (const std::optional<Reg> r = parse_register(name)) {
    term.literal_kind = Operand::general;
    term.value = *r;
  } else {
    term.value = std::stoi(std::string(name));
  }
  return term;
}

void add_pseudo(Table& table, const Pseudo& row) {
  const Words operands = split(row.operands, " ,()");
  Form form;
  form.when = row.when;
  for (const std::string_view name : operands) form.patterns.push_back(pattern_named(name));
  for (const std::string_view text : split(row.steps, ";")) {
    const Words words = split(text, " ,(");
    Step& step = form.steps.emplace_back();
    if (words[0] != "op") step.forms = &table[words[0]];
    for (size_t i = 1; i < words.size(); ++i) step.terms.push_back(parse_term(words[i], operands));
  }
  for (const std::string_view entry : split(row.names, " ")) {
    const Words name_and_op = split(entry, "=");
    form.mnemonic = name_and_op.front();
    const Forms* op = &table[name_and_op.back()];
    for (Step& step : table[name_and_op.front()].emplace_back(form).steps) {
      if (step.forms == nullptr) step.forms = op;
    }
  }
}

bool has_instruction(Dialect dialect, const Instruction& row) {
  static const Words spims = split(pseudo::spim_instructions, " ");
  static const Words comparisons = split(pseudo::other_comparisons, " ");
  const auto among = [&](const Words& names) { return std::ranges::count(names, row.name) != 0; };
  return &row <= &mars_instructions.back() || dialect == Dialect::mips32r2 ||
         (dialect == Dialect::spim && (among(spims) || among(comparisons)));
}

Table make_table(Dialect dialect, std::initializer_list<std::span<const Pseudo>> lists) {
  Table table;
  for (const Instruction& row : instruction_table) {
    if (has_instruction(dialect, row)) table[row.name].push_back(machine_form(row));
  }
  if (dialect == Dialect::mips32r2) {
    for (const Instruction& row : pseudo::barrier_jumps)
      table[row.name].push_back(machine_form(row));
  }
  for (const std::span<const Pseudo> rows : lists) {
    for (const Pseudo& row : rows) add_pseudo(table, row);
  }
  return table;
}

// Each is made when it is first wanted.
const Table& form_table(Dialect dialect) {
  if (dialect == Dialect::textbook) {
    static const Table textbook = make_table(dialect, {pseudo::textbook_rows});
    return textbook;
  }
  if (dialect == Dialect::spim) {
    static const Table spim = make_table(
        dialect,
        {pseudo::spim_first_rows, pseudo::rows, pseudo::spim_rows, pseudo::shared_release2_rows});
    return spim;
  }
  if (dialect == Dialect::mips32r2) {
    static const Table release2 =
        make_table(dialect, {pseudo::rows, pseudo::shared_release2_rows, pseudo::release2_rows});
    return release2;
  }
  static const Table mars = make_table(dialect, {pseudo::rows});
  return mars;
}

}  // namespace

const Forms* forms_of(std::string_view mnemonic, Dialect dialect) {
  const Table& table = form_table(dialect);
  const auto found = table.find(to_lower(mnemonic));
  return found == table.end() ? nullptr : &found->second;
}

std::vector<std::string_view> mnemonics(Dialect dialect) {
  Words names;
  for (const auto& entry : form_table(dialect)) {
    if (entry.first.find('-') == std::string_view::npos) names.push_back(entry.first);
  }
  return names;
}

}  // namespace mipsoc
