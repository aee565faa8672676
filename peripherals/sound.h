// Notes, tunes, and whatever plays them.
#pragma once

#include <string_view>
#include <vector>

namespace mipsoc {

// General MIDI programs that the games use. Each group of eight has a sound of its own.
namespace instrument {
constexpr int piano = 0, bell = 8, guitar = 24, bass = 32, brass = 56, flute = 72, square = 80,
              drum = 112, noise = 120;
}

struct Note {
  int pitch = 60;  // MIDI: 60 is middle C
  int duration_ms = 1000;
  int instrument = instrument::piano;
  int volume = 100;  // 0 to 127
  int start_ms = 0;
  int slide = 0;  // semitones, over its duration
};

struct Tune {
  std::vector<Note> notes;
  int length_ms = 0;
};

// A word for each step: a note such as C4 or F#5, `-` to hold the last one, or `.` for silence.
Tune melody(std::string_view steps, int step_ms, int instrument, int volume);

// One note that slides.
Tune sweep(int from_pitch, int to_pitch, int duration_ms, int instrument, int volume);

// Both at once.
Tune operator+(Tune a, const Tune& b);

class Speaker {
 public:
  static constexpr int any_channel = -1;  // where notes pile up, and nothing is replaced

  virtual ~Speaker() = default;

  // It replaces what the channel was playing, and never waits.
  virtual void play(int channel, const Tune& tune, bool loop) = 0;
  void stop(int channel) { play(channel, {}, false); }
};

}  // namespace mipsoc
