// Looks for the display while a person waits for it, and tells them what has been found.
#pragma once

#include "app/live/pacer.h"
#include "app/terminal.h"
#include "soc/panel.h"

namespace mipsoc {

class DisplayWatch {
 public:
  DisplayWatch(Panel& panel, Terminal& terminal) : panel_(panel), terminal_(terminal) {}

  // Unless the last look was too recent for what it cost.
  void glance();

  // The settings, if a person neither gave them nor has been told them.
  void announce();

  // Once, if the program polls the keyboard with a blank screen or none. Returns whether it did.
  bool say_if_nothing_shows(std::string_view where_keys_come_from);

 private:
  Panel& panel_;
  Terminal& terminal_;
  Pacer::Clock::time_point next_look_;
  std::optional<BitmapSettings> announced_;
  bool said_nothing_shows_ = false;
};

}  // namespace mipsoc
