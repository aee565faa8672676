// IEEE 754's four ways to round, and the flags that rounding raises. The host's own modes and flags
// are not used: hosts differ in them, and WebAssembly has none.
#pragma once

#include <cmath>
#include <limits>

#include "model/isa/fcsr.h"

namespace mipsoc {

enum class Arithmetic : uint8_t { add, multiply, divide, root, copy };

struct Rounded {
  double value = 0;  // a single is kept exactly
  uint8_t flags = 0;
};

// The result must be a number. An operation that has one operand takes it twice.
Rounded round_exactly(Arithmetic arithmetic, double x, double y, bool single, Rounding rounding);

// Whether that is sure to give the host's result, and to raise no flag that is not set already.
template <class T>
bool nearest_will_do(T nearest, Fcsr fcsr) {
  return fcsr.rounding() == Rounding::nearest && (fcsr.bits & Fcsr::inexact) != 0 &&
         std::abs(nearest) > std::numeric_limits<T>::min() && !std::isinf(nearest);
}

inline double to_whole(double x, Rounding rounding) {
  switch (rounding) {
    case Rounding::nearest: return std::rint(x);
    case Rounding::to_zero: return std::trunc(x);
    case Rounding::up: return std::ceil(x);
    default: return std::floor(x);
  }
}

}  // namespace mipsoc
