#include "app/live/player.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include <thread>

#include "run/display_notes.h"

namespace mipsoc {
namespace {

using namespace std::chrono_literals;
using Clock = Pacer::Clock;

std::unique_ptr<Desktop> load_desktop() {
  void* const module = dlopen("libmipsoc_desktop.so", RTLD_NOW);
  void* const make = module == nullptr ? nullptr : dlsym(module, "mipsoc_make_desktop");
  if (make == nullptr) {
    throw std::runtime_error(
        fmt::format("mipsoc was built without SDL2, or cannot load it ({})", dlerror()));
  }
  return std::unique_ptr<Desktop>(reinterpret_cast<decltype(&mipsoc_make_desktop)>(make)());
}

}  // namespace

Player::Player(PlayerOptions options, Terminal& terminal, Settings& settings,
               const Program& program)
    : options_(std::move(options)),
      terminal_(terminal),
      scripted_(!settings.key_script.empty()),
      last_scripted_ms_(
          settings.soc.devices.keys.empty() ? 0 : settings.soc.devices.keys.back().time_us / 1000),
      may_wait_unexplained_(settings.soc.max_cycles == UINT64_MAX &&
                            settings.soc.max_time_ms == longest_run_ms),
      map_(program.image.map),
      wants_window_(!options_.headless),
      wants_audio_(!options_.headless && !options_.mute) {
  settings.soc.stop = &stop_flag();
  settings.soc.devices.on_tick = [this](uint64_t ms) { return tick(ms); };
  if (wants_audio_) settings.soc.devices.speaker = this;
  if (options_.record) {
    settings.soc.on_input = [this](std::string_view bytes) { recorder_->input(bytes); };
    settings.soc.devices.on_keystroke = [this](char key) { recorder_->keystroke(key); };
  }
  find_display(settings.soc.devices, program);
}

void Player::join(Simulation& simulation, const Settings& settings) {
  simulation_ = &simulation;
  if (options_.record)
    recorder_.emplace(*options_.record, settings,
                      settings.soc.input.empty() ? terminal_.is_typed() : settings.typed_input);
  watch_.emplace(simulation.panel(), terminal_);
  if (const std::optional<Display>& display = simulation.panel().display())
    stated_ = display->bitmap;
  terminal_.while_waiting = std::bind_front(&Player::type_in_window, this);
  if (!wants_window_) return;
  terminal_.before_sleep = [this] {
    if (!wants_window_) return;
    watch_->glance();
    if (has_window()) terminal_.go_live();
  };
}

bool Player::open(std::string_view what, const std::function<void(Desktop&)>& action) {
  try {
    if (!desktop_) desktop_ = load_desktop();
    action(*desktop_);
    return true;
  } catch (const std::runtime_error& error) {
    terminal_.warn(fmt::format("running with no {}: {}", what, error.what()));
    return false;
  }
}

void Player::play(int channel, const Tune& tune, bool loop) {
  if (std::exchange(wants_audio_, false)) {
    has_audio_ = open("sound", [this](Desktop& desktop) {
      desktop.open_audio(Synthesizer::sample_rate,
                         [this](std::span<int16_t> out) { synthesizer_.render(out); });
    });
  }
  if (has_audio_) synthesizer_.play(channel, tune, loop);
}

bool Player::has_window() {
  if (simulation_->panel().has_screen() && std::exchange(wants_window_, false)) {
    open("window", [this](Desktop& desktop) {
      window_.emplace(desktop, *simulation_, options_.name, map_, pacer_);
    });
  }
  return window_.has_value();
}

void Player::announce_display() {
  const std::optional<Display>& display = simulation_->panel().display();
  if (display && !(options_.quiet && display->bitmap == stated_)) watch_->announce();
}

std::string_view Player::source_of_keys() const {
  if (window_) return "type in its window";
  return terminal_.is_typed() ? "type in this terminal"
                              : "give keys on standard input, or with --keys";
}

// Returns false while there is nothing to attend to.
bool Player::tick(uint64_t ms) {
  Panel& panel = simulation_->panel();
  if ((wants_window_ && ms % 16 == 0) || window_) watch_->glance();
  // A window that a guess has opened must not change what a pipe's keys do.
  const bool window_has_the_keys = has_window() && (stated_ || panel.draws_whole_frames());
  const bool reading = !window_has_the_keys && read_keys_from_terminal(ms);

  constexpr uint64_t time_to_draw = 500;
  if (window_ && (stated_ || ms >= time_to_draw)) announce_display();
  if (!keyless_since_ && panel.uart_in_use()) keyless_since_ = ms;
  const bool may_be_stuck = !scripted_ && keyless_since_ && ms <= *keyless_since_ + time_to_draw;
  if (may_be_stuck && ms == *keyless_since_ + time_to_draw &&
      watch_->say_if_nothing_shows(source_of_keys()))
    may_wait_unexplained_ = false;
  const bool watching = !window_ && !reading && watch_for_endless_wait(ms);

  const bool live =
      window_ || has_audio_ || (reading && terminal_.is_typed() && !options_.headless);
  if (!live) return reading || may_be_stuck || watching || (wants_window_ && panel.uart_in_use());

  terminal_.go_live();
  // Waking less often than every millisecond spares the host.
  const Clock::time_point due = pacer_.due(ms), now = Clock::now();
  if (due < now + 5ms && now < next_service_) return true;
  if (window_) {
    window_->serve(due, [&](const WindowEvent& event) {
      handle(event, [&](char key) {
        press(ms, key);
        if (!panel.keyboard_in_use()) typed_ahead_ += key;
      });
    });
  } else {
    std::this_thread::sleep_until(due);
  }
  next_service_ = Clock::now() + 5ms;
  return true;
}

// Returns false if no more can come.
bool Player::read_keys_from_terminal(uint64_t ms) {
  Panel& panel = simulation_->panel();
  if (scripted_ || input_ended_ || !panel.keyboard_in_use()) return false;
  if (terminal_.is_typed()) {
    for (const char key : terminal_.take_keys()) press(ms, key);
    return true;
  }
  if (!panel.uart_in_use()) return false;  // a keypad cannot say when a key has been read
  // From a file or a pipe, a key comes as soon as the last is read, so the run repeats exactly. A
  // pipe that stays silent must not hold the run up.
  if (panel.key_waiting()) return true;
  static const bool absent = Terminal::has_no_input();
  if (absent) return false;  // a read would wait for the window
  if (!panel.input_buffered() && !Terminal::has_input(input_is_slow_ ? 0ms : 500ms)) {
    input_is_slow_ = true;
    return true;
  }
  const std::optional<char> key = panel.take_input_byte();
  if (key) press(ms, *key);
  input_ended_ = !key;
  return !input_ended_;
}

// No more keys can come. Returns false once there is nothing left to say.
bool Player::watch_for_endless_wait(uint64_t ms) {
  constexpr uint64_t patience_ms = 10'000;
  if (!may_wait_unexplained_ || !keyless_since_) return false;
  if (ms < std::max(*keyless_since_, last_scripted_ms_) + patience_ms) return true;
  may_wait_unexplained_ = false;
  if (!simulation_->panel().key_waiting()) {
    terminal_.warn(
        "no more keys will come; if the program waits for one, only Ctrl-C or --max-time ends it");
  }
  return false;
}

void Player::press(uint64_t ms, char key) {
  simulation_->panel().press(key);
  if (keyless_since_) keyless_since_ = ms;
  if (recorder_) recorder_->key(ms, key);
}

void Player::handle(const WindowEvent& event, const std::function<void(char)>& on_key) {
  using Kind = WindowEvent::Kind;
  if (event.kind == Kind::close) closed_ = stop_flag() = true;
  if (event.kind == Kind::capture_key && on_capture_key) on_capture_key();
  const Panel& panel = simulation_->panel();
  const bool behind = panel.keyboard_in_use() ? panel.key_waiting() : !typed_ahead_.empty();
  const bool fresh_repeat = event.kind == Kind::key_repeat && !behind;
  if (event.kind == Kind::key || fresh_repeat) on_key(event.key);
}

// The program waits for the console. The window may have the focus, so that takes typing too.
std::optional<std::string> Player::type_in_window(Terminal::Wanted wanted) {
  if (wants_window_ || window_) watch_->glance();
  if (!has_window() || (!desktop_->visible() && Terminal::has_no_input())) return std::nullopt;
  announce_display();
  if (wanted == Terminal::Wanted::key) {
    if (typed_ahead_.empty()) {
      window_->idle("press a key", [&](const WindowEvent& event) {
        handle(event, [&](char key) { typed_ahead_ += key; });
      });
    }
    std::string key = typed_ahead_.substr(0, 1);
    typed_ahead_.erase(0, 1);
    return key;
  }
  typed_ahead_.clear();
  std::string lines;
  const auto type = [&](char key) {
    if (key == '\b' && !typed_line_.empty()) typed_line_.pop_back();
    if (key >= ' ' || key == '\n') typed_line_ += key;
    if (key == '\n') lines += std::exchange(typed_line_, {});
  };
  window_->idle("type, then Enter: " + typed_line_,
                [&](const WindowEvent& event) { handle(event, type); });
  terminal_.write(Console::Stream::error, lines);  // as the terminal would have echoed it
  return lines;
}

void Player::finish(RunResult& result) {
  terminal_.release_keys();
  Ending::Reason& reason = result.ending.reason;
  if (closed_ && reason == Ending::Reason::interrupted) reason = Ending::Reason::window_closed;

  Panel& panel = simulation_->panel();
  if (result.ending.cut_short() && !scripted_ && !closed_)
    watch_->say_if_nothing_shows(source_of_keys());
  panel.look_for_display();
  announce_display();
  if (panel.display()) result.display = panel.display()->bitmap;
  if (!recorder_) return;
  // What a window saw depends on when it looked. But a display among the devices would hide some.
  const auto hides_devices = [this](const std::optional<BitmapSettings>& bitmap) {
    return bitmap && map_.devices.contains(bitmap->base);
  };
  if (!options_.headless && result.display != stated_ && !hides_devices(result.display) &&
      !hides_devices(stated_))
    recorder_->display(*result.display);
  recorder_->finish(result);
}

void Player::linger(const RunResult& result) {
  if (result.ending.cut_short()) return;
  synthesizer_.stop_loops();
  if (has_window() && desktop_->visible()) {
    const auto key_closes = [this](char key) { closed_ = key == '\x1b'; };
    while (!closed_ && !stop_flag()) {
      window_->idle("ended; Esc closes",
                    [&](const WindowEvent& event) { handle(event, key_closes); });
    }
    return;
  }
  for (auto left = 3000ms; left > 0ms && synthesizer_.playing() && !stop_flag(); left -= 20ms) {
    std::this_thread::sleep_for(20ms);
  }
}

}  // namespace mipsoc
