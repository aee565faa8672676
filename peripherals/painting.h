// What a program has written after one base address, read as a picture.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "model/isa/image.h"

namespace mipsoc {

class Painting {
 public:
  // `constants` are the sorted numbers that the source writes in hex, as it does its colours.
  explicit Painting(std::span<const uint32_t> constants) : constants_(constants) {}

  // In address order. `before` is the page as the program was loaded. Returns false once it has
  // seen enough of an array to know it for one.
  bool add(uint32_t offset, const Page& page, const Page& before);

  // In words from the base: the first colour, and the word after the last.
  size_t start() const { return start_; }
  size_t end() const { return end_; }
  bool empty() const { return colours_ == 0; }

  // How much it looks like a picture.
  enum class Likeness : uint8_t {
    none,
    stray_colours,  // a counter could be that
    dots,
    colours,  // or an array of one value
    picture
  };

  struct Reading {
    Likeness likeness = Likeness::none;
    int columns = 0;
    size_t evidence = 0;  // for that many columns
  };
  Reading read() const;

  struct Rows {
    int count;
    bool copy_follows;  // games keep one, to rub their sprites out with
  };
  Rows rows(int columns) const;

 private:
  uint32_t cell_for(uint32_t word, uint32_t left) const;
  uint32_t at(size_t index) const { return index < cells_.size() ? cells_[index] : 0; }
  size_t length() const;
  double share_continued(std::span<const size_t> edges, size_t stride, bool slanted) const;
  Reading read_edges() const;
  std::optional<Reading> read_shades() const;
  bool is_copied(size_t size, double least_share) const;
  std::pair<size_t, size_t> colours_and_others(size_t first, size_t end) const;

  std::span<const uint32_t> constants_;
  std::vector<uint32_t> cells_;  // 0 where it is black or untouched
  std::vector<size_t> edges_;    // where a cell differs from the one on its left
  size_t start_ = 0, end_ = 0;
  size_t colours_ = 0, chosen_colours_ = 0;
  int array_pages_ = 0;
};

}  // namespace mipsoc
