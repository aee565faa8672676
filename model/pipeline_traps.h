// Exceptions, interrupts, syscalls and the end of the program. All of them take effect in WB.
#pragma once

#include "model/isa/encoding.h"
#include "model/pipeline.h"

namespace mipsoc {

// The instruction does nothing more, and carries its exception on to WB.
template <class Probe>
void Pipeline<Probe>::raise(const Slot*& slot, Exception code, uint32_t detail) {
  constexpr uint32_t stale_operands = 7 * control::stale_a;
  constexpr uint32_t kept = control::amended | control::in_taken_slot | stale_operands;
  Slot& faulted = amend(slot);
  cancel_write(faulted);
  faulted.signals = (faulted.signals & kept) | control::exception;
  faulted.op = op("nop");
  faulted.exception = code;
  faulted.immediate = detail;
}

// The hazard unit still sees the register as written, so timing never depends on a value.
template <class Probe>
void Pipeline<Probe>::cancel_write(Slot& slot) {
  slot.dest = slot.dest_pair = reg::none;
  slot.signals &= ~control::call;
}

template <class Probe>
void Pipeline<Probe>::attach_interrupt() {
  if (!s_.cp0.interrupts_enabled() || if_id.slot->has(control::bubble | control::in_delay_slot)) {
    return;
  }
  raise(if_id.slot, Exception::interrupt, s_.interrupt_lines);
}

// The whole of a cycle in which WB holds an exception, syscall, mtc0 or eret.
template <class Probe>
void Pipeline<Probe>::trap() {
  const Slot& slot = *mem_wb.slot;
  if (slot.exception != Exception::interrupt) note_stale_reads(slot);
  const Slot* resume = slot.next;
  Exception exception = slot.exception;

  if (slot.op == op("syscall")) {
    yield();
    probe_.before_syscall();
    const SyscallOutcome outcome = s_.platform.syscall(s_.registers);
    probe_.after_syscall();
    if (outcome == SyscallOutcome::exception) exception = Exception::syscall;
    if (outcome == SyscallOutcome::halt) s_.halt = {Halt::Reason::syscall, exception, slot.pc, 0};
  } else if (slot.op == op("mtc0")) {
    s_.cp0.write(slot.immediate, static_cast<uint32_t>(mem_wb.result));
  } else if (slot.op == op("eret")) {
    resume = s_.text.at(s_.cp0.eret());
  }

  if (exception == Exception::none) {
    ++s_.tally(Tally::instruction);
    probe_.retire(slot);
  } else {
    ++s_.tally(Tally::trap);
    probe_.exception(exception);
    flush<stage_wb>(trap_bubble);
    s_.ex_cycles = 0;
    s_.cp0.enter(exception, slot.pc, slot.immediate, slot.has(control::in_taken_slot));
    resume = s_.text.at(s_.exception_handler);
    if (!resume->is_instruction()) {
      s_.halt = {Halt::Reason::exception, exception, slot.pc, slot.immediate};
    }
  }

  if (!resume->is_instruction() && s_.halt.reason == Halt::Reason::running) {
    s_.halt = {Halt::Reason::no_instruction, exception, slot.pc, resume->pc};
  }
  if (s_.halt.reason != Halt::Reason::running) yield();
  clock_edge({trap_bubble, 0}, {trap_bubble, 0});
  pc = resume;
}

// IF has no instruction. If nothing but WB has one either, this is the program's last cycle.
template <class Probe>
void Pipeline<Probe>::halt_if_drained() {
  const Slot& last = *mem_wb.slot;
  if (if_id.slot->is_instruction() || id_ex.slot->is_instruction() ||
      ex_mem.slot->is_instruction() || last.has(control::exception | control::drain)) {
    return;
  }
  // With delay slots, the last instruction is the one behind the jump, or the jump has none.
  const Slot* jump = last.has(control::in_taken_slot) ? s_.text.find(last.pc - 4) : &last;
  const bool main_returned = pc->pc == 0 && jump->op == op("jr") && s_.call_level.outermost() &&
                             register_in(jump->word, Field::rs) == reg::ra;
  s_.halt = {main_returned ? Halt::Reason::main_returned : Halt::Reason::no_instruction,
             Exception::none, jump->pc, pc->pc};
  yield();
}

template <class Probe>
void Pipeline<Probe>::note_stale_reads(const Slot& slot) {
  s_.stale_operands.remember_overwritten(slot, s_.registers);
  for (size_t n = 0; n < slot.source.size(); ++n) {
    if (slot.has(control::stale_a << n)) {
      s_.platform.stale_read(slot.pc, register_in(slot.word, identify(slot.word)->reads[n]));
    }
  }
}

// Makes this cycle the last of the run, so that the platform can react before the next.
template <class Probe>
void Pipeline<Probe>::yield() {
  s_.cycles = last_cycle_ - cycles_left_;
  last_cycle_ = s_.cycles + 1;
  cycles_left_ = 1;
}

}  // namespace mipsoc
