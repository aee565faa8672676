#include "peripherals/uart.h"

#include <utility>

namespace mipsoc {
namespace {

constexpr uint32_t control = 0, data = 4;
constexpr uint8_t ready_bit = 1, enable_bit = 2;

void show_ready(uint8_t& control_byte, bool ready) {
  control_byte = static_cast<uint8_t>((control_byte & ~ready_bit) | (ready ? ready_bit : 0));
}

}  // namespace

Keyboard::Keyboard(const sc_core::sc_module_name& name) : Device(name, 8, data) {
  SC_METHOD(present_key);
  sensitive << next_key_;
  dont_initialize();
}

void Keyboard::press(char key) {
  queue_.push_back(key);
  present_key();
}

void Keyboard::present_key() {
  if (ready_ || queue_.empty() || sc_core::sc_time_stamp() < quiet_until_) return;
  set_word(data, static_cast<uint8_t>(queue_.front()));
  queue_.pop_front();
  ready_ = true;
  update_control();
}

void Keyboard::on_load(const Access& access) {
  note_use(access);
  if (access.touches(data)) take_key(access);
}

void Keyboard::on_store(const Access& access) {
  note_use(access);
  if (!access.touches(control)) return;
  const bool was_enabled = std::exchange(enabled_, (bytes[control] & enable_bit) != 0);
  // Storing 0 drops the key. Storing 2, to enable the interrupt, must not.
  if ((bytes[control] & (ready_bit | enable_bit)) == 0) take_key(access);
  show_ready(bytes[control], ready_);
  if (enabled_ != was_enabled) update_control();
}

void Keyboard::note_use(const Access& access) {
  if (!std::exchange(in_use_, true)) first_use.notify(access.delay);
}

// The next key waits a moment, for programs that read a key twice or clear it after reading.
void Keyboard::take_key(const Access& access) {
  if (!std::exchange(ready_, false)) return;
  const sc_core::sc_time pause = access.delay + sc_core::sc_time(1, sc_core::SC_MS);
  quiet_until_ = sc_core::sc_time_stamp() + pause;
  next_key_.notify(pause);
  update_control();
}

void Keyboard::update_control() {
  show_ready(bytes[control], ready_);
  interrupt.write(ready_ && enabled_);
}

Transmitter::Transmitter(const sc_core::sc_module_name& name, InstructionClock& clock,
                         std::function<void(uint32_t)> send)
    : Device(name, 8), clock_(clock), send_(std::move(send)) {
  show_ready(bytes[control], ready_);
  SC_METHOD(become_ready);
  sensitive << sent_;
  dont_initialize();
}

void Transmitter::on_store(const Access& access) {
  if (access.touches(data) && std::exchange(ready_, false)) {
    send_(word(data));
    // The fifth instruction after the store is in MEM when the store and three more have retired.
    clock_.notify_after(4, sent_);
  }
  show_ready(bytes[control], ready_);
  if (!ready_ || (bytes[control] & enable_bit) == 0) interrupt.write(false);
}

void Transmitter::become_ready() {
  show_ready(bytes[control], ready_ = true);
  interrupt.write((bytes[control] & enable_bit) != 0);
}

}  // namespace mipsoc
