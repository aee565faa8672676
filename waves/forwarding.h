// A result that reaches its reader before the register file has it.
#pragma once

#include "waves/tracker.h"

namespace mipsoc {

// "EX/MEM"
constexpr std::string_view path_name(Bypass path) {
  constexpr std::array<std::string_view, 5> names = {"registers", "MEM/WB", "EX/MEM", "the ALU",
                                                     "data memory"};
  return names.at(static_cast<size_t>(path));
}

struct ForwardedValue {
  uint64_t cycle = 0;
  Forward forward;
  Stage to = stage_ex;
  size_t operand = 0;
  Occupant writer;
  Occupant reader;

  // A long result passes through neither the ALU nor EX/MEM.
  std::string_view source() const {
    constexpr std::array units = {"", "the adder", "the multiplier", "the divider"};
    if (writer.place.unit == Unit::none || forward.path == Bypass::mem_wb)
      return path_name(forward.path);
    return units[static_cast<size_t>(writer.place.unit)];
  }
};

// Calls `visit(forward, to, operand)` for each value that is forwarded in this cycle, and used.
template <class Visitor>
void for_each_forward(const Tracker& now, const Visitor& visit) {
  const CycleRecord& record = now.record();
  for (size_t n = 0; n < record.forward_ex.size(); ++n) {
    // A branch that ID has resolved makes no use of what reaches it in EX.
    if (record.forward_ex[n].path != Bypass::regfile &&
        !(now.machine().branch_stage == BranchStage::id &&
          now.decoded(record.stages[stage_ex]).transfers())) {
      visit(record.forward_ex[n], stage_ex, n);
    }
    if (n < record.forward_id.size() && record.forward_id[n].path != Bypass::regfile) {
      visit(record.forward_id[n], stage_id, n);
    }
  }
}

}  // namespace mipsoc
