// Holds simulated time to the wall clock.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>

namespace mipsoc {

class Pacer {
 public:
  using Clock = std::chrono::steady_clock;

  // When simulated time `ms` is due. Time lost to a slow core, or to a wait for input, is not made
  // up for: the game would race.
  Clock::time_point due(uint64_t ms) {
    constexpr std::chrono::milliseconds most_behind(100);
    const auto played = std::chrono::duration_cast<Clock::duration>(
        std::chrono::duration<double, std::milli>(static_cast<double>(ms) / speed()));
    if (Clock::now() > start_ + played + most_behind) start_ = Clock::now() - played;
    return start_ + played;
  }

  // Simulated seconds to a real one.
  double speed() const { return speeds[static_cast<size_t>(gear_)]; }
  void change_speed(int steps) {
    gear_ = std::clamp(gear_ + steps, 0, static_cast<int>(speeds.size()) - 1);
    start_ = Clock::time_point::min();
  }

 private:
  static constexpr std::array<double, 11> speeds = {0.05, 0.1, 0.25, 0.5, 0.75, 1,
                                                    1.5,  2,   4,    8,   16};

  int gear_ = 5;
  Clock::time_point start_ = Clock::time_point::min();
};

}  // namespace mipsoc
