// A window and a loudspeaker. SDL loads fifty libraries, so it lives in a module of its own that is
// loaded only when a program needs one of the two.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <span>

#include "peripherals/frame.h"

namespace mipsoc {

struct WindowEvent {
  enum class Kind : uint8_t {
    key,
    key_repeat,
    click,
    capture_key,
    resize,
    close,
    // These go `x` steps up or down.
    columns,
    rows,
    base,
    speed
  };

  Kind kind;
  char key = 0;
  int x = 0;  // in the screen's pixels
  int y = 0;
};

class Desktop {
 public:
  virtual ~Desktop() = default;

  // These two throw std::runtime_error with the cause.
  virtual void open_window(int width, int height) = 0;
  virtual void open_audio(int sample_rate, std::function<void(std::span<int16_t>)> render) = 0;

  virtual void show(const Frame& frame) = 0;
  virtual void set_title(const std::string& title) = 0;
  virtual std::optional<WindowEvent> next_event(std::chrono::milliseconds patience) = 0;

  // The window's pixels for each of the screen's.
  virtual double scale() const = 0;

  // False under SDL's dummy drivers, whose window nobody can see or close.
  virtual bool visible() const = 0;
};

extern "C" Desktop* mipsoc_make_desktop();

}  // namespace mipsoc
