#include "assembler/snippet.h"

#include <fmt/core.h>

#include <algorithm>

#include "assembler/expansion.h"
#include "assembler/hints.h"
#include "assembler/literals.h"
#include "assembler/pasted_line.h"
#include "assembler/snippet_registers.h"
#include "assembler/textbook_table.h"
#include "model/isa/encoding.h"

namespace mipsoc {
namespace {

using Kind = Token::Kind;

// Registers start at 0, and exercises give them small numbers, so the lowest addresses are memory.
// The kernel's data makes way, as a snippet has none.
MemoryMap with_low_memory(MemoryMap map) {
  if (!map.compact()) map.kernel_data = {0, map.text.base};
  return map;
}

const Forms* forms_in_book(const Token& name) { return forms_of(name.text, Dialect::textbook); }

class Snippet {
 public:
  Snippet(Program& program, Diagnostics& diagnostics)
      : program_(program), diagnostics_(diagnostics), base_(program.image.map.text.base) {}

  void assemble() {
    for (uint32_t file = 0; file < program_.sources.size(); ++file) read(file);
    for (const Line& line : lines_) registers_.note_use(line.tokens);
    each_line(&Snippet::read_operands);
    if (diagnostics_.has_errors()) return;
    if (std::ranges::any_of(lines_, &Line::has_odd_pair)) each_line(&Snippet::move_to_pairs);
    each_line(&Snippet::emit);
    program_.snippet.registers = registers_.spellings();
    program_.snippet.float_homes = registers_.float_homes();
  }

 private:
  struct Line {
    std::vector<Token> tokens;  // without the labels
    uint32_t address = 0;
    std::vector<Operand> operands = {};
    const Form* form = nullptr;

    uint32_t word() const {
      std::vector<uint32_t> words;
      expand(*form, operands, {}, address, words);
      return words.at(0);
    }
    const Instruction& row() const { return *identify(word()); }
    bool has_odd_pair() const { return mipsoc::has_odd_pair(row(), word()); }
    bool accesses_memory() const { return row().type == Type::load || row().type == Type::store; }
  };

  uint32_t end() const { return base_ + 4 * static_cast<uint32_t>(lines_.size()); }

  void each_line(void (Snippet::*step)(Line&)) {
    for (Line& line : lines_) diagnostics_.attempt(nullptr, [&] { (this->*step)(line); });
  }

  void read(uint32_t file) {
    const SourceFile& source = program_.sources[file];
    if (const std::string_view cause = source.why_not_text(); !cause.empty())
      throw LimitError({file}, std::string(cause));
    for (uint32_t number = 1; number <= source.line_count(); ++number) {
      constexpr size_t longest_line = 4096, most_lines = 8192;  // so every branch reaches
      if (source.line(number).size() > longest_line || lines_.size() == most_lines) {
        throw LimitError({file, number}, fmt::format("a snippet has at most {} lines, of {} bytes",
                                                     most_lines, longest_line));
      }
      const std::string& text = texts_.emplace_back(pasted_statement(source.line(number)));
      diagnostics_.attempt(nullptr, [&] { read_line(tokenize(text, file, number)); });
    }
  }

  void read_line(const std::vector<Token>& tokens) {
    Tokens statement = without_labels(tokens);
    for (size_t i = 0; i < tokens.size() - statement.size(); i += 2) define(tokens[i]);
    if (statement.size() > 1 && statement[0].is(Kind::name) && statement[0].text[0] != '.' &&
        forms_in_book(statement[0]) == nullptr && forms_in_book(statement[1]) != nullptr) {
      define(statement[0]);  // a table's column of labels has no colons
      statement = statement.subspan(1);
    }
    // The books print the stalls that they find. The pipeline finds its own.
    if (statement.empty() || statement[0].is_word("stall")) return;
    if (statement[0].text.starts_with('.')) return check_directive(statement[0]);
    if (!program_.image.map.is_text(end()))
      throw LimitError(location_of(statement), "the memory map has no room for this instruction");
    lines_.push_back({{statement.begin(), statement.end()}, end()});
  }

