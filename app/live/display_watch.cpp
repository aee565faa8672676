#include "app/live/display_watch.h"

#include <fmt/core.h>

#include <utility>

#include "run/bitmap.h"
#include "support/streams.h"
#include "support/text.h"

namespace mipsoc {

void DisplayWatch::glance() {
  const Pacer::Clock::time_point start = Pacer::Clock::now();
  if (start < next_look_) return;
  panel_.look_for_display();
  next_look_ = start + 30 * (Pacer::Clock::now() - start);
  if (panel_.has_screen()) next_look_ += std::chrono::milliseconds(100);
}

void DisplayWatch::announce() {
  const std::optional<Display>& display = panel_.display();
  if (!display || display->origin.empty() || panel_.draws_whole_frames()) return;
  if (std::exchange(announced_, display->bitmap) == display->bitmap) return;
  tell(fmt::format(
      "{}mipsoc: the display is {}, from {}; --bitmap changes it, as do F2 to F4 in the window\n",
      terminal_.finish(), bitmap_text(display->bitmap), one_line(display->origin)));
}

bool DisplayWatch::say_if_nothing_shows(std::string_view where_keys_come_from) {
  if (!panel_.uart_in_use() || panel_.key_waiting() || std::exchange(said_nothing_shows_, true))
    return false;
  if (panel_.has_transmitted()) return false;  // it draws in text
  panel_.look_for_display();
  if (panel_.has_screen()) {
    const auto is_lit = [](uint32_t color) { return (color & 0xffffff) != 0; };
    if (!panel_.display() || std::ranges::any_of(panel_.frame().colors, is_lit)) return false;
  }
  terminal_.warn(
      fmt::format("the program is waiting for a key, with nothing to show: {}; if it draws, "
                  "--bitmap says where",
                  where_keys_come_from));
  return true;
}

}  // namespace mipsoc
