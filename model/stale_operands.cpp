#include "model/stale_operands.h"

#include "model/forwarding_unit.h"
#include "model/hazard_unit.h"

namespace mipsoc {

void StaleOperands::remember_overwritten(const Slot& wb, const RegisterFile& registers) {
  overwritten_[wb.dest] = registers[wb.dest];
  overwritten_.set_pair(wb.dest_pair, registers.pair(wb.dest_pair));
}

void StaleOperands::latch(Slot& reader, ExMem ex, MemWb mem, const Slot& wb,
                          RegisterFile& registers) const {
  bool stale = false;
  const auto newest_ready = [&](Reg r) {
    if (produces(*ex.slot, r)) {
      if (!too_close(reader, *ex.slot, 1)) return part_for(*ex.slot, ex.result, r);
      stale = true;
    }
    if (produces(*mem.slot, r)) {
      if (!too_close(reader, *mem.slot, 2)) return part_for(*mem.slot, mem.result, r);
      stale = true;
    }
    if (!produces(wb, r) || !too_close(reader, wb, 3)) return registers[r];
    stale = true;
    return overwritten_[r];
  };

  for (size_t n = 0; n < reader.source.size(); ++n) {
    const Reg r = reader.source[n];
    if (r == reg::zero || !reader.can_wait_for(n)) continue;
    stale = false;
    const auto cell = static_cast<Reg>(reg::latched + 2 * n);
    registers[cell] = newest_ready(r);
    if (is_pair(reader.row().reads[n])) registers[cell + 1] = newest_ready(r + 1);
    if (!stale) continue;
    reader.source[n] = cell;
    reader.signals |= control::stale_a << n;
  }
}

}  // namespace mipsoc
