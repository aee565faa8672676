// Writes a Value Change Dump. Cycle n starts at n ns, so a viewer's cursor shows the cycle.
#pragma once

#include <bit>

#include "support/text.h"
#include "waves/signals.h"

namespace mipsoc {

class VcdWriter {
 public:
  // The writer adds the clock.
  VcdWriter(const std::vector<Signal>& signals, TextSink sink);

  struct Put;

  // `changes(put)` calls `put(signal, width, value)` for each signal that has changed, and returns
  // `put`. In the first cycle, and in the first after a gap, that is all of them.
  void write_changes(uint64_t cycle, const auto& changes);

  // The same, from one value for each signal.
  void write_cycle(uint64_t cycle, std::span<const uint64_t> values);

  uint64_t bytes() const { return flushed_ + used_; }
  void finish();

 private:
  static constexpr size_t flush_at = 1 << 16;

  // The identifier and the line end. A vector's starts with a space.
  struct Ending {
    std::array<char, 7> text{};
    uint8_t size = 0;
  };

  static constexpr auto digits_of_byte = [] {
    std::array<std::array<char, 8>, 256> table{};
    for (size_t byte = 0; byte < table.size(); ++byte) {
      for (size_t bit = 0; bit < 8; ++bit) table[byte][bit] = (byte << bit & 0x80) != 0 ? '1' : '0';
    }
    return table;
  }();

  // Without leading zeros, eight digits at a time. It writes past its end.
  template <class Word>
  static char* put_binary(char* out, unsigned width, Word value) {
    constexpr unsigned bits = 8 * sizeof value;
    const int unused = std::countl_zero(value | 1);
    value <<= unused;
#pragma GCC unroll 8
    for (unsigned digit = 0; digit < width; digit += 8) {
      std::memcpy(out + digit, digits_of_byte[value >> (bits - 8 - digit) & 0xff].data(), 8);
    }
    return out + bits - unused;
  }

  char* put_time(char* out, std::string_view rest) const {
    std::memcpy(out, stamp_.data(), stamp_.size());
    out += stamp_size_;
    *out++ = last_digit_;
    return out + rest.copy(out, rest.size());
  }

  [[gnu::noinline]] char* go_to(uint64_t cycle, char* out);
  [[gnu::noinline]] void flush();

  TextSink sink_;
  std::vector<Signal> signals_;
  std::vector<Ending> endings_;
  std::vector<uint64_t> values_;  // of write_cycle()
  std::vector<char> buffer_;
  size_t used_ = 0;
  uint64_t flushed_ = 0;
  uint64_t cycle_ = 0;
  std::array<char, 24> stamp_{'#'};  // '#' and the cycle, but for its last digit
  char last_digit_ = '9';
  size_t stamp_size_ = 0;
};

struct VcdWriter::Put {
  char* out;
  const Ending* endings;

  void operator()(size_t signal, unsigned width, uint64_t value) {
    if (width == 1) {
      *out++ = static_cast<char>('0' + value);
    } else {
      *out++ = 'b';
      out = width > 32 ? put_binary(out, width, value)
                       : put_binary(out, width, static_cast<uint32_t>(value));
    }
    const Ending& ending = endings[signal];
    const size_t size = ending.size;
    std::memcpy(out, &ending, sizeof ending);
    out += size;
  }

  // What it has written before. It reads and writes up to `piece` bytes past the end.
  static constexpr size_t piece = 64;
  void text(const char* changes, size_t size) {
    for (size_t at = 0; at < size; at += piece) std::memcpy(out + at, changes + at, piece);
    out += size;
  }
};

void VcdWriter::write_changes(uint64_t cycle, const auto& changes) {
  char* out = &buffer_[used_];
  if (cycle == cycle_ + 1 && last_digit_ != '9') [[likely]] {
    ++last_digit_;
  } else {
    out = go_to(cycle, out);
  }
  cycle_ = cycle;
  out = changes(Put{put_time(out, "0\n1!\n"), endings_.data()}).out;
  used_ = static_cast<size_t>(put_time(out, "5\n0!\n") - buffer_.data());
  if (used_ >= flush_at) flush();
}

}  // namespace mipsoc
