#include "cosim/outside/sketch.h"

#include <fmt/core.h>

#include <set>
#include <sstream>

#include "assembler/diagnostics.h"
#include "assembler/hints.h"
#include "assembler/lexer.h"
#include "model/isa/encoding.h"
#include "model/pipeline/load_store_unit.h"

namespace mipsoc {
namespace {

constexpr auto students_instructions = std::to_array<std::string_view>(
    {"nop",    "add",    "addu",  "sub",   "subu",  "and",   "or",   "xor",  "nor",  "slt",
     "sltu",   "addi",   "addiu", "slti",  "sltiu", "andi",  "ori",  "xori", "lui",  "sll",
     "srl",    "sra",    "sllv",  "srlv",  "srav",  "clz",   "clo",  "movz", "movn", "mul",
     "mult",   "multu",  "madd",  "maddu", "msub",  "msubu", "div",  "divu", "mfhi", "mthi",
     "mflo",   "mtlo",   "lb",    "lbu",   "lh",    "lhu",   "lw",   "lwl",  "lwr",  "sb",
     "sh",     "sw",     "swl",   "swr",   "beq",   "bne",   "blez", "bgtz", "bltz", "bgez",
     "bltzal", "bgezal", "j",     "jal",   "jr",    "jalr"});

// As the core's trace names them.
std::string with_register_numbers(std::string text) {
  for (size_t at = 0; (at = text.find('$', at)) != std::string::npos; ++at) {
    const size_t length = text.find_first_of(",)", at) - at;
    text.replace(at, length,
                 fmt::format("${}", parse_register(text.substr(at, length)).value_or(0)));
  }
  return text;
}

}  // namespace

std::vector<Op> parse_repertoire(std::string_view names) {
  std::string list = to_lower(names);
  std::ranges::replace(list, ',', ' ');
  std::istringstream words(list);
  std::set<Op> ops;
  for (std::string name; words >> name;) {
    const auto* const row = std::ranges::find(instruction_table, name, &Instruction::name);
    if (std::ranges::count(students_instructions, name) != 0) {
      ops.insert(static_cast<Op>(row - instruction_table.begin()));
    } else if (row != instruction_table.end()) {
      throw std::invalid_argument(
          fmt::format("random programs cannot have {}; check it with a program of your own", name));
    } else {
      throw std::invalid_argument(
          with_hint(in_quotes(name) + " is no machine instruction",
                    suggest(name, {students_instructions.begin(), students_instructions.end()})));
    }
  }
  if (ops.empty()) throw std::invalid_argument("it takes instructions, as in add,ori,lw,sw,beq");
  return {ops.begin(), ops.end()};
}

Decoded SketchLine::decoded(size_t line, const Repertoire& core) const {
  const uint32_t pc = core.address_of(line);
  if (!target) return decode_word(word, pc);
  const uint32_t address = core.address_of(*target);
  const Decoded blank = decode_word(word, pc);
  SketchLine placed = *this;
  if (blank.type == Type::branch) {
    placed.set(Field::near, (address - pc - 4) / 4);
  } else if (blank.type == Type::jump) {
    placed.set(Field::far, address / 4);
  } else {
    placed.set(Field::uimm, blank.op == op("lui") ? address >> 16 : address);
  }
  return decode_word(placed.word, pc);
}

std::string source_of(const Sketch& sketch, const Repertoire& core) {
  std::map<size_t, std::string> labels;
  for (const SketchLine& line : sketch) {
    if (line.target) labels[*line.target];
  }
  for (size_t count = 0; auto& [line, label] : labels) label = fmt::format("L{}", ++count);

  std::string source;
  for (size_t n = 0; n < sketch.size(); ++n) {
    const Decoded instruction = sketch[n].decoded(n, core);
    std::string text = with_register_numbers(disassemble(instruction.word, instruction.pc));
    if (const std::optional<size_t>& target = sketch[n].target) {
      text = instruction.transfers() ? text.substr(0, text.rfind(' ') + 1) + labels[*target]
                                     : fmt::format("{}  # for {}", text, labels[*target]);
    }
    source += fmt::format("{:8}{}\n", labels.contains(n) ? labels[n] + ":" : "", text);
  }
  return labels.contains(sketch.size()) ? source + labels[sketch.size()] + ":\n" : source;
}

// With no sw, memory must be taken to start as zeros.
bool Walker::may_access(const Decoded& instruction, uint32_t address) const {
  return aligned(instruction.op, address) && core_->map.data.contains(address) &&
         (instruction.op == op("sw") || !core_->has(op("sw")) ||
          state_.memory.contains(address & ~3U));
}

std::optional<Effect> Walker::effect_if_legal(const Decoded& instruction) const {
  for (const Source& source : instruction.sources) {
    if (!knows(source.low) || !knows(source.high)) return std::nullopt;
  }
  const Effect effect = state_.effect(instruction);
  const uint32_t a = state_.registers[instruction.sources[0].low],
                 b = state_.registers[instruction.sources[1].low];
  bool legal = !effect.traps && !(effect.overflows && core_->overflow_traps);
  if (instruction.type == Type::load || instruction.type == Type::store) {
    legal = legal && may_access(instruction, effect.address);
  } else if (instruction.type == Type::div) {
    legal = b != 0 && (instruction.op != op("div") || a != 0x80000000 || b != UINT32_MAX);
  } else if (instruction.transfers()) {
    // MARS and hardware differ over whether a bltzal that is not taken links.
    const bool links = instruction.row().writes[0] != Field::none;
    const bool links_to_operand =
        instruction.row().reads[0] != Field::none &&
        register_in(instruction.word, instruction.row().writes[0]) == instruction.sources[0].low;
    legal = !in_delay_slot() && effect.target.value_or(0) % 4 == 0 &&
            (!links || (effect.target && !links_to_operand));
  }
  return legal ? std::optional(effect) : std::nullopt;
}

void Walker::commit(const Decoded& instruction, const Effect& effect) {
  past_.push_front(
      {instruction, state_.registers, static_cast<uint32_t>(effect.result.value_or(0))});
  if (past_.size() > 3) past_.pop_back();
  state_.commit(instruction, effect);
  if (instruction.dest != reg::none) written_[instruction.dest] = true;
  if (instruction.dest_pair != reg::none)
    written_[reg::hi] = written_[reg::lo] = instruction.op != op("mul");
}

}  // namespace mipsoc