  static void check_directive(const Token& name) {
    if (name.text.starts_with(".."))
      throw SourceError(name.location, "lines are left out here", "write them, or remove the dots");
    for (const char* harmless : {".text", ".code", ".data", ".globl", ".global"}) {
      if (name.is_word(harmless)) return;
    }
    throw LimitError(
        name.location,
        fmt::format("a snippet has no data and no directives, but here is {}",
                    in_quotes(name.text)),
        "the core has 32 bits, so a MIPS64 program would compute other values; keep the lines to "
        "be timed, and set their registers with --reg");
  }

  void define(const Token& name) {
    if (!labels_.try_emplace(to_lower(name.text), end()).second)
      throw SourceError(name.location, in_quotes(name.text) + " is already defined");
    program_.symbols.push_back({std::string(name.text), end()});
  }

  void read_operands(Line& line) {
    const Token& name = line.tokens[0];
    const Forms* forms = forms_in_book(name);
    if (forms == nullptr) throw unknown_instruction(name);
    if (name.is_word("syscall") || (name.is_word("halt") && &line != &lines_.back())) {
      throw SourceError(name.location, in_quotes(name.text) + " has no place inside a snippet",
                        "it ends after its last line");
    }
    const std::vector<Token> tokens = as_mars_spells(Tokens(line.tokens).subspan(1));
    for (Tokens rest = tokens; !rest.empty();)
      line.operands.push_back(take_operand(rest, diagnostics_));

    line.form = choose_form(*forms, line.operands, {});
    if (line.form == nullptr && !place_variable(line, *forms))
      throw explain_mismatch(*forms, line.tokens, line.operands);
    for (Operand& operand : line.operands) {
      if (operand.has_label()) operand.value = static_cast<int32_t>(address_of(operand));
    }
    if (line.accesses_memory()) align_offset(line);
    note_width(line);
  }

  static SourceError unknown_instruction(const Token& name) {
    if (!name.is(Kind::name)) return unexpected(name, "an instruction");
    if (is_mnemonic(name.text)) {
      return {name.location, in_quotes(name.text) + " is no single instruction of MIPS",
              "each line of a snippet is one; 'mipsoc asm' shows what MARS makes of it"};
    }
    return {name.location, "unknown instruction " + in_quotes(name.text),
            suggest(name.text, mnemonics(Dialect::textbook))};
  }

  // R1 becomes $at, and a sign joins its number.
  std::vector<Token> as_mars_spells(Tokens operands) {
    std::vector<Token> tokens;
    for (Token token : operands) {
      if (token.is(Kind::name) && !labels_.contains(to_lower(token.text))) {
        if (const std::optional<Reg> r = registers_.find(token, diagnostics_))
          token.text = texts_.emplace_back(register_name(*r));
      }
      if (token.is(Kind::number)) {
        if (!tokens.empty() && tokens.back().is(Kind::sign) && !token.is_signed()) {
          token.text = texts_.emplace_back(fmt::format("{}{}", tokens.back().text, token.text));
          token.after_comma = tokens.back().after_comma;
          tokens.pop_back();
        }
        // A leading zero is padding, and never octal.
        std::string& number = texts_.emplace_back(token.text);
        const size_t first = token.is_signed() ? 1 : 0;
        while (number.size() > first + 1 && number[first] == '0' && number[first + 1] <= '9')
          number.erase(first, 1);
        token.text = number;
      }
      tokens.push_back(token);
    }
    return tokens;
  }

  // As in `LW R1,B` and `L.D F2,X(R1)`, where the exercise never says where B and X are.
  bool place_variable(Line& line, const Forms& forms) {
    constexpr int32_t spacing = 1024;
    Line placed = line;
    const auto variable = std::ranges::find_if(placed.operands, &Operand::has_label);
    if (variable == placed.operands.end() || variable->name.starts_with('$')) return false;
    const std::string name = to_lower(variable->name);
    const auto known = variables_.find(name);
    const int32_t address = known != variables_.end()
                                ? known->second
                                : spacing * static_cast<int32_t>(variables_.size() + 1);
    variable->kind = Operand::constant;
    variable->value += address;
    placed.form = choose_form(forms, placed.operands, {});
    if (placed.form == nullptr || !placed.accesses_memory()) return false;
    if (variables_.emplace(name, address).second) {
      diagnostics_.note(variable->location, fmt::format("{} is given the address {}",
                                                        in_quotes(variable->name), address));
    }
    line = std::move(placed);
    return true;
  }

