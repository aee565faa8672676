#include "model/replay/memory_handlers.h"

#include "model/replay/handlers.h"

namespace mipsoc::replay {
namespace {

constexpr auto accesses = handler_table([]<Op code>() -> Handler {
  if constexpr (is_store<code> || instruction_table[code].type == Type::load) return access<code>;
  return nullptr;
});

// It is in the last cycle of its block, and nothing else is in flight.
void call_system(REPLAY_PARAMETERS) {
  runner.yield(std::exchange(left, 0));
  const SyscallOutcome& outcome = runner.platform.ask_syscall(runner.cells.registers);
  if (outcome.halts || outcome.waits || outcome.exception != Exception::none) REPLAY_JUMP(stop);
  REPLAY_JUMP(next);
}

}  // namespace

MicroOp memory_op(const InFlight& instruction, size_t step) {
  return {accesses[instruction.op],
          static_cast<uint32_t>(step << 16) | (instruction.immediate & 0xffff) |
              instruction.sources[2].low,
          instruction.sources[0].low, instruction.sources[1].low, destinations_of(instruction)};
}

MicroOp syscall_op() { return {call_system, 0, 0, 0, {}}; }

}  // namespace mipsoc::replay
