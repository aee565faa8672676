// A core with no overflow trap runs add, addi and sub as addu, addiu and subu.
#pragma once

#include "model/isa/encoding.h"
#include "model/isa/text_block.h"

namespace mipsoc {

inline uint32_t without_overflow(uint32_t word) {
  constexpr std::array<std::array<Op, 2>, 3> twins = {
      {{op("add"), op("addu")}, {op("addi"), op("addiu")}, {op("sub"), op("subu")}}};
  const Instruction* row = identify(word);
  for (const auto& [traps, wraps] : twins) {
    if (row == &instruction_table[traps])
      return word - row->opcode + instruction_table[wraps].opcode;
  }
  return word;
}

inline std::vector<TextBlock> without_overflow(std::vector<TextBlock> text) {
  for (TextBlock& block : text) {
    for (uint32_t& word : block.words) word = without_overflow(word);
  }
  return text;
}

}  // namespace mipsoc
