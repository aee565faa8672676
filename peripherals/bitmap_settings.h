// The settings of MARS's Bitmap Display, with its defaults.
#pragma once

#include <cstdint>

namespace mipsoc {

struct BitmapSettings {
  int width = 512;
  int height = 256;
  int unit_width = 1;
  int unit_height = 1;
  uint32_t base = 0x10010000;
};

}  // namespace mipsoc
