// Keeps a window showing the SoC's screen, and passes on what the player does.
#pragma once

#include "app/live/desktop.h"
#include "app/live/pacer.h"
#include "run/simulation.h"

namespace mipsoc {

class GameWindow {
 public:
  // Gets keys, clicks on keys as keys, the capture key and the request to close.
  using Handler = std::function<void(const WindowEvent&)>;

  // Throws std::runtime_error if there can be no window.
  GameWindow(Desktop& desktop, Simulation& simulation, std::string name, const MemoryMap& map,
             Pacer& pacer);

  // While the program runs: draws if it is time to, and handles events until `until`.
  void serve(Pacer::Clock::time_point until, const Handler& handle);

  // While it does not: draws, says why in the title, and handles events for a moment.
  void idle(std::string_view why, const Handler& handle);

 private:
  void draw();
  void change_display(const WindowEvent& event);
  void set_title(std::string_view note);
  void handle_events(Pacer::Clock::time_point until, const Handler& handle);

  Desktop& desktop_;
  Simulation& simulation_;
  std::string name_;
  const MemoryMap& map_;
  Pacer& pacer_;
  std::string title_;
  Pacer::Clock::time_point next_draw_, next_title_;
  uint64_t frames_drawn_ = 0;
  std::optional<uint64_t> cycle_drawn_;  // nothing if the window has changed size
  std::optional<BitmapSettings> display_drawn_;
};

}  // namespace mipsoc
