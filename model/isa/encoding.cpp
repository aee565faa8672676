#include "model/isa/encoding.h"

#include <fmt/core.h>

#include <algorithm>

namespace mipsoc {
namespace {

// For each row, the bits that no operand occupies.
constexpr auto opcode_masks = [] {
  std::array<uint32_t, instruction_table.size()> masks{};
  for (size_t row = 0; row < masks.size(); ++row) {
    masks[row] = ~instruction_table[row].ignored;
    for (const Field field : instruction_table[row].syntax) {
      masks[row] &= ~bits_of(field).mask();
      if (has_base(field)) masks[row] &= ~bits_of(Field::rs).mask();
    }
  }
  return masks;
}();

// Where to start looking: for each opcode, and then for each function of opcode 0, its first row.
constexpr uint32_t search_key(uint32_t word) {
  return word >> 26 != 0 ? word >> 26 : 64 + word % 64;
}
constexpr auto first_rows = [] {
  std::array<uint8_t, 128> rows{};
  for (size_t row = instruction_table.size(); row-- > 0;) {
    rows[search_key(instruction_table[row].opcode)] = static_cast<uint8_t>(row);
  }
  return rows;
}();

std::string operand_text(Field field, uint32_t word, uint32_t constant) {
  switch (field) {
    case Field::hint:
    case Field::index_hint:
    case Field::cc:
    case Field::set_cc: return std::to_string(bits_of(field).extract(word));
    case Field::cp0: return fmt::format("${}", constant);
    case Field::fcsr: return "$31";
    case Field::user_local: return "$29";
    case Field::fs_high: return register_name(register_in(word, Field::fs));
    case Field::shamt: return std::to_string(constant % 32);
    case Field::ext_size: return std::to_string(constant / 32 + 1);
    case Field::ins_size:
      return std::to_string(static_cast<int32_t>(constant / 32 + 1 - constant % 32));
    case Field::index:
      return fmt::format("{}({})", register_name(register_in(word, Field::rt)),
                         register_name(register_in(word, Field::rs)));
    case Field::code:
    case Field::simm: return std::to_string(static_cast<int32_t>(constant));
    case Field::uimm: return fmt::format("{:#x}", constant);
    case Field::offset:
      return fmt::format("{}({})", static_cast<int32_t>(constant),
                         register_name(register_in(word, Field::rs)));
    case Field::near:
    case Field::far: return fmt::format("{:#010x}", constant);
    default: return register_name(register_in(word, field));
  }
}

}  // namespace

uint32_t encode(const Instruction& row, const OperandValues& operands, uint32_t pc) {
  uint32_t word = row.opcode;
  for (size_t i = 0; i < row.syntax.size(); ++i) {
    const Field field = row.syntax[i];
    uint32_t value = operands[i];
    if (field == Field::near) value = (value - pc - 4) / 4;
    if (field == Field::far) value /= 4;
    if (field == Field::ext_size) value -= 1;
    if (field == Field::ins_size) value += operands.at(i - 1) - 1;
    if (has_base(field)) word |= bits_of(Field::rs).place(operands.at(i + 1));
    word |= bits_of(field).place(value);
  }
  return word;
}

const Instruction* identify(uint32_t word) {
  for (size_t row = first_rows[search_key(word)]; row < instruction_table.size(); ++row) {
    if ((word & opcode_masks[row]) == instruction_table[row].opcode) return &instruction_table[row];
  }
  return nullptr;
}

uint32_t immediate(const Instruction& row, uint32_t word, uint32_t pc) {
  if (row.syntax[3] == Field::ext_size || row.syntax[3] == Field::ins_size)
    return word >> 6 & 0x3ff;
  for (const Field field : row.syntax) {
    const uint32_t bits = bits_of(field).extract(word);
    const auto sign_extended = static_cast<uint32_t>(static_cast<int16_t>(bits));
    switch (field) {
      case Field::cp0:
      case Field::shamt:
      case Field::code:
      case Field::uimm: return bits;
      case Field::simm:
      case Field::offset: return sign_extended;
      case Field::near: return pc + 4 + sign_extended * 4;
      case Field::far: return ((pc + 4) & 0xf0000000) | bits * 4;
      default: break;
    }
  }
  return 0;
}

bool has_odd_pair(const Instruction& row, uint32_t word) {
  return std::any_of(row.syntax.begin(), row.syntax.end(), [word](Field field) {
    return is_pair(field) && register_in(word, field) % 2 != 0;
  });
}

std::string disassemble(uint32_t word, uint32_t pc) {
  const Instruction* row = identify(word);
  if (row == nullptr) return fmt::format(".word {:#010x}", word);
  std::string text(row->name);
  const char* separator = " ";
  for (const Field field : row->syntax) {
    if (field == Field::none) break;
    text += separator + operand_text(field, word, immediate(*row, word, pc));
    separator = ", ";
  }
  return text;
}

}  // namespace mipsoc
