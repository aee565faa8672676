#include "model/replay/dispatch.h"

#include "model/replay/handlers.h"

namespace mipsoc::replay {
namespace {

void go_on(REPLAY_PARAMETERS) { REPLAY_GO_OVER_TO(block->next[0]); }

}  // namespace

[[gnu::noinline]] void stop(REPLAY_PARAMETERS) {
  runner.stop.block = block;
  runner.stop.micro_op = micro_op;
  runner.logged = logged;
  runner.cycles_left = left;
}

[[gnu::noinline]] void stop_unlinked(REPLAY_PARAMETERS) {
  stop(REPLAY_ARGUMENTS);
  runner.stop.unlinked = true;
}

[[gnu::flatten, gnu::noinline]] void enter_slowly(REPLAY_PARAMETERS) {
  left -= runner.pay_all_fetches();
  if (!block->learned() || left < block->worst_cycles)
    return stop(runner, nullptr, block, logged, left);
  runner.prepare(*block);
  REPLAY_JUMP(begin);
}

void start(Runner& runner, Block& block, int64_t cycles_left) {
  enter(runner, nullptr, &block, runner.logged, cycles_left);
}

MicroOp go_on_op() { return {go_on, 0, 0, 0, {}}; }

}  // namespace mipsoc::replay
