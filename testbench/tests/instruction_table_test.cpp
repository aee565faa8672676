// What a new row of the instruction table must keep to.
#include "model/isa/instruction_table.h"

#include <gtest/gtest.h>

#include "model/isa/encoding.h"

namespace mipsoc {
namespace {

// Every field is full. With all of them 0, sll would be nop.
uint32_t fullest_word(const Instruction& row) {
  uint32_t word = row.opcode;
  for (const Field field : row.syntax) {
    word |= bits_of(field).mask() | (has_base(field) ? bits_of(Field::rs).mask() : 0);
  }
  return word;
}

TEST(InstructionTable, NoRowHidesAnother) {
  for (const Instruction& row : instruction_table) {
    EXPECT_EQ(identify(fullest_word(row))->name, row.name);
    EXPECT_EQ(identify(row.opcode)->name, row.name == "sll" ? "nop" : row.name);
  }
}

// Replay keeps the two in one place.
TEST(InstructionTable, NoRowHasBothAThirdOperandAndAConstant) {
  for (const Instruction& row : instruction_table) {
    if (row.reads[2] == Field::none) continue;
    EXPECT_EQ(immediate(row, fullest_word(row), 0), 0U) << row.name;
  }
}

}  // namespace
}  // namespace mipsoc
