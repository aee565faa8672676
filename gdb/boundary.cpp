#include "gdb/boundary.h"

#include <fmt/core.h>

#include "model/pipeline/core_state.h"
#include "model/pipeline/stages.h"

namespace mipsoc::gdb {
namespace {

// Calls `visit(number, word)` for each register that is one word of the state.
void for_each_word(CoreState& state, auto visit) {
  for (Reg r = 1; r < reg::f0; ++r) visit(r, state.registers[r]);
  for (Reg r = reg::f0; r < reg::lo; ++r) visit(f0_number + r - reg::f0, state.registers[r]);
  visit(lo_number, state.registers[reg::lo]);
  visit(hi_number, state.registers[reg::hi]);
  visit(status_number, state.cp0.status);
  visit(bad_vaddr_number, state.cp0.bad_vaddr);
  visit(cause_number, state.cp0.cause);
  visit(epc_number, state.cp0.epc);
}

}  // namespace

std::string describe_registers() {
  const auto one = [](std::string_view name, int number, std::string_view more = "") {
    return fmt::format(R"(<reg name="{}" bitsize="32" regnum="{}" {}/>)", name, number, more);
  };
  std::string cpu, fpu;
  for (int n = 0; n < 32; ++n) {
    cpu += one(fmt::format("r{}", n), n);
    fpu += one(fmt::format("f{}", n), f0_number + n, R"(type="ieee_single")");
  }
  const auto feature = [](std::string_view name, const std::string& registers) {
    return fmt::format(R"(<feature name="org.gnu.gdb.mips.{}">{}</feature>)", name, registers);
  };
  constexpr std::string_view floating = R"(group="float")";
  return feature("cpu", cpu + one("lo", lo_number) + one("hi", hi_number) + one("pc", pc_number)) +
         feature("cp0", one("status", status_number) + one("badvaddr", bad_vaddr_number) +
                            one("cause", cause_number) + one("epc", epc_number)) +
         feature("fpu",
                 fpu + one("fcsr", fcsr_number, floating) + one("fir", fir_number, floating));
}

Boundary boundary_of(const Core& core) {
  auto state = std::any_cast<CoreState>(core.save());
  const InFlight& next = state.latches.in(stage_mem);
  for (const LongOperation& operation : state.latches.units) {
    if (operation.instruction.id < next.id)
      write_back({operation.instruction, operation.result}, {}, state.registers);
  }
  write_back(state.latches.mem_wb, {}, state.registers);

  Boundary boundary{
      {}, next.in_delay_slot, next.valid ? state.latches.ex_mem.fpu_flags : uint8_t{0}};
  Registers& registers = boundary.registers;
  for_each_word(state, [&](size_t number, uint32_t word) { registers[number] = word; });
  for (Reg n = 0; n < Fcsr::conditions; ++n)
    state.cp0.fcsr.set_condition(n, state.registers[reg::flag0 + n] != 0);
  registers[fcsr_number] = state.cp0.fcsr.bits;
  registers[pc_number] = next.valid ? next.pc : core.halted() ? core.halt().detail : core.next_pc();
  return boundary;
}

void restart_with(Core& core, const Registers& registers) {
  auto state = std::any_cast<CoreState>(core.save());
  for_each_word(state, [&](size_t number, uint32_t& word) { word = registers[number]; });
  state.cp0.fcsr.write(registers[fcsr_number]);
  for (Reg n = 0; n < Fcsr::conditions; ++n)
    state.registers[reg::flag0 + n] = state.cp0.fcsr.condition(n);

  // The instruction in WB has yet to be counted, but its result is among the registers.
  Latches& latches = state.latches;
  latches.mem_wb.instruction.write_cancelled = latches.mem_wb.instruction.valid;
  latches.units.clear();
  InFlight culprit;
  culprit.pc = registers[pc_number];
  for (const Stage stage : {stage_id, stage_ex, stage_mem})
    latches.in(stage).become_bubble(culprit, Stall::trap);
  latches.id_ex.cycles_done = 0;
  latches.pc.go_to(registers[pc_number], latches.pc.id + 1);
  state.freeze = {};
  state.ending = {};
  core.restore(state);
}

}  // namespace mipsoc::gdb