  // An exercise may branch to a line that it does not show.
  uint32_t address_of(const Operand& label) {
    if (const auto found = labels_.find(to_lower(label.name)); found != labels_.end())
      return found->second;
    if (const std::string hint = hint_for_label(label.name); !hint.empty())
      throw SourceError(label.location, "undefined label " + in_quotes(label.name), hint);
    diagnostics_.warning(label.location, fmt::format("no line has the label {}, so going there "
                                                     "ends the snippet",
                                                     in_quotes(label.name)));
    return end();
  }

  std::string hint_for_label(std::string_view name) {
    if (++missing_labels_ > Diagnostics::max_errors) return {};  // each is compared with them all
    std::string spelling(name);
    std::ranges::replace(spelling, '0', 'o');  // as a scanned page has it
    std::vector<std::string_view> names;
    for (const Symbol& symbol : program_.symbols) {
      if (symbol.name.size() > 2) names.push_back(symbol.name);  // L1 is no slip for L2
    }
    return suggest(spelling, names);
  }

  // The books load doubles from 34(R2) and 45(R3), and leave alignment to R2 and R3.
  void align_offset(Line& line) {
    const auto offset = std::ranges::find(line.operands, Operand::constant, &Operand::kind);
    const int32_t size = line.row().alignment;
    if (offset == line.operands.end() || offset->value % size == 0) return;
    const int32_t written = std::exchange(offset->value, offset->value & -size);
    diagnostics_.note(offset->location, fmt::format("{} is not a multiple of {}, so {} is used",
                                                    written, size, offset->value));
  }

  void note_width(const Line& line) {
    const std::string name = fmt::format(" {} ", to_lower(line.tokens[0].text));
    const bool wide = fmt::format(" {} ", pseudo::wide_mnemonics).find(name) != std::string::npos &&
                      std::ranges::count(line.operands, Operand::floating, &Operand::kind) == 0;
    if (!wide || std::exchange(noted_width_, true)) return;
    diagnostics_.note({line.tokens[0].location.file},
                      "64-bit integer operations are run and timed as their 32-bit counterparts");
  }

  void move_to_pairs(Line& line) {
    for (Operand& operand : line.operands) {
      if (operand.kind == Operand::floating) registers_.move_to_pair(operand, diagnostics_);
    }
  }

  void emit(Line& line) {
    if (program_.image.text.empty()) program_.image.text.push_back({base_, {}});
    program_.image.text[0].words.push_back(line.word());
    const Location at = location_of(line.tokens);
    program_.statements.push_back({line.address, 1, at, {}});
    program_.snippet.lines.push_back(
        in_ascii(program_.sources[at.file].line(at.line).substr(at.column, at.length), false));
    for (const Field field : line.row().reads) {
      if (field == Field::fd2 || field == Field::fs2 || field == Field::ft2)
        program_.snippet.doubles.insert(register_in(line.word(), field));
    }
  }

  Program& program_;
  Diagnostics& diagnostics_;
  uint32_t base_;
  std::deque<std::string> texts_;  // that the tokens point into
  std::vector<Line> lines_;
  std::map<std::string, uint32_t> labels_;  // these two are in lower case
  std::map<std::string, int32_t> variables_;
  SnippetRegisters registers_;
  size_t missing_labels_ = 0;
  bool noted_width_ = false;
};

}  // namespace

Assembly assemble_snippet(Sources files, const AssemblerOptions& options) {
  Assembly result;
  result.program.dialect = Dialect::textbook;
  result.program.image.map = with_low_memory(options.map);
  result.program.sources = std::move(files);
  Diagnostics diagnostics;
  try {
    Snippet(result.program, diagnostics).assemble();
  } catch (const LimitError& failure) {
    diagnostics.error(failure);
  }
  result.diagnostics = diagnostics.sorted();
  result.ok = !diagnostics.has_errors();
  return result;
}

bool is_snippet(const Sources& files) {
  const Assembly assembly = assemble_snippet(files, {});
  return assembly.ok && std::ranges::any_of(assembly.program.snippet.registers, [](auto& entry) {
           return std::string_view("RrFfXx").find(entry.second[0]) != std::string_view::npos;
         });
}

}  // namespace mipsoc
