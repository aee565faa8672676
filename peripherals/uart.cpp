#include "peripherals/uart.h"

#include <utility>

namespace mipsoc {
namespace {

constexpr uint32_t control = 0, data = 4;
constexpr uint8_t ready_bit = 1, enable_bit = 2;
constexpr uint32_t interrupt = 1;

void show_ready(uint8_t& control_byte, bool ready) {
  control_byte = static_cast<uint8_t>((control_byte & ~ready_bit) | (ready ? ready_bit : 0));
}

}  // namespace

void Keyboard::press(char key) {
  queue_.push_back(key);
  present_key();
}

void Keyboard::present_key() {
  if (ready_ || queue_.empty() || wakes_at != never) return;
  set_word(data, static_cast<uint8_t>(queue_.front()));
  queue_.pop_front();
  ready_ = true;
  update_control();
}

void Keyboard::on_load(Access access, Board& board) {
  note_use(board);
  if (access.touches(data)) take_key(board);
}

void Keyboard::on_store(Access access, Board& board) {
  note_use(board);
  if (!access.touches(control)) return;
  const bool was_enabled = std::exchange(enabled_, (bytes[control] & enable_bit) != 0);
  // Storing 0 drops the key. Storing 2, to enable the interrupt, must not.
  if ((bytes[control] & (ready_bit | enable_bit)) == 0) take_key(board);
  show_ready(bytes[control], ready_);
  if (enabled_ != was_enabled) update_control();
}

void Keyboard::note_use(Board& board) {
  if (!std::exchange(in_use_, true)) board.needs_attention();
}

// The next key waits a moment, for programs that read a key twice or clear it after reading.
void Keyboard::take_key(const Board& board) {
  if (!std::exchange(ready_, false)) return;
  wakes_at = board.now() + millisecond;
  update_control();
}

void Keyboard::update_control() {
  show_ready(bytes[control], ready_);
  request(interrupt, ready_ && enabled_);
}

Transmitter::Transmitter() { show_ready(bytes[control], ready_); }

void Transmitter::on_store(Access access, Board& board) {
  if (access.touches(data) && std::exchange(ready_, false)) {
    in_use_ = true;
    board.transmit(word(data));
    // The fifth instruction after the store is in MEM when the store and three more have retired.
    alarm.ring_after(4);
  }
  show_ready(bytes[control], ready_);
  if (!ready_ || (bytes[control] & enable_bit) == 0) request(interrupt, false);
}

void Transmitter::on_alarm(Board& /*board*/) {
  show_ready(bytes[control], ready_ = true);
  request(interrupt, (bytes[control] & enable_bit) != 0);
}

}  // namespace mipsoc
