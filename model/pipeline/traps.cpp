#include "model/pipeline/traps.h"

namespace mipsoc {
namespace {

void take_trap(const MemWb& mem_wb, CoreState& state, Connections& connections, Trap& trap) {
  const InFlight& instruction = mem_wb.instruction;
  trap.taken = true;
  trap.exception = instruction.exception;
  trap.resume = instruction.next_pc;
  auto bad_address = static_cast<uint32_t>(mem_wb.result);

  if (instruction.acts() && instruction.op == op("syscall")) {
    const SyscallOutcome outcome = connections.platform.syscall(state.registers);
    trap.waits = outcome.waits;
    if (trap.waits) return;
    trap.syscall = true;
    trap.exception = outcome.exception;
    bad_address = outcome.bad_address;
    if (outcome.halts) state.ending = {Halt::Reason::syscall, Exception::none, instruction.pc, 0};
  } else if (instruction.acts() && instruction.op == op("mtc0")) {
    state.cp0.write(instruction.immediate, static_cast<uint32_t>(mem_wb.result));
  } else if (instruction.acts() && instruction.op == op("ctc1")) {
    state.cp0.fcsr.write(static_cast<uint32_t>(mem_wb.result));
    for (Reg n = 0; n < Fcsr::conditions; ++n)
      state.registers[reg::flag0 + n] = state.cp0.fcsr.condition(n);
  } else if (instruction.acts()) {
    trap.resume = state.cp0.eret();
  }

  const bool raised = trap.exception != Exception::none;
  const bool has_address =
      trap.exception == Exception::load_address || trap.exception == Exception::store_address;
  const uint32_t detail = has_address ? bad_address : instruction.interrupt_lines;
  if (raised) {
    state.cp0.enter(trap.exception, instruction.pc, detail, instruction.in_taken_slot);
    trap.resume = connections.exception_handler;
  }
  if (!state.is_ending() && connections.text.at(trap.resume) == nullptr) {
    state.ending = {raised ? Halt::Reason::exception : Halt::Reason::no_instruction, trap.exception,
                    instruction.pc, raised ? detail : trap.resume};
  }
}

// No instruction is left but WB's, and none can come.
bool drained(const Latches& now, const InFlight& fetched) {
  return !fetched.valid && fetched.bubble == Stall::none && !now.in(stage_id).valid &&
         !now.in(stage_ex).valid && !now.in(stage_mem).valid;
}

Halt end_of_text(const Latches& now, const CoreState& state, const InstructionMemory& text) {
  // With delay slots, the last instruction is the one behind the jump, or the jump has none.
  const InFlight& last = now.mem_wb.instruction;
  const Decoded* before = last.in_taken_slot ? text.at(last.pc - 4) : nullptr;
  const Decoded& jump = before != nullptr ? *before : last;
  const bool main_returned = now.pc.address == 0 && jump.returns() && state.call_level.outermost();
  return {main_returned ? Halt::Reason::main_returned : Halt::Reason::no_instruction,
          Exception::none, jump.pc, now.pc.address};
}

void report_stale_reads(const InFlight& instruction, Platform& platform) {
  if (instruction.exception == Exception::interrupt) return;
  for (size_t n = 0; instruction.stale_operands >> n != 0; ++n) {
    if ((instruction.stale_operands >> n & 1) == 0) continue;
    platform.stale_read(instruction.pc, instruction.sources[n].low);
  }
}

}  // namespace

void check_for_trap(const Latches& now, const InFlight& fetched, CoreState& state,
                    Connections& connections, Trap& trap) {
  trap = {};
  report_stale_reads(now.mem_wb.instruction, connections.platform);
  if (traps(now.mem_wb.instruction)) return take_trap(now.mem_wb, state, connections, trap);
  if (drained(now, fetched) && !state.is_ending())
    state.ending = end_of_text(now, state, connections.text);
}

}  // namespace mipsoc
