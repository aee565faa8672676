// With interlocks off, an instruction leaves ID before its operand is ready and takes the older
// value.
#pragma once

#include "model/latches.h"

namespace mipsoc {

class StaleOperands {
 public:
  // Call before WB writes, because a plain register file shows ID the value from before.
  void remember_overwritten(const Slot& wb, const RegisterFile& registers);

  // Latches the older value of each operand of `reader` that is not ready. `ex` and `mem` are
  // those stages' outputs in this cycle.
  void latch(Slot& reader, ExMem ex, MemWb mem, const Slot& wb, RegisterFile& registers) const;

 private:
  RegisterFile overwritten_;
};

}  // namespace mipsoc
