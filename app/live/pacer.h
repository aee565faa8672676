// Holds simulated time to the wall clock.
#pragma once

#include <chrono>

namespace mipsoc {

class Pacer {
 public:
  using Clock = std::chrono::steady_clock;

  // When simulated time `ms` is due. Time lost to a slow core, or to a wait for input, is not made
  // up for: the game would race.
  Clock::time_point due(uint64_t ms) {
    constexpr std::chrono::milliseconds most_behind(100);
    const std::chrono::milliseconds simulated(ms);
    if (Clock::now() > start_ + simulated + most_behind) start_ = Clock::now() - simulated;
    return start_ + simulated;
  }

 private:
  Clock::time_point start_ = Clock::time_point::min();
};

}  // namespace mipsoc
