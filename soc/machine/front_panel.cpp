#include "soc/machine/front_panel.h"

#include <fmt/core.h>

#include <cctype>

#include "peripherals/display_finder.h"
#include "soc/machine/processor.h"

namespace mipsoc {

constexpr std::string_view keypad_keys = "0123456789abcdef";

FrontPanel::FrontPanel(const DeviceOptions& options, const Image& image, MachineState& state,
                       const Ram& ram, SyscallMemory& memory, Console& console, ConsoleInput& input,
                       CanvasFactory make_canvas)
    : options_(options),
      map_(image.map),
      state_(state),
      ram_(ram),
      memory_(memory),
      console_(console),
      input_(input),
      make_canvas_(make_canvas) {
  for (const KeyPress& press : options.keys)
    script.push_back({press.time_us * microsecond, press.key});
  if (options.bitmap && options.on_tick) state.next_tick = millisecond;

  const DisplayClues* const clues = options.display_clues.get();
  if (options.bitmap) found_ = {*options.bitmap, clues != nullptr ? clues->stated.origin : ""};
  if (clues == nullptr || clues->in_header) return;
  finder_ = std::make_unique<DisplayFinder>(*clues, image, options.bitmap);
  if (finder_->display()) found_ = finder_->display();
  next_look_ = 20 * millisecond;
}

FrontPanel::~FrontPanel() = default;

void FrontPanel::look_for_display() {
  if (!finder_ || chosen_ || scene_.is_open()) return;
  std::vector<uint32_t> pages = ram_.pages_in({map_.data.base, std::min(map_.data.size, 4U << 20)});
  std::ranges::copy(ram_.pages_in(map_.devices), std::back_inserter(pages));
  std::ranges::sort(pages);
  const auto read = [this](uint32_t address, Page& page) {
    const size_t count = memory_.transfer(address, page, false);
    std::ranges::fill(std::span(page).subspan(count), 0);
  };
  finder_->look(
      {pages, read, state_.heap_end != map_.heap_base, uart_in_use(), state_.sleeps != 0});
  if (std::optional<Display> found = finder_->display()) {
    found_ = std::move(found);
    needs_attention();
  }
}

void FrontPanel::choose_display(const std::optional<BitmapSettings>& bitmap) {
  chosen_ = bitmap ? std::optional(Display{*bitmap, ""}) : std::nullopt;
}

void FrontPanel::handle_events(Time time) {
  if (next_look_ <= time) {
    look_for_display();
    next_look_ = 2 * processor->bounded_time();
  }
  while (state_.keys_pressed < script.size() && script[state_.keys_pressed].time <= time) {
    press(script[state_.keys_pressed++].key);
  }
  if (state_.next_tick != time) return;
  state_.next_tick += millisecond;
  if (!options_.on_tick(time / millisecond)) state_.next_tick = never;
}

// Ticks fall on whole milliseconds, so a key script can repeat whatever is done at one.
void FrontPanel::needs_attention() {
  if (!options_.on_tick || state_.next_tick != never) return;
  state_.next_tick = (now() / millisecond + 1) * millisecond;
}

void FrontPanel::press(char key) {
  const size_t keypad_key = keypad_keys.find(static_cast<char>(std::tolower(key & 0xff)));
  if (state_.lab_sim.in_use() && keypad_key != std::string_view::npos) {
    state_.lab_sim.press(static_cast<int>(keypad_key), *this);
  }
  if (state_.keyboard.in_use() || !state_.lab_sim.in_use()) state_.keyboard.press(key);
}

bool FrontPanel::has_screen() const { return scene_.is_open() || display() || shows_tools(); }

bool FrontPanel::shows_tools() const {
  return (state_.lab_sim.in_use() || state_.mars_bot.in_use()) && !scene_.is_open() && !display();
}

Frame FrontPanel::frame(double scale) {
  if (!scene_.is_open() && !shows_tools()) return scan_bitmap();
  if (make_canvas_ == nullptr) throw std::logic_error("this machine was given nothing to draw on");
  return scene_.is_open() ? camera_.shoot(scene_, scale, make_canvas_) : draw_tools(scale);
}

// Side by side, as the keypad often steers the robot.
Frame FrontPanel::draw_tools(double scale) const {
  const bool bot = state_.mars_bot.in_use(), lab_sim = state_.lab_sim.in_use();
  Frame frame = blank_frame(lab_sim_x() + (lab_sim ? LabSimFace::width : 0),
                            bot ? MarsBot::side : LabSimFace::height, scale);
  {
    const std::unique_ptr<Canvas> canvas = make_canvas_(frame);
    if (bot) state_.mars_bot.draw(*canvas);
    if (bot && lab_sim)
      canvas->rect(lab_sim_x(), 0, LabSimFace::width, frame.height).fill(0x242a34);
    if (lab_sim)
      canvas->at(lab_sim_x(), 0, 0, {1, 1}, [&] { state_.lab_sim.face().draw(*canvas); });
  }
  return frame;
}

// Like a real display it scans memory when a picture is wanted, so drawing costs a program no more
// than any other store. What lies past the end of memory is black.
Frame FrontPanel::scan_bitmap() const {
  const BitmapSettings bitmap = display() ? display()->bitmap : BitmapSettings{};
  Frame frame{bitmap.width, bitmap.height, bitmap.columns(), bitmap.rows(), {}};
  frame.colors.resize(static_cast<size_t>(frame.columns) * static_cast<size_t>(frame.rows));
  auto* const bytes = reinterpret_cast<uint8_t*>(frame.colors.data());
  memory_.transfer(bitmap.base, {bytes, 4 * frame.colors.size()}, false);
  return frame;
}

uint64_t FrontPanel::frames() const {
  return scene_.is_open() ? scene_.refreshes() : state_.sleeps;
}

DeviceLines FrontPanel::lines() const {
  return {state_.interrupt_lines, static_cast<uint32_t>(frames()), state_.keyboard.key(),
          state_.keyboard.ready() ? 1U : 0U};
}

std::optional<char> FrontPanel::key_at(int x, int y) const {
  if (!shows_tools() || !state_.lab_sim.in_use()) return std::nullopt;
  const std::optional<int> key = LabSimFace::key_at(x - lab_sim_x(), y);
  return key ? std::optional(keypad_keys[static_cast<size_t>(*key)]) : std::nullopt;
}

Time FrontPanel::now() const { return processor->now(); }

bool FrontPanel::in_handler() const { return processor->in_handler(); }

// Byte 12 clears MARS's display and byte 7 moves its cursor. A terminal can do the same.
void FrontPanel::transmit(uint32_t word) {
  std::string text(1, static_cast<char>(word));
  if (console_.is_watched() && text == "\f") text = "\x1b[2J\x1b[H";
  if (console_.is_watched() && text == "\a") {
    text = fmt::format("\x1b[{};{}H", (word >> 8 & 0xfff) + 1, (word >> 20) + 1);
  }
  console_.write(Console::Stream::output, text);
}

void FrontPanel::play(int channel, const Tune& tune, bool loop) {
  if (options_.speaker == nullptr) return;
  options_.speaker->play(channel, tune, loop);
  needs_attention();
}

}  // namespace mipsoc
