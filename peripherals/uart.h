// MARS's keyboard and display: a receiver and a transmitter, each a control word and a data word.
// In a control word, bit 0 is "ready" and bit 1 enables the interrupt.
#pragma once

#include <deque>
#include <functional>

#include "peripherals/device.h"

namespace mipsoc {

// Keys queue outside it and are presented one at a time, so fast typing is not lost.
class Keyboard : public Device {
 public:
  InterruptRequest interrupt{"interrupt"};
  sc_core::sc_event first_use;

  explicit Keyboard(const sc_core::sc_module_name& name);

  void press(char key);
  bool key_waiting() const { return ready_ || !queue_.empty(); }
  bool ready() const { return ready_; }
  uint8_t key() const { return bytes[4]; }  // the data word's
  bool in_use() const { return in_use_; }

 private:
  SC_HAS_PROCESS(Keyboard);

  void on_load(const Access& access) override;
  void on_store(const Access& access) override;
  void note_use(const Access& access);
  void take_key(const Access& access);
  void present_key();
  void update_control();

  std::deque<char> queue_;
  sc_core::sc_event next_key_;
  sc_core::sc_time quiet_until_;
  bool ready_ = false;
  bool enabled_ = false;
  bool in_use_ = false;
};

class Transmitter : public Device {
 public:
  InterruptRequest interrupt{"interrupt"};

  // `send` gets the whole data word: MARS's cursor command has arguments above the low byte.
  Transmitter(const sc_core::sc_module_name& name, InstructionClock& clock,
              std::function<void(uint32_t)> send);

 private:
  SC_HAS_PROCESS(Transmitter);

  void on_store(const Access& access) override;
  void become_ready();

  InstructionClock& clock_;
  std::function<void(uint32_t)> send_;
  sc_core::sc_event sent_;
  bool ready_ = true;
};

}  // namespace mipsoc
