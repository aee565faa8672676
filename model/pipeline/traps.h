// Exceptions, interrupts, syscalls and the end of the program. All of them take effect in WB.
#pragma once

#include "model/pipeline/core_state.h"

namespace mipsoc {

// What WB does with an exception, syscall, mtc0, ctc1 or eret.
struct Trap {
  bool taken = false;
  Exception exception = Exception::none;
  uint32_t resume = 0;  // where fetch starts again
  bool syscall = false;
  bool waits = false;  // the syscall has no input yet, so the cycle does not take place

  bool operator==(const Trap&) const = default;
};

inline bool traps(const InFlight& instruction) {
  return instruction.valid && (!instruction.acts() || instruction.type == Type::system);
}

// Looks at the instruction that has reached WB. `fetched` is what IF holds.
void check_for_trap(const Latches& now, const InFlight& fetched, CoreState& state,
                    Connections& connections, Trap& trap);

}  // namespace mipsoc
