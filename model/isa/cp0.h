// The control registers: the four of coprocessor 0 that exceptions use, and the FPU's.
#pragma once

#include <cstdint>

#include "model/isa/fcsr.h"
#include "model/isa/isa.h"

namespace mipsoc {

// The values are Cause's ExcCode field.
enum class Exception : uint8_t {
  interrupt = 0,
  load_address = 4,
  store_address = 5,
  syscall = 8,
  breakpoint = 9,
  reserved_instruction = 10,
  overflow = 12,
  trap = 13,
  none = 31
};

struct Cp0 {
  static constexpr uint32_t interrupt_enable = 1;  // in Status
  static constexpr uint32_t exception_level = 2;
  static constexpr uint32_t branch_delay = 1U << 31;  // in Cause

  uint32_t bad_vaddr = 0;
  uint32_t status = 0x0000ff11;
  uint32_t cause = 0;
  uint32_t epc = 0;
  Fcsr fcsr = {};
  Isa isa = Isa::mars;  // as the Config register would say

  uint32_t read(uint32_t number) const {
    switch (number) {
      case 8: return bad_vaddr;
      case 12: return status;
      case 13: return cause;
      case 14: return epc;
      default: return 0;
    }
  }

  void write(uint32_t number, uint32_t value) {
    if (number == 8) bad_vaddr = value;
    if (number == 12) status = value;
    if (number == 13) cause = value;
    if (number == 14) epc = value;
  }

  Exception exception() const { return static_cast<Exception>(cause >> 2 & 0x1f); }

  bool interrupts_enabled() const {
    return (status & (interrupt_enable | exception_level)) == interrupt_enable;
  }

  // `detail` is the bad address, or an interrupt's Cause bits. The slot of a taken branch restarts
  // at the branch, or the transfer would be lost.
  void enter(Exception code, uint32_t pc, uint32_t detail, bool in_taken_slot) {
    constexpr uint32_t cleared = branch_delay | 0x37c;  // ExcCode, keyboard and display
    cause = (cause & ~cleared) | static_cast<uint32_t>(code) << 2;
    if (in_taken_slot) cause |= branch_delay;
    if (code == Exception::interrupt) cause |= detail;
    if (code == Exception::load_address || code == Exception::store_address) bad_vaddr = detail;
    epc = in_taken_slot ? pc - 4 : pc;
    status |= exception_level;
  }

  uint32_t eret() {
    status &= ~exception_level;
    return epc;
  }

  bool operator==(const Cp0&) const = default;
};

}  // namespace mipsoc
