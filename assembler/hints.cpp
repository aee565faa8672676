#include "assembler/hints.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <tuple>

#include "model/isa/registers.h"

namespace mipsoc {
namespace {

using Kind = Token::Kind;

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool is_among(std::string_view word, std::string_view list) {
  return contains(fmt::format(" {} ", list), fmt::format(" {} ", word));
}

// Insertions, deletions, changes and swaps of neighbours, in any case. It gives up past `most`.
size_t edit_distance(std::string_view a, std::string_view b, size_t most) {
  const auto same = [](unsigned char x, unsigned char y) {
    return x == y || std::tolower(x) == std::tolower(y);
  };
  while (!a.empty() && !b.empty() && same(a[0], b[0])) {
    a.remove_prefix(1);
    b.remove_prefix(1);
  }
  if (a.empty() || b.empty()) return a.size() + b.size();
  if (most == 0 || a.size() > b.size() + most || b.size() > a.size() + most) return most + 1;

  const auto after = [&](size_t of_a, size_t of_b) {
    return 1 + edit_distance(a.substr(of_a), b.substr(of_b), most - 1);
  };
  const bool swapped = a.size() > 1 && b.size() > 1 && same(a[0], b[1]) && same(a[1], b[0]);
  return std::min({after(0, 1), after(1, 0), swapped ? after(2, 2) : after(1, 1)});
}

// Curly quotes and long dashes, in UTF-8 or Windows-1252.
bool is_typeset(std::string_view text) {
  return contains(text, "\xe2\x80") || text.find_first_of("\x91\x93\x96") == 0;
}
constexpr std::string_view retype_hint =
    "retype the quotes and dashes: a word processor has changed them";

struct Foreign {
  std::string_view names;
  std::string_view hint;
};

constexpr auto foreign_mnemonics = std::to_array<Foreign>({
    {"li.s", "SPIM has this; here, put the value in a .float and load it with l.s"},
    {"li.d", "SPIM has this; here, put the value in a .double and load it with l.d"},
    {"rfe", "return from an exception with eret"},
    {"bal", "use jal, or bgezal $zero, label"},
    {"c.gt.s c.gt.d c.ge.s c.ge.d", "swap the operands and use c.lt or c.le"},
    {"c.ne.s c.ne.d c.neq.s c.neq.d", "use c.eq, and branch with bc1f"},
    {"rotr rotrv", "use ror"},
    {"mov mv", "did you mean 'move'?"},
    {"ret", "return with jr $ra"},
    {"call", "call with jal"},
    {"ecall", "did you mean 'syscall'?"},
    {"muli multi", "mul takes a constant as its third operand"},
    {"divi", "div takes a constant as its third operand"},
});

// An instruction, a kind of operand that it does not take, and what to write.
struct Mixup {
  std::string_view names;
  unsigned kinds;
  std::string_view hint;
};

constexpr auto mixups = std::to_array<Mixup>({
    {"j", Operand::general, "jump to a register with jr"},
    {"jal", Operand::general, "call through a register with jalr"},
    {"jr jalr", Operand::label, "use j or jal for a label"},
    {"move", Operand::constant, "load a constant with li"},
    {"move", Operand::floating, "use mov.s, mov.d, mtc1 or mfc1"},
    {"li", Operand::general, "copy a register with move"},
    {"li lui move", Operand::label | Operand::label_plus,
     "load an address with la, or the word there with lw"},
    {"sll srl sra", Operand::general, "shift by a register with sllv, srlv or srav"},
    {"addi addiu subi andi ori xori slti sltiu", Operand::general,
     "the form without the i takes a register"},
    {"slt sltu", Operand::constant, "compare with a constant with slti or sltiu"},
    {"mult multu", Operand::constant | Operand::general, "mul takes three operands, or a constant"},
    {"lw lh lhu lb lbu sw sh sb la", Operand::general,
     "a register that holds an address goes in parentheses: 0($t0)"},
    {"lw sw", Operand::floating, "use l.s or s.s for a floating-point register"},
});

}  // namespace

std::string suggest(std::string_view word, std::span<const std::string_view> candidates) {
  constexpr size_t longest = 64;
  if (word.size() > longest) return {};
  const size_t tolerance = word.size() < 6 ? 1 : 2;
  // Of two as near, the one that ends alike: .asciz is .asciiz, and not .ascii.
  std::tuple<size_t, bool, std::string_view> best(tolerance + 1, false, "");
  for (const std::string_view candidate : candidates) {
    const size_t distance = edit_distance(word, candidate, tolerance);
    if (distance <= tolerance)
      best = std::min(best, {distance, !word.ends_with(candidate.back()), candidate});
  }
  const std::string_view name = std::get<std::string_view>(best);
  return name.empty() ? "" : "did you mean " + in_quotes(name) + "?";
}

std::string hint_for_token(const Token& token) {
  const std::string_view text = token.text;
  if (token.is(Kind::string)) return "a string goes in .data, under a label; load that with la";
  if (token.is(Kind::character)) return "a string goes in double quotes";
  if (is_typeset(text)) return std::string(retype_hint);
  if (contains(text, ";") || contains(text, "//") || contains(text, "/*")) {
    return "comments start with #, and each statement takes a line";
  }
  if (contains(text, "=")) return "SPIM's NAME = VALUE is written .eqv NAME VALUE";
  if (token.is(Kind::sign) || text.find_first_of("*/<>|&~") != std::string_view::npos) {
    return std::string(no_expressions_hint);
  }
  if (token.is(Kind::parameter)) return "a %name stands only in a macro";
  if (token.is(Kind::number) && contains(text, "0b")) return "write it in hex: binary is not read";
  if (token.is(Kind::number) && contains(text, ".")) {
    return "a real number goes in .float or .double";
  }
  return hint_for_register(text);
}

std::string hint_for_statement(Tokens statement) {
  if (statement.size() > 1 && statement[1].text.starts_with('=')) {
    return hint_for_token(statement[1]);
  }
  if (statement.size() > 1 && statement[1].is(Kind::colon)) {
    return "a label is a letter, _, . or $, and then those or digits";
  }
  const std::string name = to_lower(statement[0].text);
  for (const Foreign& row : foreign_mnemonics) {
    if (is_among(name, row.names)) return std::string(row.hint);
  }
  return hint_for_token(statement[0]);
}

std::string hint_for_operands(std::string_view mnemonic, std::span<const Operand> operands,
                              size_t index) {
  const std::string name = to_lower(mnemonic);
  const bool arithmetic = is_among(name, "add addi addu addiu sub subi subu mul sll srl sra");
  if (arithmetic && operands.size() == 2 && operands[0].kind == Operand::general) {
    const std::string target = register_name(static_cast<Reg>(operands[0].value));
    return fmt::format("SPIM lets the first source be left out; write {} {}, {}, ...", name, target,
                       target);
  }
  if (index == operands.size()) return {};
  const Operand& operand = operands[index];
  if (is_typeset(operand.name)) return std::string(retype_hint);
  if (std::string hint = hint_for_register(operand.name); !hint.empty()) return hint;
  for (const Mixup& row : mixups) {
    if ((row.kinds & operand.kind) != 0 && is_among(name, row.names)) return std::string(row.hint);
  }
  return {};
}

std::string hint_for_register(std::string_view name) {
  if (name.empty()) return {};
  const std::string lower = to_lower(name.substr(name[0] == '$' ? 1 : 0));
  if (lower == "s8") return "$s8 is written $fp";
  if (lower == "hi" || lower == "lo") return "read HI and LO with mfhi and mflo";
  const std::string spelling = "$" + lower;
  if (spelling != name && parse_register(spelling) && lower[0] > '9') {
    return "did you mean " + in_quotes(spelling) + "?";
  }
  if (name[0] == '$' && !parse_register(name)) return in_quotes(name) + " is not a register";
  return {};
}

}  // namespace mipsoc
