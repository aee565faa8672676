#include "model/replay/alu_handlers.h"

#include "model/replay/handlers.h"

namespace mipsoc::replay {
namespace {

void jump_by_shared_link(REPLAY_PARAMETERS) {
  Block* const link = block->shared->links->find(runner.cells.word(micro_op->a));
  if (link != nullptr) runner.trail.add(*block->shared, runner.next_id);
  REPLAY_FOLLOW(link);
}

constexpr auto computations = handler_table([]<Op code>() -> Handler {
  constexpr Type type = instruction_table[code].type;
  if constexpr (type != Type::load && type != Type::store) return compute<code>;
  return nullptr;
});

constexpr auto comparators = handler_table([]<Op code>() -> Handler {
  if constexpr (instruction_table[code].type == Type::branch) return compare_operands<code>;
  return jump_through_register;
});

}  // namespace

Destinations destinations_of(const InFlight& instruction) {
  const Reg above = instruction.stand_in ? Cells::waiting : 0;
  return {
      writes_word(instruction.op) ? static_cast<Reg>(instruction.dest + above) : reg::zero,
      writes_pair(instruction.op) ? static_cast<Reg>(instruction.dest_pair + above) : reg::zero};
}

std::optional<MicroOp> execute_op(const InFlight& instruction, uint32_t link) {
  const Destinations to = destinations_of(instruction);
  const bool may_trap = instruction.type == Type::alu && instruction.op != op("nop");
  if (to.word == 0 && to.pair == 0 && !may_trap) return std::nullopt;
  const auto& [a, b, c] = instruction.sources;
  uint32_t constant = instruction.transfers() ? link : instruction.immediate;
  if (instruction.row().reads[2] != Field::none) constant = c.low;
  return MicroOp{computations[instruction.op], constant, a.low, b.low, to};
}

MicroOp finish_op(Reg r, bool pair) {
  const auto from = static_cast<Reg>(r + Cells::waiting);
  if (pair) return {compute<op("mov.d")>, 0, from, 0, {0, r}};
  return {compute<op("mov.s")>, 0, from, 0, {r, 0}};
}

MicroOp compare_op(const InFlight& branch, bool shares_links) {
  return {shares_links ? jump_by_shared_link : comparators[branch.op],
          0,
          branch.sources[0].low,
          branch.sources[1].low,
          {}};
}

}  // namespace mipsoc::replay
