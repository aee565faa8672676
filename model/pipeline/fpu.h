// IEEE 754 arithmetic, which never traps. MARS always rounds to nearest even. The architecture
// rounds as FCSR says, and keeps the flags there.
#pragma once

#include <bit>
#include <cmath>
#include <limits>

#include "model/isa/cp0.h"
#include "model/isa/registers.h"
#include "model/pipeline/rounding.h"

namespace mipsoc {

inline uint64_t raw_bits(uint32_t word) { return word; }
inline uint64_t raw_bits(float x) { return std::bit_cast<uint32_t>(x); }
inline uint64_t raw_bits(double x) { return std::bit_cast<uint64_t>(x); }

// For one instruction. `T` is float or double.
class Fpu {
 public:
  explicit Fpu(const Cp0& cp0) : mars_(cp0.isa == Isa::mars), fcsr_(cp0.fcsr) {}

  // Those that it has raised.
  uint8_t flags() const { return flags_; }

  // clang-format off
  template <class T> T add(T x, T y)      { return rounded(x + y, Arithmetic::add, x, y); }
  template <class T> T multiply(T x, T y) { return rounded(x * y, Arithmetic::multiply, x, y); }
  template <class T> T divide(T x, T y)   { return rounded(x / y, Arithmetic::divide, x, y); }
  template <class T> T root(T x)          { return rounded(std::sqrt(x), Arithmetic::root, x, x); }
  template <class T> T convert(auto x)    { return rounded(static_cast<T>(x), Arithmetic::copy, x, x); }
  // clang-format on

  template <class T>
  uint32_t compare(T x, T y, uint32_t condition) {
    constexpr uint32_t unordered = 1, equal = 2, less = 4, wants_order = 8;
    if (std::isunordered(x, y)) {
      if ((condition & wants_order) != 0 || signals(x) || signals(y)) flags_ |= Fcsr::invalid;
      return condition & unordered;
    }
    return ((condition & equal) != 0 && x == y) || ((condition & less) != 0 && x < y);
  }

  // What does not fit becomes the largest integer. MARS judges that before it rounds.
  uint32_t to_word(double x, Rounding rounding) {
    const double whole = to_whole(x, rounding), judged = mars_ ? x : whole;
    if (!(judged >= INT32_MIN && judged <= INT32_MAX)) {
      flags_ |= Fcsr::invalid;
      return INT32_MAX;
    }
    if (whole != x) flags_ |= Fcsr::inexact;
    return static_cast<uint32_t>(static_cast<int32_t>(whole));
  }

  // cvt.w. MARS's truncates, saturates, and makes NaN zero.
  uint32_t to_word(double x) {
    if (!mars_) return to_word(x, fcsr_.rounding());
    return std::isnan(x) ? 0 : to_word(std::fmax(x, INT32_MIN), Rounding::to_zero);
  }

 private:
  template <class T>
  static constexpr uint64_t top_of_fraction = uint64_t{1} << (std::numeric_limits<T>::digits - 2);

  // Before Release 5, that bit marks a signalling NaN, and not a quiet one as in MARS.
  template <class T>
  static bool signals(T x) {
    return std::isnan(x) && (raw_bits(x) & top_of_fraction<T>) != 0;
  }

  // Hosts differ in which NaN they make, so every NaN result is this one.
  template <class T>
  T quiet_nan() const {
    if constexpr (sizeof(T) == 4) {
      return std::bit_cast<T>(mars_ ? 0x7fc00000 : 0x7fbfffff);
    } else {
      return std::bit_cast<T>(mars_ ? 0x7ff8000000000000 : 0x7ff7ffffffffffff);
    }
  }

  // `nearest` is the host's result.
  template <class T, class Operand>
  T rounded(T nearest, Arithmetic arithmetic, Operand x, Operand y) {
    if (std::isnan(nearest)) [[unlikely]] {
      if (signals(x) || signals(y) || !std::isunordered(x, y)) flags_ |= Fcsr::invalid;
      return quiet_nan<T>();
    }
    if (mars_ || nearest_will_do(nearest, fcsr_)) [[likely]]
      return nearest;
    const Rounded result = round_exactly(arithmetic, x, y, sizeof(T) == 4, fcsr_.rounding());
    flags_ |= result.flags;
    return static_cast<T>(result.value);
  }

  bool mars_;
  Fcsr fcsr_;
  uint8_t flags_ = 0;
};

// After an operation that writes `dest`.
inline void update_fcsr(Cp0& cp0, Reg dest, uint64_t result, uint8_t flags) {
  const bool compared = dest >= reg::flag0 && dest != reg::none;
  if ((flags == 0 && !compared) || cp0.isa == Isa::mars) return;
  cp0.fcsr.bits |= flags;
  if (compared) cp0.fcsr.set_condition(dest - reg::flag0, result != 0);
}

}  // namespace mipsoc
