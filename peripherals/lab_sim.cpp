#include "peripherals/lab_sim.h"

#include <utility>

namespace mipsoc {
namespace {

enum Register : uint8_t { right_digit, left_digit, keypad_select, timer_enable, keypad_result };

constexpr uint64_t timer_period = 30;  // instructions

}  // namespace

LabSim::LabSim(const sc_core::sc_module_name& name, InstructionClock& clock)
    : Device(name, 8), clock_(clock) {
  SC_METHOD(change_key);
  sensitive << key_changes_;
  dont_initialize();
  SC_METHOD(run_timer);
  sensitive << timer_event_;
  dont_initialize();
}

art::LabSimFace LabSim::face() const { return {bytes[left_digit], bytes[right_digit], held_key_}; }

void LabSim::on_store(const Access& access) {
  if (!std::exchange(in_use_, true)) first_use.notify(access.delay);
  scan_keypad();
  if (!access.touches(timer_enable)) return;
  if (bytes[timer_enable] == 0) {
    counting_ = false;
    timer_interrupt.write(false);
  } else if (!counting_) {
    run_timer();
  }
}

void LabSim::press(int key) {
  queue_.push_back(key);
  if (!keypad_busy_) change_key();
}

// A key goes down, or comes up. Each lasts long enough for a loop that scans and then sleeps.
void LabSim::change_key() {
  keypad_busy_ = held_key_ >= 0 || !queue_.empty();
  if (!keypad_busy_) return;
  if (std::exchange(held_key_, -1) < 0) {
    held_key_ = queue_.front();
    queue_.pop_front();
    if ((bytes[keypad_select] & 0xf0) != 0) keypad_interrupt.write(true);
  }
  scan_keypad();
  key_changes_.notify(150, sc_core::SC_MS);
}

void LabSim::scan_keypad() {
  const int row = held_key_ < 0 ? 0 : 1 << held_key_ / 4;
  const bool selected = row != 0 && (bytes[keypad_select] & 0x0f) == row;
  bytes[keypad_result] = static_cast<uint8_t>(selected ? row | 0x10 << held_key_ % 4 : 0);
}

// The count starts afresh once the handler has returned, or a long handler would starve the
// program.
void LabSim::run_timer() {
  if (bytes[timer_enable] == 0) return;
  const bool expired = std::exchange(counting_, false);
  if (expired) timer_interrupt.write(true);
  counting_ = !expired && !timer_interrupt.read() && !clock_.in_handler();
  clock_.notify_after(counting_ ? timer_period : 1, timer_event_);
}

}  // namespace mipsoc
