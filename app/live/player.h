// The person at the machine: their window, keys and loudspeaker, and the pace of real time.
// A program that uses none of them never meets this.
#pragma once

#include "app/live/display_watch.h"
#include "app/live/game_window.h"
#include "app/terminal.h"
#include "peripherals/synthesizer.h"
#include "run/key_script.h"

namespace mipsoc {

struct PlayerOptions {
  std::string name;  // for the window
  bool headless = false;
  bool mute = false;
  bool quiet = false;
  std::optional<std::string> record;
};

class Player : private Speaker {
 public:
  // Makes `settings` call back here.
  Player(PlayerOptions options, Terminal& terminal, Settings& settings, const Program& program);

  // Before the run.
  void join(Simulation& simulation, const Settings& settings);

  // After it. Takes a last look for the display, completes the recording, and tells a closed window
  // from Ctrl-C.
  void finish(RunResult& result);

  // Keeps the last frame up until the window is closed, or lets the last sound end.
  void linger(const RunResult& result);

  // F12 in the window.
  std::function<void()> on_capture_key;

 private:
  bool tick(uint64_t ms);
  void play(int channel, const Tune& tune, bool loop) override;
  bool open(std::string_view what, const std::function<void(Desktop&)>& action);
  bool read_keys_from_terminal(uint64_t ms);
  bool watch_for_endless_wait(uint64_t ms);
  bool has_window();
  void announce_display();
  std::string_view source_of_keys() const;
  std::optional<std::string> type_in_window(Terminal::Wanted wanted);
  void handle(const WindowEvent& event, const std::function<void(char)>& on_key);
  void press(uint64_t ms, char key);

  PlayerOptions options_;
  Terminal& terminal_;
  bool scripted_;
  uint64_t last_scripted_ms_;
  bool may_wait_unexplained_;  // the run has no limit, and nothing has been said of its keys
  const MemoryMap& map_;
  std::optional<BitmapSettings> stated_;  // by --bitmap or a header
  Simulation* simulation_ = nullptr;
  std::optional<KeyRecorder> recorder_;
  std::optional<DisplayWatch> watch_;

  Synthesizer synthesizer_;  // the desktop's audio thread uses it, so it is destroyed later
  std::unique_ptr<Desktop> desktop_;
  std::optional<GameWindow> window_;
  bool wants_window_;
  bool wants_audio_;
  bool has_audio_ = false;
  bool closed_ = false;

  Pacer pacer_;
  Pacer::Clock::time_point next_service_;
  bool input_ended_ = false;
  std::optional<uint64_t> keyless_since_;  // in simulated ms
  bool input_is_slow_ = false;
  std::string typed_line_;
  std::string typed_ahead_;  // in the window, for syscall 12
};

}  // namespace mipsoc
