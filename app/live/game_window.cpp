#include "app/live/game_window.h"

#include <fmt/core.h>

#include <bit>

#include "peripherals/display_finder.h"
#include "run/bitmap.h"
#include "run/figures.h"

namespace mipsoc {

using namespace std::chrono_literals;
using Clock = Pacer::Clock;

GameWindow::GameWindow(Desktop& desktop, Simulation& simulation, std::string name,
                       const MemoryMap& map, Pacer& pacer)
    : desktop_(desktop), simulation_(simulation), name_(std::move(name)), map_(map), pacer_(pacer) {
  const Frame first = simulation.panel().frame();
  desktop.open_window(first.width, first.height);
}

void GameWindow::serve(Clock::time_point until, const Handler& handle) {
  const Panel& panel = simulation_.panel();
  const Clock::time_point now = Clock::now();
  // A sleeping program has finished its picture. One that never sleeps is caught as it draws.
  const bool changed = panel.draws_whole_frames() ? panel.frames() != frames_drawn_ : true;
  const bool settled = panel.draws_whole_frames() || panel.asleep();
  if (!cycle_drawn_ || (changed && now >= next_draw_ + (settled ? 0ms : 25ms))) draw();
  if (now >= next_title_) {
    next_title_ = now + 250ms;
    set_title("");
  }
  handle_events(until, handle);
}

void GameWindow::idle(std::string_view why, const Handler& handle) {
  const std::optional<Display>& display = simulation_.panel().display();
  if (cycle_drawn_ != simulation_.core().cycles() || (display && display->bitmap != display_drawn_))
    draw();
  set_title(why);
  handle_events(Clock::now() + 30ms, handle);
}

void GameWindow::draw() {
  const Clock::time_point start = Clock::now();
  constexpr double sharpest = 4;
  desktop_.show(simulation_.panel().frame(std::min(desktop_.scale(), sharpest)));
  frames_drawn_ = simulation_.panel().frames();
  cycle_drawn_ = simulation_.core().cycles();
  if (const auto& display = simulation_.panel().display()) display_drawn_ = display->bitmap;
  // On a slow host, frames are skipped and the game keeps its pace.
  next_draw_ = start + std::max<Clock::duration>(15ms, 2 * (Clock::now() - start));
}

void GameWindow::set_title(std::string_view note) {
  const Statistics stats = simulation_.core().statistics();
  const std::string screen = simulation_.panel().screen_title();
  std::string title = fmt::format("{} - {} cycles, CPI {:.2f} - ", screen.empty() ? name_ : screen,
                                  with_commas(stats.cycles), stats.cpi());
  if (!note.empty()) title.append(note).append(" - ");
  if (display_drawn_ && !simulation_.panel().draws_whole_frames())
    title += fmt::format("{} (F2-F4) - ", bitmap_text(*display_drawn_));
  title += fmt::format("speed {} (F5, F6) - mipsoc", pacer_.speed());
  if (std::exchange(title_, title) != title) desktop_.set_title(title);
}

void GameWindow::handle_events(Clock::time_point until, const Handler& handle) {
  const auto patience = [until] {
    return std::max(0ms, std::chrono::ceil<std::chrono::milliseconds>(until - Clock::now()));
  };
  while (const std::optional<WindowEvent> event = desktop_.next_event(patience())) {
    using enum WindowEvent::Kind;
    if (event->kind == resize) {
      cycle_drawn_.reset();
    } else if (event->kind == columns || event->kind == rows || event->kind == base) {
      change_display(*event);
    } else if (event->kind == speed) {
      pacer_.change_speed(event->x);
    } else if (event->kind != click) {
      handle(*event);
    } else if (const std::optional<char> pressed = simulation_.panel().key_at(event->x, event->y)) {
      handle({key, *pressed});
    }
  }
}

// Each key goes round MARS's choices.
void GameWindow::change_display(const WindowEvent& event) {
  Panel& panel = simulation_.panel();
  if (!panel.display() || panel.draws_whole_frames()) return;
  BitmapSettings bitmap = panel.display()->bitmap;
  const auto stepped = [&](int size) {
    constexpr int fewest = 8, most = 1024;
    const auto units = static_cast<unsigned>(size);
    const auto next =
        static_cast<int>(event.x > 0 ? std::bit_ceil(units + 1) : std::bit_floor(units - 1));
    return next > most ? fewest : next < fewest ? most : next;
  };
  if (event.kind == WindowEvent::Kind::columns) {
    bitmap = bitmap_of(stepped(bitmap.columns()), bitmap.rows(), bitmap.base);
  } else if (event.kind == WindowEvent::Kind::rows) {
    bitmap = bitmap_of(bitmap.columns(), stepped(bitmap.rows()), bitmap.base);
  } else {
    const std::array bases = display_bases(map_);
    const auto index = std::ranges::find(bases, bitmap.base) - bases.begin();
    bitmap.base = bases[static_cast<size_t>(index + std::ssize(bases) + event.x) % bases.size()];
  }
  panel.choose_display(bitmap);
  cycle_drawn_.reset();
}

}  // namespace mipsoc
