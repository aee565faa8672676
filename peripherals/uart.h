// MARS's keyboard and display: a receiver and a transmitter, each a control word and a data word.
// In a control word, bit 0 is "ready" and bit 1 enables the interrupt.
#pragma once

#include <deque>

#include "peripherals/peripheral.h"

namespace mipsoc {

// Keys queue outside it and are presented one at a time, so fast typing is not lost.
class Keyboard final : public Peripheral {
 public:
  void press(char key);
  bool key_waiting() const { return ready_ || !queue_.empty(); }
  bool ready() const { return ready_; }
  uint8_t key() const { return bytes[4]; }  // the data word's
  bool in_use() const { return in_use_; }

  void on_time(Board& /*board*/) override { present_key(); }
  uint32_t quiet_bytes() const override { return in_use_ ? 4 : 0; }

 private:
  void on_load(Access access, Board& board) override;
  void on_store(Access access, Board& board) override;
  void note_use(Board& board);
  void take_key(const Board& board);
  void present_key();
  void update_control();

  std::deque<char> queue_;
  bool ready_ = false;
  bool enabled_ = false;
  bool in_use_ = false;
};

class Transmitter final : public Peripheral {
 public:
  Transmitter();

  bool in_use() const { return in_use_; }

  void on_alarm(Board& board) override;

 private:
  void on_store(Access access, Board& board) override;

  bool ready_ = true;
  bool in_use_ = false;
};

}  // namespace mipsoc
