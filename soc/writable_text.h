// Self-modifying code, as under MARS's `smc`: user text can be read and written, and data can be
// run. An instruction that has already been fetched does not change, as in any real pipeline.
#pragma once

#include <utility>

#include "model/core.h"
#include "model/isa/image.h"
#include "peripherals/device.h"

namespace mipsoc {

class WritableText : public Device, public LiveText {
 public:
  using Reader = std::function<uint32_t(uint32_t address)>;

  WritableText(const sc_core::sc_module_name& name, const Image& image, Reader read_data)
      : Device(name, image.map.text.size), image_(image), read_data_(std::move(read_data)) {
    for (uint32_t offset = 0; offset < size(); offset += 4) {
      set_word(offset, image.word_at(image.map.text.base + offset).value_or(0));
    }
  }

  std::optional<uint32_t> fetch(uint32_t pc) override {
    if (pc % 4 != 0) return std::nullopt;
    if (image_.map.text.contains(pc)) {
      const uint32_t found = word(pc - image_.map.text.base);
      return found != 0 || image_.word_at(pc) ? std::optional(found) : std::nullopt;
    }
    if (!image_.map.data.contains(pc)) return image_.word_at(pc);
    runs_data_ = true;
    return read_data_(pc);
  }

  // Stores to data pass unseen, so once that is run, it may have changed at any time.
  bool take_change() override { return std::exchange(changed_, false) || runs_data_; }

 private:
  void on_store(const Access& /*access*/) override { changed_ = true; }

  const Image& image_;
  Reader read_data_;
  bool changed_ = false;
  bool runs_data_ = false;
};

}  // namespace mipsoc
