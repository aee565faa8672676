#include "peripherals/synthesizer.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace mipsoc {
namespace {

enum class Wave : uint8_t { sine, triangle, square, saw, noise };

struct Timbre {
  Wave wave;
  double fade;  // per second
};

// For General MIDI's groups of eight, from pianos to sound effects.
constexpr std::array<Timbre, 16> timbres = {{
    {Wave::triangle, 2.5},
    {Wave::sine, 5},
    {Wave::square, 0},
    {Wave::triangle, 6},
    {Wave::triangle, 2},
    {Wave::saw, 0},
    {Wave::saw, 0},
    {Wave::saw, 0.5},
    {Wave::square, 0},
    {Wave::sine, 0},
    {Wave::square, 2},
    {Wave::triangle, 0},
    {Wave::sine, 1},
    {Wave::saw, 6},
    {Wave::sine, 14},
    {Wave::noise, 6},
}};

double wave_at(Wave wave, double turns) {
  const double phase = turns - std::floor(turns);
  switch (wave) {
    case Wave::sine: return std::sin(2 * std::numbers::pi * phase);
    case Wave::triangle: return 4 * std::abs(phase - 0.5) - 1;
    case Wave::square: return phase < 0.5 ? 0.4 : -0.4;
    case Wave::saw: return phase - 0.5;
    default: {  // a new level eight times a turn, so that noise has a pitch
      const auto step = static_cast<uint64_t>(8 * turns) * 0x9e3779b97f4a7c15;
      return static_cast<double>((step ^ step >> 29) * 0xbf58476d1ce4e5b9 >> 56) / 128 - 1;
    }
  }
}

int64_t samples_in(int ms) { return int64_t{ms} * Synthesizer::sample_rate / 1000; }

// `position` is that of the mix's first sample, in the note's tune.
void add_note(const Note& note, int64_t position, std::span<double> mix) {
  const int64_t offset = position - samples_in(note.start_ms);
  const int64_t end = std::min<int64_t>(std::ssize(mix), samples_in(note.duration_ms) - offset);
  const Timbre& timbre = timbres.at(static_cast<size_t>(note.instrument / 8));
  const double length = note.duration_ms / 1000.0;
  const double hz = 440 * std::exp2((note.pitch - 69) / 12.0);
  const double hz_per_second = hz * (std::exp2(note.slide / 12.0) - 1) / length;
  for (int64_t i = std::max<int64_t>(0, -offset); i < end; ++i) {
    const double t = static_cast<double>(offset + i) / Synthesizer::sample_rate;
    const double edges = std::min({1.0, t / 0.004, (length - t) / 0.02});  // or it would click
    mix[static_cast<size_t>(i)] += wave_at(timbre.wave, t * (hz + hz_per_second * t / 2)) * edges *
                                   std::exp(-timbre.fade * t) * note.volume / 127;
  }
}

}  // namespace

void Synthesizer::play(int channel, const Tune& tune, bool loop) {
  constexpr size_t most_tracks = 32;
  const std::lock_guard lock(mutex_);
  if (channel != any_channel) {
    std::erase_if(tracks_, [channel](const Track& track) { return track.channel == channel; });
  }
  if (tune.length_ms == 0) return;
  if (tracks_.size() == most_tracks) tracks_.erase(tracks_.begin());
  tracks_.push_back({channel, tune, loop});
}

void Synthesizer::render(std::span<int16_t> samples) {
  std::vector<double> mix(samples.size());
  const std::lock_guard lock(mutex_);
  for (Track& track : tracks_) {
    const int64_t length = samples_in(track.tune.length_ms);
    const bool wraps = track.loop && track.position + std::ssize(mix) >= length;
    for (const Note& note : track.tune.notes) {
      add_note(note, track.position, mix);
      if (wraps) add_note(note, track.position - length, mix);
    }
    track.position += std::ssize(mix) - (wraps ? length : 0);
  }
  std::erase_if(tracks_, [](const Track& track) {
    return !track.loop && track.position >= samples_in(track.tune.length_ms);
  });
  // tanh rounds off a loud chord, where clipping would crackle.
  std::transform(mix.begin(), mix.end(), samples.begin(),
                 [](double level) { return static_cast<int16_t>(std::tanh(0.4 * level) * 30000); });
}

void Synthesizer::stop_loops() {
  const std::lock_guard lock(mutex_);
  std::erase_if(tracks_, [](const Track& track) { return track.loop; });
}

bool Synthesizer::playing() const {
  const std::lock_guard lock(mutex_);
  return !tracks_.empty();
}

}  // namespace mipsoc
