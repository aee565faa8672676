// A picture of a screen.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace mipsoc {

struct Frame {
  int width = 0;  // of the screen, in pixels
  int height = 0;
  int columns = 0;  // of `colors`, which is stretched over the screen
  int rows = 0;
  std::vector<uint32_t> colors;  // 0x00RRGGBB, row by row; the top byte means nothing

  // The screen's pixel.
  uint32_t at(int x, int y) const {
    return colors[static_cast<size_t>(y * rows / height * columns + x * columns / width)] &
           0xffffff;
  }
  bool operator==(const Frame&) const = default;
};

// At the screen's size.
std::string to_png(const Frame& frame);

// Throws std::runtime_error with the cause.
Frame read_png(const std::string& path);

}  // namespace mipsoc
