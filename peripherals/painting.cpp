#include "peripherals/painting.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <cstring>

namespace mipsoc {
namespace {

// A cell is a colour in its low 24 bits, with this if a person chose it. Or else it is `other`.
constexpr uint32_t chosen = 1 << 24, other = 1U << 31;

constexpr size_t fewest_columns = 8, most_columns = 1024, most_rows = 1024;
constexpr size_t most_samples = 4096;

bool is_colour(uint32_t cell) { return cell != 0 && cell != other; }

std::array<int, 3> channels_of(uint32_t word) {
  return {static_cast<int>(word >> 16 & 0xff), static_cast<int>(word >> 8 & 0xff),
          static_cast<int>(word & 0xff)};
}

int distance_between(uint32_t a, uint32_t b) {
  const auto [from, to] = std::pair(channels_of(a), channels_of(b));
  return std::abs(from[0] - to[0]) + std::abs(from[1] - to[1]) + std::abs(from[2] - to[2]);
}

// Such as yellow or a grey, which nobody needs to write in hex.
bool is_plain_colour(uint32_t word) {
  const auto c = channels_of(word);
  return (c[0] == c[1] && c[1] == c[2]) ||
         std::ranges::all_of(c, [](int level) { return level == 0 || level == 0xff; });
}

// Screens are seldom tall or very flat. A pattern that repeats along a row fits any narrow one.
double weight_of_shape(size_t columns, size_t size, bool patterned) {
  const size_t square = columns * columns;
  if (size <= square / 4) return 0.75;
  if (size <= square) return 1;
  if (size <= 2 * square) return patterned ? 0.8 : 1;
  return size <= 4 * square ? 0.7 : 0.3;
}

// Odd, so that the samples do not all fall in one column.
size_t sample_step(size_t count) { return count / most_samples | 1; }

}  // namespace

uint32_t Painting::cell_for(uint32_t word, uint32_t left) const {
  const uint32_t rgb = word & 0xffffff, top = word >> 24;
  if (top >= 0x10 && top != 0xff) return other;  // games keep an alpha or a direction there
  const bool in_source = std::ranges::binary_search(constants_, word);
  if (top != 0 && !in_source) return other;
  if (word > 0xffff0000 && word < 0xffff0020) return other;  // a device's address
  if (rgb == 0) return 0;
  if (rgb <= 0xfff && rgb != 0xff) return other;  // a small number
  if (in_source) return rgb | chosen;
  if ((rgb & 0xf0f0f0) == 0) return other;  // or several, in bytes
  if (is_plain_colour(rgb)) return rgb | chosen;
  const bool decimal = rgb % 1000 == 0 || rgb % 1000 == 999;  // such as an array's "infinity"
  if (left != 0 && distance_between(word, left) <= 48 && rgb > 0xffff) return rgb;
  return rgb > 0xffff && !decimal ? rgb : other;
}

bool Painting::add(uint32_t offset, const Page& page, const Page& before) {
  if (page == before) return true;
  constexpr size_t page_words = page_size / 4;
  const size_t first = offset / 4;
  cells_.resize(first + page_words);
  size_t like_a_picture = 0, unlike_a_picture = 0;
  uint32_t left = 0, left_cell = 0;
  for (size_t i = first; i < first + page_words; ++i) {
    uint32_t word = 0;
    std::memcpy(&word, &page[4 * (i - first)], 4);
    if (std::memcmp(&word, &before[4 * (i - first)], 4) == 0) word = 0;
    const uint32_t cell = cells_[i] = word == left ? left_cell : cell_for(word, left);
    if (i != 0 && cell != cells_[i - 1] && cell != other && cells_[i - 1] != other)
      edges_.push_back(i);
    if (is_colour(cell)) {
      if (colours_++ == 0) start_ = i;
      end_ = i + 1;
      chosen_colours_ += cell / chosen;
    }
    const bool noise = cell != 0 && cell < chosen && distance_between(word, left) > 48;
    if (cell != 0) ++(cell == other || noise ? unlike_a_picture : like_a_picture);
    left = word;
    left_cell = cell;
  }
  constexpr int most_array_pages = 4;
  return unlike_a_picture <= std::max(like_a_picture, page_words / 16) ||
         ++array_pages_ < most_array_pages;
}

std::pair<size_t, size_t> Painting::colours_and_others(size_t first, size_t end) const {
  size_t colours = 0, others = 0;
  for (size_t i = first; i < std::min(end, cells_.size()); ++i) {
    colours += is_colour(cells_[i]) ? 1 : 0;
    others += cells_[i] == other ? 1 : 0;
  }
  return {colours, others};
}

// Without the last few colours, which may have been drawn off the screen.
size_t Painting::length() const {
  size_t length = end_;
  for (size_t spare = colours_ / 50; spare != 0 || !is_colour(cells_[length - 1]); --length)
    spare -= is_colour(cells_[length - 1]) ? 1 : 0;
  return length;
}

// How many of the edges go on `stride` words later.
double Painting::share_continued(std::span<const size_t> edges, size_t stride, bool slanted) const {
  double sum = 0, samples = 0;
  for (size_t n = 0; n < edges.size(); n += sample_step(edges.size()), ++samples) {
    const size_t edge = edges[n], below = edge + stride;
    const auto is_at = [&](size_t i) {
      return at(i) == cells_[edge] && at(i - 1) == cells_[edge - 1];
    };
    sum += is_at(below) ? 1 : slanted && (is_at(below - 1) || is_at(below + 1)) ? 0.9 : 0;
  }
  return sum / std::max(samples, 1.0);
}

// With the right length of row, the outlines of shapes run on from each row to the next.
Painting::Reading Painting::read_edges() const {
  const size_t size = length();
  const auto score = [this](size_t stride) { return share_continued(edges_, stride, true); };
  // With no outlines, the smallest square that holds it.
  size_t columns = std::clamp(std::bit_ceil(static_cast<size_t>(std::sqrt(size - 1)) + 1),
                              2 * fewest_columns, most_columns);
  double best = 0, share = 0, half_share = 0;
  double narrower = score(fewest_columns / 2);
  for (size_t width = fewest_columns; width <= most_columns; width *= 2) {
    const double here = score(width);
    const double weight = weight_of_shape(width, size, narrower > 0.9 * here);
    if (here * weight > std::max(best, 0.1)) {
      best = here * weight;
      columns = width;
      share = here;
      half_share = narrower;
    }
    narrower = here;
  }

  // Any stride fits a chessboard, but noise is never the same two rows down.
  const bool chequered = share_continued(edges_, 2 * columns, false) > 0.7;
  const double by_chance = chequered ? 0 : std::min(score(columns + 6), score(columns + 12));
  const auto evidence =
      static_cast<size_t>(std::max(share - by_chance, 0.0) * static_cast<double>(edges_.size()));
  const auto [colours, others] = colours_and_others(start_, size);
  if (colours < 3 * others) return {Likeness::stray_colours, static_cast<int>(columns), evidence};

  const bool by_hand = 4 * chosen_colours_ >= colours_;
  const bool flat = 2 * edges_.size() <= colours_;
  const bool same_all_through = half_share > 0.97;  // as an array of records is
  const bool shapes = share - by_chance >= 0.25 && !same_all_through &&
                      (by_hand ? evidence >= 6 : flat && evidence >= 48);
  const auto is_a_new_colour = [this](size_t edge) {
    return cells_[edge] > chosen + 0xffff && cells_[edge - 1] > chosen;
  };
  const bool bands = colours >= 256 && 16 * edges_.size() <= colours &&
                     std::ranges::any_of(edges_, is_a_new_colour);
  Likeness likeness = chosen_colours_ >= 2 ? Likeness::dots : Likeness::stray_colours;
  if (colours >= 8 && (by_hand || flat)) likeness = Likeness::colours;
  if (shapes || bands) likeness = Likeness::picture;
  return {likeness, static_cast<int>(columns), evidence};
}

// A photograph or a gradient has no outlines, but each pixel is like the one above it.
std::optional<Painting::Reading> Painting::read_shades() const {
  if (colours_ < 1024 || 4 * colours_ < 3 * end_ || 4 * edges_.size() < colours_) return {};
  int reddest = 0, least_red = 0xff;  // a row of large numbers differs in its low bytes alone
  for (size_t i = 0; i < end_; i += sample_step(end_)) {
    if (!is_colour(cells_[i])) continue;
    reddest = std::max(reddest, channels_of(cells_[i])[0]);
    least_red = std::min(least_red, channels_of(cells_[i])[0]);
  }
  if (reddest - least_red < 32) return {};

  std::optional<Reading> reading;
  double least = 24;
  for (size_t width = fewest_columns; width <= most_columns && 8 * width <= end_; width *= 2) {
    if (end_ > 2 * width * width) continue;
    double sum = 0, samples = 0;
    for (size_t i = width; i < end_; i += sample_step(end_), ++samples)
      sum += distance_between(cells_[i], cells_[i - width]);
    if (sum / samples >= least) continue;
    least = sum / samples;
    reading = {Likeness::picture, static_cast<int>(width), colours_ / 4};
  }
  return reading;
}

Painting::Reading Painting::read() const {
  if (empty()) return {};
  Reading reading = read_edges();
  if (reading.likeness == Likeness::stray_colours && chosen_colours_ == 0 && colours_ < 16)
    reading.likeness = Likeness::none;
  return reading.likeness == Likeness::picture ? reading : read_shades().value_or(reading);
}

// Whether the shapes in the first `size` words are there again in the next, and not just because
// they repeat all the way down.
bool Painting::is_copied(size_t size, double least_share) const {
  const std::span<const size_t> edges(edges_.begin(), std::ranges::lower_bound(edges_, size));
  const double copied = share_continued(edges, size, false);
  return edges.size() >= 64 && copied > least_share &&
         share_continued(edges, size / 2, false) < copied / 2;
}

Painting::Rows Painting::rows(int columns) const {
  const auto width = static_cast<size_t>(columns);
  size_t rows = std::max<size_t>(std::bit_ceil(width) / 2, 1);
  // A small screen is square, unless its picture ends half-way down.
  if (width <= 32 && colours_and_others((rows - 1) * width, rows * width).first < width / 2)
    rows *= 2;
  for (; rows < std::min(4 * width, most_rows); rows *= 2) {
    const size_t size = rows * width;
    if (start_ >= size) continue;
    const auto [colours, others] = colours_and_others(size + width, 2 * size);
    if (colours <= others) break;
    if (width >= 64 && is_copied(size, rows < width ? 0.5 : 0.9))
      return {static_cast<int>(rows), true};
  }
  return {static_cast<int>(rows), false};
}

}  // namespace mipsoc
