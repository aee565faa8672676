// What all handlers share: how one goes on to the next, enters a block or stops, and how it gets
// the operands and writes the result of a given row of the instruction table.
#pragma once

#include "model/pipeline/operands.h"
#include "model/replay/runner.h"

// Every handler has these, and hands them on.
#define REPLAY_PARAMETERS \
  Runner &runner, const MicroOp *micro_op, Block *block, uint8_t logged, int64_t left
#define REPLAY_ARGUMENTS runner, micro_op, block, logged, left

// Goes on to another handler. In WebAssembly that is a jump only if the source insists, which it
// can only between functions of one type. So the two that take a link are macros as well.
#ifdef __wasm_tail_call__
#define REPLAY_JUMP(...) [[clang::musttail]] return __VA_ARGS__(REPLAY_ARGUMENTS)
#else
#define REPLAY_JUMP(...) return __VA_ARGS__(REPLAY_ARGUMENTS)
#endif

#define REPLAY_GO_OVER_TO(link) \
  do {                          \
    block->left_after = left;   \
    block = (link);             \
    REPLAY_JUMP(enter);         \
  } while (false)

#define REPLAY_FOLLOW(link)             \
  do {                                  \
    Block* const linked = (link);       \
    if (linked == nullptr) [[unlikely]] \
      REPLAY_JUMP(stop_unlinked);       \
    REPLAY_GO_OVER_TO(linked);          \
  } while (false)

namespace mipsoc::replay {

// Before `micro_op`, or before the block if that is null.
void stop(REPLAY_PARAMETERS);
void stop_unlinked(REPLAY_PARAMETERS);
void enter_slowly(REPLAY_PARAMETERS);

[[gnu::always_inline]] inline void next(REPLAY_PARAMETERS) {
  ++micro_op;
  REPLAY_JUMP(micro_op->run);
}

[[gnu::always_inline]] inline void begin(REPLAY_PARAMETERS) {
  left -= block->cycles;
  ++block->runs;
  runner.next_id += block->ids;
  micro_op = block->ops.data();
  REPLAY_JUMP(micro_op->run);
}

[[gnu::always_inline]] inline void enter(REPLAY_PARAMETERS) {
  if (block->epoch != runner.epoch || left < block->worst_cycles) [[unlikely]]
    REPLAY_JUMP(enter_slowly);
  REPLAY_JUMP(begin);
}

[[gnu::always_inline]] inline void follow_taken(REPLAY_PARAMETERS) {
  asm("");  // keeps the choice a branch, which the host can predict
  REPLAY_FOLLOW(block->next[1]);
}

constexpr bool writes_word(Op code) {
  const Field first = instruction_table[code].writes[0];
  return first != Field::none && !is_pair(first);
}

constexpr bool writes_pair(Op code) {
  return is_pair(instruction_table[code].writes[0]) || is_pair(instruction_table[code].writes[1]);
}

template <Op code, size_t n>
uint64_t operand(const Cells& cells, Reg r) {
  constexpr Field field = instruction_table[code].reads[n];
  if constexpr (field == Field::none) return 0;
  return is_pair(field) ? cells.pair(r) : cells.word(r);
}

template <Op code>
void write_result(Cells& cells, Destinations to, uint64_t result, uint8_t& logged) {
  if constexpr (writes_pair(code)) cells.write_pair(to.pair, result, logged);
  if constexpr (writes_word(code)) cells.write_word(to.word, result, logged);
}

// For each row, what `choose.operator()<code>()` returns.
template <class Choose>
constexpr auto handler_table(Choose choose) {
  return [&]<size_t... codes>(std::index_sequence<codes...>) {
    return std::array<Handler, sizeof...(codes)> {
      choose.template operator()<static_cast<Op>(codes)>()...
    };
  }(std::make_index_sequence<instruction_table.size()>());
}

}  // namespace mipsoc::replay
