// The SoC's screen and keyboard, as a person or a script meets them.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "peripherals/bitmap_settings.h"
#include "peripherals/frame.h"
#include "peripherals/sound.h"

namespace mipsoc {

struct KeyPress {
  uint64_t time_us = 0;  // simulated
  char key = 0;
};

// A key that syscall 12 takes in place of a line.
struct Keystroke {
  uint64_t after_bytes = 0;  // of console input
  char key = 0;
};

struct DisplayClues;

struct DeviceOptions {
  std::optional<BitmapSettings> bitmap;

  // With these the panel finds the display by itself. It is only shown: the wiring follows
  // `bitmap`.
  std::shared_ptr<const DisplayClues> display_clues;

  std::vector<Keystroke> keystrokes;
  std::function<void(char)> on_keystroke;  // gets those, and a person's

  std::vector<KeyPress> keys;  // in time order
  std::string game;            // a syscall set's name; otherwise the program's calls choose
  Speaker* speaker = nullptr;

  // For a game that looks into the program's data.
  std::function<std::optional<uint32_t>(std::string_view)> address_of;

  // Once the program has a screen, a keyboard or sound in use, this is called on every simulated
  // millisecond until it returns false.
  std::function<bool(uint64_t ms)> on_tick;
};

// What a waveform shows of the devices. Whole words, because it is asked for in every cycle.
struct DeviceLines {
  uint32_t interrupts = 0;  // at their positions in Cause
  uint32_t frames = 0;
  uint32_t key = 0;
  uint32_t key_ready = 0;
};

class Panel {
 public:
  virtual ~Panel() = default;

  // The keypad of the Digital Lab Sim takes 0 to 9 and a to f too.
  virtual void press(char key) = 0;
  virtual bool key_waiting() const = 0;
  virtual bool uart_in_use() const = 0;
  virtual bool has_transmitted() const = 0;
  virtual bool keyboard_in_use() const = 0;  // that, or the Digital Lab Sim's keypad

  // The next byte of console input that no syscall has read, to be pressed as a key instead.
  virtual std::optional<char> take_input_byte() = 0;
  virtual bool input_buffered() const = 0;

  // The bitmap display, as of the last look. The panel looks by itself too, ever more seldom.
  virtual const std::optional<Display>& display() const = 0;
  virtual void look_for_display() = 0;
  virtual void choose_display(const std::optional<BitmapSettings>& bitmap) = 0;  // or stop choosing

  // A game's scene, or else the bitmap display, or else Mars Bot and the Digital Lab Sim.
  virtual bool has_screen() const = 0;
  virtual std::string screen_title() const = 0;

  // A drawn screen gets `scale` pixels for each of its own. With no screen, this is the bitmap
  // display at MARS's default settings.
  virtual Frame frame(double scale = 1) = 0;

  // A game's refreshes, or with no game the program's sleeps.
  virtual uint64_t frames() const = 0;

  // Whether the screen changes only when frames() does.
  virtual bool draws_whole_frames() const = 0;
  virtual bool asleep() const = 0;

  virtual DeviceLines lines() const = 0;

  // The key that a click on the screen presses.
  virtual std::optional<char> key_at(int x, int y) const = 0;
};

}  // namespace mipsoc
