// One reason for lost cycles, and the sentence that explains it.
#pragma once

#include "waves/tracker.h"

namespace mipsoc {

struct Hazard {
  Stall cause = Stall::none;
  uint64_t id = 0;      // of the instruction that waits, misses or redirects fetch
  uint32_t number = 0;  // in the listing
  uint64_t first_cycle = 0;
  uint64_t last_cycle = 0;
  uint64_t cycles = 0;   // lost
  bool goes_on = false;  // beyond the cycles that have been seen

  Reg reg = reg::zero;  // these three describe a data hazard
  uint32_t writer = 0;
  unsigned wait = 0;  // in all, unless a flush cuts it short
  bool taken = false;
  bool writes_back = false;
  uint32_t address = 0;  // that missed
  Exception exception = Exception::none;
  std::vector<uint32_t> flushed;
};

// A result that reaches its reader before the register file has it.
struct Forward {
  uint64_t cycle = 0;
  Bypass path = Bypass::regfile;
  Stage from = stage_mem;
  Stage to = stage_ex;
  size_t operand = 0;
  Reg reg = reg::zero;
  uint32_t value = 0;
  Occupant writer;
  Occupant reader;
};

// The hazard of this cycle that the instruction in `stage` causes. It has cost nothing yet.
Hazard hazard_in(const Tracker& now, Stage stage, Stall cause);

std::vector<Forward> forwards_in(const Tracker& now);

// "line 4 waits 1 cycle for $t0, loaded by line 3"
std::string explain(const Hazard& hazard, const Listing& listing, const MachineConfig& machine);
std::string explain(const Forward& forward, const Listing& listing);

// "EX/MEM"
std::string_view path_name(Bypass path);

}  // namespace mipsoc
