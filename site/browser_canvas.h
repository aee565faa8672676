// Draws on a Frame, with the browser's canvas.
#pragma once

#include "peripherals/canvas.h"

namespace mipsoc {

// A CanvasFactory. The frame has the drawing once the canvas is destroyed.
std::unique_ptr<Canvas> make_browser_canvas(Frame& frame);

}  // namespace mipsoc
