// Sets the multiplexers that choose between the register file and a result still in the pipeline.
//
// The datapath keeps each forwarded result in a cell beside the registers, so a multiplexer's
// setting is just the number of the cell to read. The textbook reads registers in ID and overrides
// them in EX; here a stage reads an operand when it uses it, which gives the same value. WB writes
// first in each cycle, so the register file stands for the MEM/WB path.
#pragma once

#include "model/hazard_unit.h"

namespace mipsoc {

inline bool produces(const Slot& writer, Reg r) {
  return r == writer.dest() || (r & ~1) == writer.dest_pair();
}

// The cell that holds `r`: part of the writer's `result` if it produces `r`, or else `older`.
inline Reg forward(const Slot& writer, Reg result, Reg r, Reg older) {
  if (!produces(writer, r)) return older;
  return r == writer.dest_pair() + 1 ? result + 1 : result;
}

// The register that is `half` (0, or 1 for a pair's upper word) of operand `n`.
inline Reg operand_register(const Slot& reader, size_t n, size_t half) {
  const Field field = reader.row().reads[n];
  if (half == 1 && !is_pair(field)) return reg::zero;
  const bool stale = (reader.stale_operands >> n & 1) != 0;
  return static_cast<Reg>((stale ? reg::latched + 2 * n : register_in(reader.word, field)) + half);
}

inline bool supplies(const Slot& writer, const Slot& reader, size_t n) {
  return reader.acts() && (produces(writer, operand_register(reader, n, 0)) ||
                           produces(writer, operand_register(reader, n, 1)));
}

// With interlocks off, ID takes the newest value of `r` that is ready, and passes over the others.
struct ReadyValue {
  Reg cell = reg::zero;
  bool stale = false;
};

inline ReadyValue newest_ready(const Slot& reader, Reg r, const Slot& ex, const Slot& mem,
                               const Slot& wb, const MachineConfig& config) {
  ReadyValue value{r, false};
  const auto too_close = [&](const Slot& writer, unsigned distance) {
    return distance <= stalls_behind(writer, reader, config);
  };
  if (produces(wb, r) && too_close(wb, 3)) {
    value = {r == wb.dest() ? reg::overwritten : static_cast<Reg>(reg::overwritten_pair + r % 2),
             true};
  }
  if (produces(mem, r)) {
    value = too_close(mem, 2) ? ReadyValue{value.cell, true}
                              : ReadyValue{forward(mem, reg::mem_wb, r, r), false};
  }
  if (produces(ex, r)) {
    value = too_close(ex, 1) ? ReadyValue{value.cell, true}
                             : ReadyValue{forward(ex, reg::ex_mem, r, r), false};
  }
  return value;
}

}  // namespace mipsoc
