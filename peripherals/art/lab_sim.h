// The front of the Digital Lab Sim.
#pragma once

#include <optional>

#include "peripherals/frame.h"

namespace mipsoc::art {

struct LabSimFace {
  uint8_t left_digit = 0;  // a bit for each segment, a to g, and then the point
  uint8_t right_digit = 0;
  int held_key = -1;
};

Frame draw_lab_sim(const LabSimFace& face, double scale);

// The keypad's key at a pixel.
std::optional<int> lab_sim_key_at(int x, int y);

}  // namespace mipsoc::art
