// The handlers for the work of EX, and of the branch comparator.
#pragma once

#include "model/pipeline/alu.h"
#include "model/replay/dispatch.h"

namespace mipsoc::replay {

// An instruction has at most one of an immediate, a link and operand C, so the constant serves for
// each.
template <Op code>
Operands operands(const Cells& cells, const MicroOp& micro_op) {
  return {{operand<code, 0>(cells, micro_op.a), operand<code, 1>(cells, micro_op.b),
           operand<code, 2>(cells, static_cast<Reg>(micro_op.constant))},
          micro_op.constant,
          micro_op.constant};
}

template <Op code>
[[gnu::flatten, gnu::noinline]] void compute_with_fcsr(REPLAY_PARAMETERS) {
  const AluOutput output = alu(code, operands<code>(runner.cells, *micro_op), runner.state.cp0);
  constexpr bool compares = instruction_table[code].writes[0] == Field::set_cc;
  const Reg dest = compares ? micro_op->to.word % Cells::waiting : reg::none;
  update_fcsr(runner.state.cp0, dest, output.result, output.fpu_flags);
  write_result<code>(runner.cells, micro_op->to, output.result, logged);
  REPLAY_JUMP(next);
}

// With MARS's rules as a constant, floating point compiles to a few of the host's instructions.
template <Op code, Handler then = next>
[[gnu::flatten]] void compute(REPLAY_PARAMETERS) {
  static constexpr Cp0 as_in_mars;
  constexpr bool floats = uses_fpu(instruction_table[code].type);
  if constexpr (floats) {
    if (runner.state.cp0.isa != Isa::mars) REPLAY_JUMP(compute_with_fcsr<code>);
  }
  const AluOutput output =
      alu(code, operands<code>(runner.cells, *micro_op), floats ? as_in_mars : runner.state.cp0);
  if (output.exception != Exception::none || output.write_cancelled) [[unlikely]]
    REPLAY_JUMP(stop);
  write_result<code>(runner.cells, micro_op->to, output.result, logged);
  REPLAY_JUMP(then);
}

template <Op code>
[[gnu::flatten]] void compare_operands(REPLAY_PARAMETERS) {
  if (branch_taken(code, operands<code>(runner.cells, *micro_op))) REPLAY_JUMP(follow_taken);
  REPLAY_FOLLOW(block->next[0]);
}

inline void jump_through_register(REPLAY_PARAMETERS) {
  REPLAY_FOLLOW(block->by_address.find(runner.cells.word(micro_op->a)));
}

}  // namespace mipsoc::replay
