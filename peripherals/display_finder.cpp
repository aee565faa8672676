#include "peripherals/display_finder.h"

#include <algorithm>
#include <bit>

namespace mipsoc {
namespace {

constexpr uint32_t largest_picture = 4 << 20;  // in bytes

uint32_t last_byte_from(uint32_t base) { return base + std::min(largest_picture - 1, ~base); }

}  // namespace

std::array<uint32_t, 5> display_bases(const MemoryMap& map) {
  std::array bases = {map.extern_base, map.gp, map.data_base, map.heap_base, map.devices.base};
  std::ranges::sort(bases);
  return bases;
}

// Returns false if what it found is an array.
bool DisplayFinder::gather(Painting& painting, uint32_t base, uint32_t first, uint32_t last,
                           const View& view) const {
  static constexpr Page blank{};
  Page page;
  for (auto at = std::ranges::lower_bound(view.pages, first); at != view.pages.end() && *at <= last;
       ++at) {
    view.read(*at, page);
    const auto loaded = image_.data.find(*at);
    if (!painting.add(*at - base, page, loaded == image_.data.end() ? blank : loaded->second))
      return false;
  }
  return true;
}

int DisplayFinder::columns_for(const Painting::Reading& reading) const {
  const StatedDisplay& stated = clues_.stated;
  const uint32_t most = stated.width.value_or(1024) / stated.unit_width.value_or(1);
  if (stated.width && (stated.unit_width || !std::has_single_bit(most)))
    return static_cast<int>(most);
  if (header_ && reading.likeness != Painting::Likeness::picture) return header_->columns();
  return std::min(reading.columns, static_cast<int>(std::max(most, 1U)));
}

// The more reason there is to expect a picture at `base`, the less it need look like one.
std::optional<DisplayFinder::Sighting> DisplayFinder::judge(const Painting& painting, uint32_t base,
                                                            const View& view) const {
  using enum Painting::Likeness;
  const StatedDisplay& stated = clues_.stated;
  const bool at_gp = base == image_.map.gp, lively = view.reads_keys || view.sleeps;
  const bool sized = stated.width || stated.unit_width;
  Painting::Likeness needed = lively || sized ? colours : picture;
  if (view.reads_keys) needed = dots;
  if (stated.base == base || (at_gp && (lively || sized))) needed = stray_colours;
  const Painting::Reading reading = painting.read();
  if (reading.likeness < needed) return std::nullopt;

  const int columns = columns_for(reading);
  // Of two pictures, the one among the variables is likely to be a sprite or a back buffer.
  const size_t weight = base == image_.map.data_base ? 1 : 4;
  return Sighting{base, columns, painting.rows(columns), weight * (reading.evidence + 1)};
}

std::optional<DisplayFinder::Sighting> DisplayFinder::search(const View& view) const {
  const MemoryMap& map = image_.map;
  if (const std::optional<uint32_t> base = clues_.stated.base; base && *base % page_size == 0) {
    Painting painting(clues_.constants);
    gather(painting, *base, *base, last_byte_from(*base), view);
    const std::optional<Sighting> sighting = judge(painting, *base, view);
    if (sighting && painting.start() < static_cast<size_t>(sighting->columns * sighting->columns))
      return Sighting{*base, sighting->columns, sighting->rows, SIZE_MAX / 2 + sighting->evidence};
  }

  std::optional<Sighting> best;
  const std::array bases = display_bases(map);
  for (size_t next = 0; next < bases.size();) {
    // A large picture runs on past the next base.
    const uint32_t base = bases[next];
    Painting painting(clues_.constants);
    for (bool runs_on = true; runs_on;) {
      const uint32_t first = bases[next++];
      const bool near = next < bases.size() && bases[next] <= last_byte_from(base);
      runs_on =
          gather(painting, base, first, near ? bases[next] - 1 : last_byte_from(base), view) &&
          near;
      if (!runs_on) break;
      constexpr size_t two_rows = 2048;
      const bool reaches_it =
          !painting.empty() && painting.end() + two_rows > (bases[next] - base) / 4;
      const bool unused_heap =
          bases[next] == map.heap_base && !view.used_heap && !clues_.names_heap;
      runs_on = reaches_it || (unused_heap && base == map.data_base);
    }
    const std::optional<Sighting> sighting = judge(painting, base, view);
    if (sighting && (!best || sighting->evidence > best->evidence)) best = sighting;
  }
  return best;
}

void DisplayFinder::look(const View& view) {
  expected_ |= view.reads_keys && clues_.stated.has_sizes();
  std::optional<Sighting> now = search(view);
  if (!now) return;
  if (best_ && best_->base == now->base && best_->columns == now->columns) {
    now->evidence = std::max(now->evidence, best_->evidence);
    if (best_->rows.copy_follows ||
        (!now->rows.copy_follows && now->rows.count < best_->rows.count))
      now->rows = best_->rows;
  }
  if (!best_ ||
      std::pair(now->evidence, now->columns) >= std::pair(best_->evidence, best_->columns))
    best_ = now;
}

std::optional<Display> DisplayFinder::display() const {
  const StatedDisplay& stated = clues_.stated;
  if (!best_ && !expected_) return std::nullopt;
  const auto given = [](std::optional<uint32_t> size, int otherwise) {
    return size ? static_cast<int>(*size) : otherwise;
  };
  const int columns = best_ ? best_->columns : 1, rows = best_ ? best_->rows.count : 1;
  const int unit = stated.width    ? std::max(given(stated.width, 0) / columns, 1)
                   : stated.height ? std::max(given(stated.height, 0) / rows, 1)
                                   : bitmap_of(columns, rows, 0).unit_width;
  BitmapSettings bitmap;
  bitmap.unit_width = given(stated.unit_width, unit);
  bitmap.unit_height = given(stated.unit_height, bitmap.unit_width);
  bitmap.width = given(stated.width, columns * bitmap.unit_width);
  bitmap.height = given(stated.height, rows * bitmap.unit_height);
  bitmap.base = best_ ? best_->base : stated.base.value_or(image_.map.data_base);
  if (!bitmap.fits()) bitmap = bitmap_of(columns, rows, bitmap.base);

  constexpr const char* painted = "what the program paints";
  if (stated.origin.empty()) return Display{bitmap, painted};
  const bool all_stated = stated.has_sizes() && (!best_ || stated.base == bitmap.base);
  return Display{bitmap, all_stated ? stated.origin : stated.origin + " and " + painted};
}

}  // namespace mipsoc
