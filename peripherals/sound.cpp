#include "peripherals/sound.h"

#include <algorithm>
#include <sstream>

namespace mipsoc {

Tune melody(std::string_view steps, int step_ms, int instrument, int volume) {
  constexpr std::string_view scale = "C D EF G A B";
  Tune tune;
  std::istringstream words{std::string(steps)};
  for (std::string word; words >> word; tune.length_ms += step_ms) {
    if (word == "-") {
      tune.notes.back().duration_ms += step_ms;
    } else if (word != ".") {
      const int semitone = static_cast<int>(scale.find(word[0])) + (word[1] == '#' ? 1 : 0);
      tune.notes.push_back(
          {12 * (word.back() - '0' + 1) + semitone, step_ms, instrument, volume, tune.length_ms});
    }
  }
  return tune;
}

Tune sweep(int from_pitch, int to_pitch, int duration_ms, int instrument, int volume) {
  return {{{from_pitch, duration_ms, instrument, volume, 0, to_pitch - from_pitch}}, duration_ms};
}

Tune operator+(Tune a, const Tune& b) {
  a.notes.insert(a.notes.end(), b.notes.begin(), b.notes.end());
  a.length_ms = std::max(a.length_ms, b.length_ms);
  return a;
}

}  // namespace mipsoc
