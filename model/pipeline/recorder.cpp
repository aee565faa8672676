#include "model/pipeline/recorder.h"

#include <algorithm>

#include "model/pipeline/branch_unit.h"
#include "model/pipeline/long_operations.h"

namespace mipsoc {
namespace {

void put(const InFlight& instruction, Place place, bool held, Occupant& occupant) {
  occupant.id = instruction.id;
  occupant.pc = instruction.pc;
  occupant.word = instruction.word;
  occupant.place = place;
  occupant.valid = instruction.valid;
  occupant.held = held;
  occupant.stand_in = instruction.stand_in;
  occupant.bubble = instruction.bubble;
  occupant.hazard = instruction.hazard;
  occupant.flush = Stall::none;
}

void record_places(const Latches& now, const InFlight& fetched, CycleRecord& record) {
  const InFlight& in_ex = now.id_ex.instruction;
  const auto step = static_cast<uint16_t>(in_ex.valid ? now.id_ex.cycles_done + 1 : 0);
  put(fetched, {stage_if}, now.pc.kept.valid, record.stages[stage_if]);
  put(now.in(stage_id), {stage_id}, now.in(stage_id).held_in_id, record.stages[stage_id]);
  put(in_ex, {stage_ex, Unit::none, step}, step > 1, record.stages[stage_ex]);
  put(now.in(stage_mem), {stage_mem}, false, record.stages[stage_mem]);
  put(now.in(stage_wb), {stage_wb}, false, record.stages[stage_wb]);

  record.units.clear();
  for (const LongOperation& operation : now.units) {
    const auto stage = static_cast<Stage>(stage_id + std::max(operation.distance(), 1));
    const Place place{stage, unit_of(operation.instruction),
                      static_cast<uint16_t>(stage == stage_ex ? operation.age : 0)};
    put(operation.instruction, place, false, record.units.emplace_back());
  }
}

// `addresses` if this is a wire that carries one for a load or store.
uint64_t shown(const InFlight& instruction, uint64_t result, bool addresses) {
  if (addresses && instruction.accesses_memory()) return result;
  if (!instruction.writes()) return 0;
  if (instruction.dest_pair != reg::none) return result;
  return instruction.dest != reg::none ? result & 0xffffffff : 0;
}

bool has_result(const InFlight& instruction) {
  return instruction.accesses_memory() ||
         (instruction.writes() &&
          (instruction.dest != reg::none || instruction.dest_pair != reg::none));
}

std::array<uint64_t, 2> shown(const InFlight& instruction, const Values& operands) {
  if (!instruction.acts()) return {};
  return {operands[0], operands[1]};
}

Forward forward_of(const Multiplexer& multiplexer, uint64_t operand) {
  if (multiplexer.path == Bypass::regfile || multiplexer.stale) return {};
  return {multiplexer.path, multiplexer.writer, operand};
}

void record_write_back(const CoreState& state, const Wires& wires, const RegisterFile& before,
                       CycleRecord& record) {
  const Latches& now = state.latches;
  const Tally tally = tally_of(now.mem_wb.instruction, wires.trap);
  record.retired = tally.retired;
  record.branch = tally.branch;
  record.taken = tally.taken;
  record.mispredicted = tally.branch && tally.mispredicted;
  record.callee = tally.callee;
  record.exception = wires.trap.exception;

  for_each_write(now.mem_wb, now.units,
                 [&](Reg r, uint32_t value) { record.writes.push_back({r, value}); });
  if (record.retired && now.mem_wb.instruction.op == op("ctc1"))
    record.add_conditions(state.registers);
  if (!wires.trap.syscall) return;
  record.syscall = before[reg::v0];
  for (Reg r = 0; r < reg::count; ++r) {
    if (state.registers[r] != before[r]) record.writes.push_back({r, state.registers[r]});
  }
}

void record_flush(const Wires& wires, CycleRecord& record) {
  const Decisions& decisions = wires.decisions;
  record.flush = decisions.flush;
  for (size_t stage = stage_if; stage < decisions.youngest_kept; ++stage) {
    const Occupant& flushed = record.stages[stage];
    record.stages[stage].flush = decisions.flush.cause;
    for (Occupant& operation : record.units) {
      if (flushed.stand_in && operation.id == flushed.id) operation.flush = decisions.flush.cause;
    }
  }
}

void record_execute(const Latches& now, const Wires& wires, CycleRecord& record) {
  for (size_t n = 0; n < record.forward_ex.size(); ++n) {
    record.forward_ex[n] = forward_of(wires.to_ex[n], wires.operands[n]);
  }
  if (wires.decisions.stall.hazard == Hazard::busy) return;
  record.wires.operands = shown(now.id_ex.instruction, wires.operands);
  record.wires.ex_result = shown(wires.next.ex_mem.instruction, wires.next.ex_mem.alu_result, true);
  record.wires.has_operands = now.id_ex.instruction.acts();
  record.wires.has_ex_result = has_result(wires.next.ex_mem.instruction);
}

void record_decode(const CoreState& state, const Wires& wires, CycleRecord& record) {
  const InFlight& instruction = state.latches.if_id.instruction;
  const Values read = read_operands(instruction, state.registers);
  record.wires.read = shown(instruction, read);
  const InFlight& issued = wires.next.id_ex.instruction;
  if (issued.valid && issued.id == instruction.id) record.ignored = wires.hazards.ignored;
  if (!wires.decisions.resolved[stage_id]) return;
  for (size_t n = 0; n < record.forward_id.size(); ++n) {
    record.forward_id[n] = forward_of(wires.to_id[n], wires.to_id[n].output(read[n]));
  }
}

void record_resolution(const Wires& wires, const MachineConfig& config, CycleRecord& record) {
  const Stage stage = resolving_stage({.type = Type::branch}, config);
  const InFlight& branch = wires.next.in(stage_after(stage));
  if (!wires.decisions.resolved[stage] || branch.type == Type::jump) return;
  record.resolution = {branch.id, branch.taken, branch.mispredicted};
}

void clear_events(CycleRecord& record) {
  record.stall = {};
  record.ignored = {};
  record.wires = {};
  record.flush = {};
  record.resolution = {};
  record.forward_id = {};
  record.forward_ex = {};
  record.memory = {};
  record.retired = record.branch = record.taken = record.mispredicted = false;
  record.callee = 0;
  record.exception = Exception::none;
  record.syscall.reset();
  record.writes.clear();
}

}  // namespace

void record_cycle(const CoreState& state, const Wires& wires, const RegisterFile& before,
                  const MachineConfig& config, CycleRecord& record) {
  const Latches& now = state.latches;
  clear_events(record);
  record.cycle = state.counters.cycles + 1;
  record_places(now, wires.fetched.instruction, record);
  record.icache = wires.caches.icache;
  record.dcache = wires.caches.dcache;
  record.wires.id_ex = shown(now.id_ex.instruction, now.id_ex.read);
  record.wires.ex_mem = shown(now.ex_mem.instruction, now.ex_mem.alu_result, true);
  record.wires.mem_wb = shown(now.mem_wb.instruction, now.mem_wb.result, false);
  record.wires.has_ex_mem = has_result(now.ex_mem.instruction);

  if (wires.frozen()) {
    const Stall cause = wires.caches.frozen;
    const InstructionId waiter = record.stages[cause == Stall::icache ? stage_if : stage_mem].id;
    const auto cycles = static_cast<uint32_t>(std::min<uint64_t>(state.freeze.cycles, UINT32_MAX));
    record.stall = {cause, Hazard::none, reg::zero, cycles, waiter, waiter};
    return;
  }

  record_write_back(state, wires, before, record);
  record_flush(wires, record);
  if (wires.trap.taken) return;

  record.stall = wires.decisions.stall;
  record.memory = wires.memory.access;
  if (now.ex_mem.instruction.valid) {
    record.wires.mem_result = shown(wires.next.mem_wb.instruction, wires.next.mem_wb.result, false);
  }
  record_resolution(wires, config, record);
  if (wires.decisions.youngest_kept <= stage_ex) record_execute(now, wires, record);
  if (wires.decisions.youngest_kept <= stage_id) record_decode(state, wires, record);
}

}  // namespace mipsoc
