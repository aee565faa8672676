// Turns notes into samples. One thread may play while another renders.
#pragma once

#include <cstdint>
#include <mutex>
#include <span>

#include "peripherals/sound.h"

namespace mipsoc {

class Synthesizer : public Speaker {
 public:
  static constexpr int sample_rate = 44100;

  void play(int channel, const Tune& tune, bool loop) override;

  // The next samples, in mono.
  void render(std::span<int16_t> samples);

  void stop_loops();
  bool playing() const;

 private:
  struct Track {
    int channel;
    Tune tune;
    bool loop;
    int64_t position = 0;  // in samples
  };

  mutable std::mutex mutex_;
  std::vector<Track> tracks_;
};

}  // namespace mipsoc
