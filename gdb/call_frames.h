// Where an assembly program's functions are, and where each keeps its return address. GDB needs
// that for `next`, `finish` and `backtrace`, and its own guess knows only a compiler's habits.
#pragma once

#include <set>

#include "waves/listing.h"

namespace mipsoc::gdb {

struct CallFrame {
  enum Return : uint8_t {
    in_register,
    on_stack,
    lost,  // overwritten, or $sp is beyond following
    none   // nothing has called this function
  };

  uint32_t size = 0;  // by which $sp is below its value at the call
  Return return_address = lost;
  int32_t where = 0;  // the register, or the offset from $sp at the call

  bool operator==(const CallFrame&) const = default;
};

// Both are by number in the listing.
struct CallFrames {
  CallFrames(const Listing& listing, bool delay_slots);

  std::set<uint32_t> entries;
  std::vector<std::array<CallFrame, 2>> around;  // before each instruction, and after it
};

}  // namespace mipsoc::gdb
