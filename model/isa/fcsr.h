// The FPU's control and status register.
#pragma once

#include <cstdint>

namespace mipsoc {

enum class Rounding : uint8_t { nearest, to_zero, up, down };

struct Fcsr {
  // IEEE 754's five flags. Each stays set until ctc1 clears it.
  static constexpr uint8_t inexact = 0x04, underflow = 0x08, overflow = 0x10, by_zero = 0x20,
                           invalid = 0x40;

  // A copy of the condition flags. The branches read them in the register file.
  static constexpr uint8_t conditions = 8;

  uint32_t bits = 0;

  void write(uint32_t value) { bits = value & 0xff83ffff; }
  Rounding rounding() const { return static_cast<Rounding>(bits % 4); }

  uint32_t condition(unsigned n) const { return bits >> place_of(n) & 1; }
  void set_condition(unsigned n, bool value) {
    bits = (bits & ~(1U << place_of(n))) | uint32_t{value} << place_of(n);
  }

  bool operator==(const Fcsr&) const = default;

 private:
  static unsigned place_of(unsigned condition) { return condition == 0 ? 23 : 24 + condition; }
};

}  // namespace mipsoc
