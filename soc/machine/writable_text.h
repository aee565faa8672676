// Self-modifying code, as under MARS's `smc`: user text can be read and written, and data can be
// run. An instruction that has already been fetched does not change, as in any real pipeline.
#pragma once

#include <utility>

#include "model/core.h"
#include "model/isa/wrapping.h"
#include "soc/machine/ram.h"

namespace mipsoc {

// The text's words are in RAM.
class WritableText final : public LiveText {
 public:
  WritableText(const Image& image, Ram& ram, bool overflow_traps)
      : image_(image), ram_(ram), overflow_traps_(overflow_traps) {
    for (const TextBlock& block : image.text) {
      const auto* const bytes = reinterpret_cast<const uint8_t*>(block.words.data());
      if (image.map.text.contains(block.base))
        ram.write(block.base, {bytes, 4 * block.words.size()});
    }
  }

  std::optional<uint32_t> fetch(uint32_t pc) override {
    const std::optional<uint32_t> word = word_at(pc);
    return word && !overflow_traps_ ? without_overflow(*word) : word;
  }

  void note_change() { changed_ = true; }

  // Stores to data pass unseen, so once that is run, it may have changed at any time.
  bool take_change() override { return std::exchange(changed_, false) || runs_data_; }

 private:
  std::optional<uint32_t> word_at(uint32_t pc) {
    const bool in_data = image_.map.data.contains(pc);
    if (pc % 4 != 0 || (!in_data && !image_.map.text.contains(pc))) return image_.word_at(pc);
    runs_data_ |= in_data;
    uint32_t word = 0;
    ram_.read(pc, {reinterpret_cast<uint8_t*>(&word), sizeof word});
    return word != 0 || in_data || image_.word_at(pc) ? std::optional(word) : std::nullopt;
  }

  const Image& image_;
  const Ram& ram_;
  bool overflow_traps_;
  bool changed_ = false;
  bool runs_data_ = false;
};

}  // namespace mipsoc
