#include "cosim/outside/stepper.h"

#include <algorithm>
#include <bit>

#include "model/pipeline/alu.h"
#include "model/pipeline/load_store_unit.h"

namespace mipsoc {

OperandWords operands_of(const Decoded& instruction, const RegisterFile& registers) {
  OperandWords operands{};
  std::ranges::transform(instruction.sources, operands.begin(), [&](Source source) {
    return registers[source.low] | uint64_t{registers[source.high]} << 32;
  });
  return operands;
}

// A student's memory ignores the address bits that it has no use for.
uint32_t Stepper::word_at(uint32_t address) const {
  auto word = memory.find(address & ~3U);
  if (word == memory.end())
    word = memory.find((data.base + (address - data.base) % std::bit_ceil(data.size)) & ~3U);
  return word == memory.end() ? 0 : word->second;
}

Effect Stepper::effect(const Decoded& instruction, const OperandWords& operands) const {
  const Operands in{operands, instruction.immediate, instruction.pc + (delay_slot ? 8 : 4)};
  const AluOutput output = alu(instruction.op, in, {});
  Effect effect;
  effect.overflows = output.exception == Exception::overflow;
  effect.traps = (output.exception != Exception::none && !effect.overflows) ||
                 instruction.reserved || instruction.row().likely ||
                 instruction.type == Type::system || instruction.op == op("mfc0");
  uint64_t result = output.result;
  if (instruction.type == Type::load || instruction.type == Type::store) {
    effect.address = static_cast<uint32_t>(result);
    const uint32_t address = effect.address & ~(instruction.row().alignment - 1U);
    std::array<uint32_t, 2> words = {word_at(address), word_at(address + 4)};
    uint8_t* const at = reinterpret_cast<uint8_t*>(words.data()) + address % 4;
    if (instruction.type == Type::load) {
      result = load(instruction.op, at, address, operands[1]);
    } else {
      result = store(instruction.op, at, address, operands[1]);
      effect.stored = words[0];
    }
  }
  if (!output.write_cancelled) effect.result = result;
  if (instruction.transfers() && branch_taken(instruction.op, in))
    effect.target = instruction.type == Type::jump_register ? in.a() : instruction.immediate;
  return effect;
}

void Stepper::commit(const Decoded& instruction, const Effect& effect) {
  if (effect.result && instruction.dest != reg::none)
    registers[instruction.dest] = static_cast<uint32_t>(*effect.result);
  if (effect.result && instruction.dest_pair != reg::none)
    registers.set_pair(instruction.dest_pair, *effect.result);
  if (effect.stored) memory[effect.address & ~3U] = *effect.stored;
  pc = delay_slot ? next_pc : effect.target.value_or(next_pc);
  next_pc = delay_slot ? effect.target.value_or(pc + 4) : pc + 4;
}

}  // namespace mipsoc
