// Joins the devices to the world outside: keys come in, and pictures, text and sound go out.
#pragma once

#include "model/isa/image.h"
#include "soc/machine/state.h"
#include "soc/panel.h"

namespace mipsoc {

class DisplayFinder;
class Processor;
class Ram;

class FrontPanel final : public Panel, public Board, public Speaker {
 public:
  struct ScriptedKey {
    Time time;
    char key;
    bool live = false;  // a person pressed it, and it is here to be replayed
  };

  FrontPanel(const DeviceOptions& options, const Image& image, MachineState& state, const Ram& ram,
             SyscallMemory& memory, Console& console, ConsoleInput& input,
             CanvasFactory make_canvas);
  ~FrontPanel() override;

  const Processor* processor = nullptr;  // set it before the run
  std::vector<ScriptedKey> script;       // in time order

  // Scripted keys, ticks and looks for the display.
  Time next_event() const {
    const bool more = state_.keys_pressed < script.size();
    return std::min(
        {more ? script[state_.keys_pressed].time : never, state_.next_tick, next_look_});
  }
  void handle_events(Time time);

  // Panel
  void press(char key) override;
  bool key_waiting() const override { return state_.keyboard.key_waiting(); }
  bool uart_in_use() const override { return state_.keyboard.in_use(); }
  bool has_transmitted() const override { return state_.transmitter.in_use(); }
  bool keyboard_in_use() const override { return uart_in_use() || state_.lab_sim.in_use(); }
  std::optional<char> take_input_byte() override { return input_.steal_byte(); }
  bool input_buffered() const override { return input_.buffered(); }
  const std::optional<Display>& display() const override { return chosen_ ? chosen_ : found_; }
  void look_for_display() override;
  void choose_display(const std::optional<BitmapSettings>& bitmap) override;
  bool has_screen() const override;
  std::string screen_title() const override { return scene_.title(); }
  Frame frame(double scale) override;
  uint64_t frames() const override;
  bool draws_whole_frames() const override { return scene_.is_open(); }
  bool asleep() const override { return now() < state_.wakes_at; }
  DeviceLines lines() const override;
  std::optional<char> key_at(int x, int y) const override;

  // Board
  Time now() const override;
  bool in_handler() const override;
  void transmit(uint32_t word) override;
  void needs_attention() override;

  // Speaker
  void play(int channel, const Tune& tune, bool loop) override;

 private:
  bool shows_tools() const;
  int lab_sim_x() const { return state_.mars_bot.in_use() ? MarsBot::side : 0; }
  Frame draw_tools(double scale) const;
  Frame scan_bitmap() const;

  const DeviceOptions& options_;
  const MemoryMap& map_;
  MachineState& state_;
  const Ram& ram_;
  const Scene& scene_ = state_.game.scene;
  SyscallMemory& memory_;
  Console& console_;
  ConsoleInput& input_;
  CanvasFactory make_canvas_;
  Camera camera_;

  // These are not the machine's state, so a step back keeps the display that has been found.
  std::optional<Display> found_, chosen_;
  std::unique_ptr<DisplayFinder> finder_;
  Time next_look_ = never;
};

}  // namespace mipsoc
