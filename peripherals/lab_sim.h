// MARS's Digital Lab Sim: two seven-segment digits, a hexadecimal keypad and a timer.
#pragma once

#include <deque>

#include "peripherals/art/lab_sim.h"
#include "peripherals/device.h"

namespace mipsoc {

class LabSim : public Device {
 public:
  InterruptRequest timer_interrupt{"timer_interrupt"};
  InterruptRequest keypad_interrupt{"keypad_interrupt"};
  sc_core::sc_event first_use;

  LabSim(const sc_core::sc_module_name& name, InstructionClock& clock);

  // Holds a key, 0 to 15, down for a moment. Later ones wait their turn.
  void press(int key);

  bool in_use() const { return in_use_; }
  art::LabSimFace face() const;

 private:
  SC_HAS_PROCESS(LabSim);

  void on_store(const Access& access) override;
  void change_key();
  void scan_keypad();
  void run_timer();

  InstructionClock& clock_;
  std::deque<int> queue_;
  int held_key_ = -1;
  bool keypad_busy_ = false;
  sc_core::sc_event key_changes_;
  sc_core::sc_event timer_event_;
  bool counting_ = false;
  bool in_use_ = false;
};

}  // namespace mipsoc
