// The settings of MARS's Bitmap Display, with its defaults.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

namespace mipsoc {

struct BitmapSettings {
  static constexpr int longest_side = 2048;

  int width = 512;
  int height = 256;
  int unit_width = 1;
  int unit_height = 1;
  uint32_t base = 0x10010000;

  int columns() const { return width / unit_width; }
  int rows() const { return height / unit_height; }
  bool fits() const {
    return unit_width >= 1 && unit_width <= width && width <= longest_side && unit_height >= 1 &&
           unit_height <= height && height <= longest_side;
  }
  bool operator==(const BitmapSettings&) const = default;
};

// With a unit that makes it a good size.
inline BitmapSettings bitmap_of(int columns, int rows, uint32_t base) {
  const int longer = std::max(columns, rows), unit = longer >= 256 ? 1 : std::min(512 / longer, 32);
  return {columns * unit, rows * unit, unit, unit, base};
}

struct Display {
  BitmapSettings bitmap;
  std::string origin;  // where mipsoc found the settings; empty if a person gave them
};

}  // namespace mipsoc
