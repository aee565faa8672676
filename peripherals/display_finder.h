// Works out the settings of the bitmap display from the clues, and from what has been painted. It
// only looks at memory, as the display itself does, so no run depends on it.
#pragma once

#include <functional>

#include "peripherals/bitmap_settings.h"
#include "peripherals/display_clues.h"
#include "peripherals/painting.h"

namespace mipsoc {

// The five that MARS offers, in address order.
std::array<uint32_t, 5> display_bases(const MemoryMap& map);

class DisplayFinder {
 public:
  // `header` is what a course template's comments give. The other two must outlive it.
  DisplayFinder(const DisplayClues& clues, const Image& image, std::optional<BitmapSettings> header)
      : clues_(clues),
        image_(image),
        header_(header),
        expected_(header && clues.stated.has_sizes()) {}

  struct View {
    std::span<const uint32_t> pages;  // that may have been written, in address order
    std::function<void(uint32_t address, Page& page)> read;
    bool used_heap = false;
    bool reads_keys = false;
    bool sleeps = false;
  };

  // What it has seen before counts too, so a screen that has just been cleared keeps its shape.
  void look(const View& view);

  std::optional<Display> display() const;

 private:
  struct Sighting {
    uint32_t base;
    int columns;
    Painting::Rows rows;
    size_t evidence;
  };

  std::optional<Sighting> search(const View& view) const;
  bool gather(Painting& painting, uint32_t base, uint32_t first, uint32_t last,
              const View& view) const;
  int columns_for(const Painting::Reading& reading) const;
  std::optional<Sighting> judge(const Painting& painting, uint32_t base, const View& view) const;

  const DisplayClues& clues_;
  const Image& image_;
  std::optional<BitmapSettings> header_;
  std::optional<Sighting> best_;
  bool expected_;  // the stated one, though nothing is painted yet
};

}  // namespace mipsoc
