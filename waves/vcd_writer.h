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
  static char* put_binary(char* out, unsigned width, uint64_t value) {
    const int unused = std::countl_zero(value | 1);
    value <<= unused;
#pragma GCC unroll 8
    for (unsigned digit = 0; digit < width; digit += 8) {
      std::memcpy(out + digit, digits_of_byte[value >> (56 - digit) & 0xff].data(), 8);
    }
    return out + 64 - unused;
  }

  char* start_cycle(uint64_t cycle);
  char* put_time(char* out, std::string_view rest) const;
  void end_cycle(char* out);
  void flush();

  TextSink sink_;
  std::vector<Signal> signals_;
  std::vector<Ending> endings_;
  std::vector<uint64_t> values_;  // of write_cycle()
  std::vector<char> buffer_;
  size_t used_ = 0;
  uint64_t flushed_ = 0;
  uint64_t cycle_ = 0;
  std::array<char, 24> stamp_{};  // '#' and the cycle, but for its last digit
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
      out = put_binary(out, width, value);
    }
    const Ending ending = endings[signal];
    std::memcpy(out, &ending, sizeof ending);
    out += ending.size;
  }

  // What it has written before.
  void text(std::string_view changes) { out += changes.copy(out, changes.size()); }
};

void VcdWriter::write_changes(uint64_t cycle, const auto& changes) {
  end_cycle(changes(Put{start_cycle(cycle), endings_.data()}).out);
}

}  // namespace mipsoc
