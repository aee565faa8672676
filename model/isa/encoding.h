// Machine words to table rows and back.
#pragma once

#include <string>

#include "model/isa/instruction_table.h"

namespace mipsoc {

// Operand values in the order of a row's syntax. An offset or index is followed by its base
// register, and a label is an absolute address.
using OperandValues = std::array<uint32_t, 4>;

uint32_t encode(const Instruction& row, const OperandValues& operands, uint32_t pc);

// The row of `word`, or null if it is no instruction.
const Instruction* identify(uint32_t word);

// The constant in `word`, extended to 32 bits. For a branch or jump it is the target's address,
// and for ext and ins it has both of their fields.
uint32_t immediate(const Instruction& row, uint32_t word, uint32_t pc);

// Whether an operand that must be an even/odd pair starts at an odd register.
bool has_odd_pair(const Instruction& row, uint32_t word);

std::string disassemble(uint32_t word, uint32_t pc);

}  // namespace mipsoc
