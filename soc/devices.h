// The peripherals, their addresses and their interrupts.
#pragma once

#include "peripherals/framebuffer.h"
#include "peripherals/lab_sim.h"
#include "peripherals/uart.h"
#include "soc/bus.h"
#include "soc/cpu.h"
#include "soc/games/stage.h"
#include "soc/syscalls/console.h"

namespace mipsoc {

class Devices : public sc_core::sc_module, public Panel, private Speaker {
 public:
  Devices(const sc_core::sc_module_name& name, const DeviceOptions& options, const MemoryMap& map,
          Cpu& cpu, Console& console, ConsoleInput& input, Seed& seed);

  void connect(Bus& bus, Services& services);

  void press(char key) override;
  bool key_waiting() const override { return keyboard_.key_waiting(); }
  bool uart_in_use() const override { return keyboard_.in_use(); }
  bool keyboard_in_use() const override { return keyboard_.in_use() || lab_sim_.in_use(); }
  std::optional<char> take_input_byte() override { return input_.steal_byte(); }
  bool input_buffered() const override { return input_.buffered(); }
  bool has_screen() const override;
  std::string screen_title() const override { return stage_.scene.title(); }
  Frame frame(double scale) override;
  uint64_t frames() const override;
  bool draws_whole_frames() const override { return stage_.scene.is_open(); }
  bool asleep() const override;
  DeviceLines lines() const override;
  std::optional<char> key_at(int x, int y) const override;

 private:
  SC_HAS_PROCESS(Devices);

  void play(int channel, const Tune& tune, bool loop) override;
  bool shows_lab_sim() const;
  void press_scripted_keys();
  void wake_ticker();
  void tick();

  const DeviceOptions& options_;
  const MemoryMap& map_;
  Cpu& cpu_;
  Console& console_;
  ConsoleInput& input_;

  Keyboard keyboard_{"keyboard"};
  Transmitter transmitter_;
  LabSim lab_sim_;
  Framebuffer framebuffer_;
  GameStage stage_;

  size_t keys_pressed_ = 0;
  sc_core::sc_event wake_;
  bool ticking_ = false;
};

}  // namespace mipsoc
