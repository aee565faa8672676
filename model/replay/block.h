// What the pipeline did in a stretch of cycles, in a form that can be done again without it.
//
// A block starts from a Shape, and goes on until a cycle whose timing depends on a value: a branch
// compares, or a predictor that learns makes a guess. Its micro-operations are the pipeline's own
// actions in the order of their cycles, so caches and predictors see what they would have seen.
// The last one picks the block that follows. If that cycle has more to do which depends on the
// outcome, the rest is a tail: a block of no cycles.
#pragma once

#include <span>

#include "model/cycle_counter.h"
#include "model/replay/cells.h"
#include "model/replay/links.h"
#include "model/replay/shape.h"

namespace mipsoc::replay {

struct Block;
struct MicroOp;
struct Runner;
struct SharedJump;

// Each ends by calling the next, so its arguments stay in the host's registers.
using Handler = void (*)(Runner& runner, const MicroOp* micro_op, Block* block, uint8_t logged,
                         int64_t cycles_left);

struct MicroOp {
  Handler run = nullptr;
  uint32_t constant = 0;  // what it is depends on the handler
  Reg a = 0;              // the cells of two operands
  Reg b = 0;
  Destinations to;
};

// One cycle, but for what a miss adds.
struct Step {
  Tally tally;
  uint32_t memory_pc = 0;  // of its load or store
  uint16_t first_op = 0;
  uint8_t call_level_ops = 0;  // they come first, and then a load or store
  bool loads : 1 = false;
  bool stores : 1 = false;
  bool reads_icache : 1 = false;
  bool takes_id : 1 = false;  // an instruction enters IF
};

// An access to the instruction cache that may be to another line than the one before.
struct Fetch {
  uint32_t address = 0;
  uint32_t first_op = 0;  // of its cycle
};

struct Block {
  // While this is the runner's epoch, the block is known to fetch only lines that hit and stay as
  // they are. It is never 0.
  uint64_t epoch = 0;
  int64_t worst_cycles = 0;  // if everything missed
  std::span<const MicroOp> ops;
  std::array<Block*, 2> next{};  // if not taken, or always; and if taken
  uint64_t runs = 0;             // that are not counted yet
  int64_t left_after = 0;        // the cycles that were left when it last ran to its end
  uint32_t cycles = 0;
  uint32_t ids = 0;                    // that its instructions take
  Links by_address;                    // in place of `next`, for a jump through a register
  const SharedJump* shared = nullptr;  // in place of that

  std::span<const Fetch> fetches;
  bool listed = false;   // among those that have runs to count
  bool refused = false;  // its first cycle is one for the pipeline, so it is never learned
  const Shape* shape = nullptr;
  Block* owner = this;  // of a tail, the block whose last cycle it finishes
  std::span<const Step> steps;

  bool learned() const { return !ops.empty(); }
};

}  // namespace mipsoc::replay
