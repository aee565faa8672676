#include "soc/devices.h"

#include <fmt/core.h>

#include <utility>

#include "soc/games/game_sets.h"
#include "soc/syscalls/midi.h"

namespace mipsoc {
namespace {

using sc_core::sc_time;
using sc_core::sc_time_stamp;

constexpr std::string_view keypad_keys = "0123456789abcdef";

// Byte 12 clears MARS's display and byte 7 moves its cursor. A terminal can do the same.
void transmit(Console& console, uint32_t word) {
  std::string text(1, static_cast<char>(word));
  if (console.is_watched() && text == "\f") text = "\x1b[2J\x1b[H";
  if (console.is_watched() && text == "\a") {
    text = fmt::format("\x1b[{};{}H", (word >> 8 & 0xfff) + 1, (word >> 20) + 1);
  }
  console.write(Console::Stream::output, text);
}

}  // namespace

Devices::Devices(const sc_core::sc_module_name& name, const DeviceOptions& options,
                 const MemoryMap& map, Cpu& cpu, Console& console, ConsoleInput& input, Seed& seed)
    : sc_module(name),
      options_(options),
      map_(map),
      cpu_(cpu),
      console_(console),
      input_(input),
      transmitter_("transmitter", cpu, [&console](uint32_t word) { transmit(console, word); }),
      lab_sim_("lab_sim", cpu),
      framebuffer_("framebuffer", options.bitmap.value_or(BitmapSettings{})),
      stage_(*this, seed, map, options.address_of, [this] { wake_ticker(); }) {
  SC_METHOD(press_scripted_keys);
  if (!options.on_tick) return;
  SC_METHOD(tick);
  sensitive << wake_ << keyboard_.first_use << lab_sim_.first_use;
  if (!options.bitmap) dont_initialize();
}

void Devices::connect(Bus& bus, Services& services) {
  // A bitmap display in the device range would draw on all but the keyboard's few pixels.
  const bool covered = options_.bitmap && map_.devices.contains(options_.bitmap->base);
  const uint32_t base = map_.devices.base;
  bus.attach({base + 0x00, keyboard_.size()}, keyboard_.socket);
  bus.attach({base + 0x08, covered ? 0 : transmitter_.size()}, transmitter_.socket);
  bus.attach({base + 0x10, covered ? 0 : lab_sim_.size()}, lab_sim_.socket);
  framebuffer_.memory.bind(cpu_.side_port);

  cpu_.connect_interrupt(keyboard_.interrupt, 0x100);
  cpu_.connect_interrupt(transmitter_.interrupt, 0x200);
  cpu_.connect_interrupt(lab_sim_.timer_interrupt, 0x400);
  cpu_.connect_interrupt(lab_sim_.keypad_interrupt, 0x800);

  add_midi_services(services, *this, console_);
  add_game_services(services, stage_, options_.game);
}

void Devices::press(char key) {
  const size_t keypad_key = keypad_keys.find(static_cast<char>(std::tolower(key & 0xff)));
  if (lab_sim_.in_use() && keypad_key != std::string_view::npos) {
    lab_sim_.press(static_cast<int>(keypad_key));
  }
  if (keyboard_.in_use() || !lab_sim_.in_use()) keyboard_.press(key);
}

bool Devices::has_screen() const {
  return stage_.scene.is_open() || options_.bitmap || lab_sim_.in_use();
}

bool Devices::shows_lab_sim() const {
  return lab_sim_.in_use() && !stage_.scene.is_open() && !options_.bitmap;
}

Frame Devices::frame(double scale) {
  if (stage_.scene.is_open()) return stage_.scene.render(scale);
  return shows_lab_sim() ? art::draw_lab_sim(lab_sim_.face(), scale) : framebuffer_.scan();
}

uint64_t Devices::frames() const {
  return stage_.scene.is_open() ? stage_.scene.refreshes() : cpu_.sleeps();
}

DeviceLines Devices::lines() const {
  return {cpu_.interrupt_lines(), static_cast<uint32_t>(Devices::frames()), keyboard_.key(),
          keyboard_.ready() ? 1U : 0U};
}

bool Devices::asleep() const { return cpu_.asleep(); }

std::optional<char> Devices::key_at(int x, int y) const {
  const std::optional<int> key = shows_lab_sim() ? art::lab_sim_key_at(x, y) : std::nullopt;
  return key ? std::optional(keypad_keys[static_cast<size_t>(*key)]) : std::nullopt;
}

void Devices::play(int channel, const Tune& tune, bool loop) {
  if (options_.speaker == nullptr) return;
  options_.speaker->play(channel, tune, loop);
  wake_ticker();
}

void Devices::press_scripted_keys() {
  for (; keys_pressed_ < options_.keys.size(); ++keys_pressed_) {
    const KeyPress& next = options_.keys[keys_pressed_];
    const sc_time due = sc_time::from_value(next.time_us * 1'000'000);
    if (due > sc_time_stamp()) return next_trigger(due - sc_time_stamp());
    press(next.key);
  }
}

void Devices::wake_ticker() {
  if (!ticking_) wake_.notify(cpu_.local_time() - sc_time_stamp());
}

// Ticks fall on whole milliseconds, so a key script can repeat whatever is done at one.
void Devices::tick() {
  constexpr uint64_t ms = 1'000'000'000;
  const uint64_t now = sc_time_stamp().value();
  const bool due = std::exchange(ticking_, true);
  if (due && !cpu_.guarded([&] { return options_.on_tick(now / ms); })) {
    ticking_ = false;
    return;
  }
  next_trigger(sc_time::from_value(ms - now % ms));
}

}  // namespace mipsoc
