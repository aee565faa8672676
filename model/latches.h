// The pipeline registers. Each holds what its stage works on in the coming cycle.
#pragma once

#include "model/slot.h"

namespace mipsoc {

struct IfId {
  const Slot* slot = empty_bubble;
};

struct IdEx {
  const Slot* slot = empty_bubble;
};

struct ExMem {
  const Slot* slot = empty_bubble;
  uint64_t result = 0;  // the ALU's output, which for a load or store is the address
};

struct MemWb {
  const Slot* slot = empty_bubble;
  uint64_t result = 0;
};

struct Latches {
  const Slot* pc = empty_bubble;  // the program counter, as the slot that it points at
  IfId if_id;
  IdEx id_ex;
  ExMem ex_mem;
  MemWb mem_wb;
};

}  // namespace mipsoc
