#include "workbench/display_view.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "peripherals/display_finder.h"
#include "run/bitmap.h"

namespace mipsoc {

Json display_json(const Panel& panel, const MemoryMap& map) {
  const std::optional<Display>& display = panel.display();
  if (panel.draws_whole_frames() || (panel.has_screen() && !display)) return nullptr;
  std::string note = panel.uart_in_use() && !panel.has_transmitted()
                         ? "The program waits for a key, with nothing to show."
                         : "The program has painted no picture.";
  if (display) {
    note = fmt::format("--bitmap {}{}{}", bitmap_text(display->bitmap),
                       display->origin.empty() ? "" : ", from ", display->origin);
  }
  const BitmapSettings bitmap = display ? display->bitmap : BitmapSettings{};
  return {{"columns", bitmap.columns()},
          {"rows", bitmap.rows()},
          {"base", bitmap.base},
          {"bases", display_bases(map)},
          {"note", note}};
}

std::optional<BitmapSettings> chosen_display(const Json& command, const MemoryMap& map) {
  if (!command.contains("base")) return std::nullopt;
  const auto side = [&](const char* name) {
    return std::clamp(command.at(name).get<int>(), 1, BitmapSettings::longest_side);
  };
  const BitmapSettings bitmap = bitmap_of(side("columns"), side("rows"), command["base"]);
  check_base(bitmap, map);
  return bitmap;
}

}  // namespace mipsoc
