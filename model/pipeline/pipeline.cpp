#include "model/pipeline/pipeline.h"

#include "model/pipeline/fpu.h"

namespace mipsoc {

void evaluate(CoreState& state, Connections& connections, Wires& wires) {
  const MachineConfig& config = connections.config;
  const Latches& now = state.latches;
  const InFlight& fetched = wires.fetched.instruction;
  Latches& next = wires.next;

  // IF. A miss here or in MEM freezes everything.
  fetch(now.pc, connections.text, state.predictor, config, wires.fetched);
  access_caches(now, fetched, state, connections, wires.caches);
  if (wires.frozen()) return;

  // WB. The stages go on from the oldest to the youngest, as results are forwarded that way.
  if (writes_before_reading(config)) write_back(now.mem_wb, now.units, state.registers);
  check_for_trap(now, fetched, state, connections, wires.trap);
  if (wires.trap.waits) return;
  if (wires.trap.taken) {
    restart(now, fetched, wires.trap, wires.decisions, next);
    return wait_for_units(state.is_ending(), next);
  }

  // MEM
  access_memory(now.ex_mem, connections.ram, connections.platform, wires.memory, next.mem_wb);

  // EX
  forward_to_ex(now, next.mem_wb, config, wires.to_ex);
  wires.operands = multiplex(wires.to_ex, now.id_ex.read);
  execute(now.id_ex, wires.operands, state.cp0, config, next.ex_mem);

  // ID
  forward_to_id(now, next.mem_wb, next.ex_mem, config, wires.to_id);
  decode(now.if_id, state.registers, wires.to_id, state.pending_interrupts(), config, next.id_ex);

  // Stalls and flushes have the last word.
  detect_hazards(now, fetched, config, wires.hazards);
  control(now, fetched, wires.hazards.stall, wires.operands, config, wires.decisions, next);
  wait_for_units(state.is_ending(), next);
}

void clock_edge(CoreState& state, const MachineConfig& config, const Wires& wires) {
  const MemWb& mem_wb = state.latches.mem_wb;
  leave_wb(mem_wb, tally_of(mem_wb.instruction, wires.trap), config, state);
  for_each_resolved(wires, [&](const InFlight& branch) {
    state.predictor.train(state.predictor.entry_of(branch), branch.reading, branch.taken);
  });

  // FCSR hears of an operation as it leaves EX, unless an exception ahead of it will flush it.
  const ExMem& executed = wires.next.ex_mem;
  if (uses_fpu(executed.instruction.type) && executed.instruction.acts() &&
      wires.next.mem_wb.instruction.exception == Exception::none) {
    update_fcsr(state.cp0, executed.instruction.dest, executed.alu_result, executed.fpu_flags);
  }

  state.latches = wires.next;
}

void leave_wb(const MemWb& mem_wb, const Tally& tally, const MachineConfig& config,
              CoreState& state) {
  if (!writes_before_reading(config)) write_back(mem_wb, state.latches.units, state.registers);
  if (mem_wb.instruction.transfers()) {
    state.call_level.follow(CallLevel::Step::of(mem_wb.instruction, mem_wb.result));
  }
  tally.add_to(state.counters, 1);
  ++state.counters.cycles;
  state.freeze = {};
}

Tally tally_of(const InFlight& in_wb, const Trap& trap) {
  if (trap.exception != Exception::none) return {.pc = in_wb.pc, .stall = Stall::trap};
  if (!in_wb.valid) return {.pc = in_wb.pc, .stall = in_wb.bubble, .hazard = in_wb.hazard};
  if (!in_wb.steers()) return {.pc = in_wb.pc, .retired = true};
  const bool branch = in_wb.type == Type::branch;
  return {.pc = in_wb.pc,
          .callee = in_wb.op == op("jalr") ? in_wb.target : 0,
          .retired = true,
          .branch = branch,
          .taken = branch && in_wb.taken,
          .mispredicted = in_wb.mispredicted};
}

}  // namespace mipsoc
