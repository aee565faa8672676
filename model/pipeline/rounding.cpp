#include "model/pipeline/rounding.h"

#include <algorithm>
#include <bit>
#include <optional>

namespace mipsoc {
namespace {

// (nearest + a little) * 2^scale. Only the sign of that little matters. The scale keeps the host's
// arithmetic clear of overflow and underflow.
struct Unrounded {
  double nearest = 0;
  double error = 0;
  int scale = 0;
};

// Where a zero or an infinity takes part, or a sum is zero, nothing is rounded.
std::optional<Rounded> special_case(Arithmetic arithmetic, double x, double y, Rounding rounding) {
  const bool infinite = std::isinf(x) || std::isinf(y);
  if (arithmetic == Arithmetic::add) {
    if (x + y == 0) return Rounded{rounding == Rounding::down ? -(-x - y) : x + y};
    return infinite || x == 0 || y == 0 ? std::optional(Rounded{x + y}) : std::nullopt;
  }
  if (!infinite && x != 0 && y != 0) return std::nullopt;
  if (arithmetic == Arithmetic::multiply) return Rounded{x * y};
  if (arithmetic != Arithmetic::divide) return Rounded{x};
  return Rounded{x / y, y == 0 && !infinite ? Fcsr::by_zero : uint8_t{0}};
}

// The error of each of the host's operations can be found exactly.
Unrounded calculate(Arithmetic arithmetic, double x, double y) {
  if (arithmetic == Arithmetic::add && std::abs(x) < std::abs(y)) std::swap(x, y);
  int x_scale = 0, y_scale = 0;
  x = std::frexp(x, &x_scale);
  y = std::frexp(y, &y_scale);
  switch (arithmetic) {
    case Arithmetic::add:
      y = std::ldexp(y, std::max(y_scale - x_scale, -200));
      return {x + y, y - (x + y - x), x_scale};
    case Arithmetic::multiply: return {x * y, std::fma(x, y, -(x * y)), x_scale + y_scale};
    case Arithmetic::divide: return {x / y, std::fma(-(x / y), y, x) / y, x_scale - y_scale};
    case Arithmetic::root: {
      const int odd = x_scale & 1;
      const double radicand = std::ldexp(x, odd), root = std::sqrt(radicand);
      return {root, std::fma(-root, root, radicand), (x_scale - odd) / 2};
    }
    default: return {x, 0, x_scale};
  }
}

template <class T>
Rounded round_to(const Unrounded& x, Rounding rounding) {
  using Format = std::numeric_limits<T>;
  const bool negative = x.nearest < 0;
  const bool away = rounding == (negative ? Rounding::down : Rounding::up);

  // The magnitude is significand * 2^scale, with the error as the last bit.
  int scale = 0;
  auto significand = static_cast<uint64_t>(std::frexp(std::abs(x.nearest), &scale) * 0x1p62);
  if (x.error != 0) significand = (x.error < 0) == negative ? significand + 1 : significand - 1;
  scale += x.scale - 62;

  const auto without = [&](int bits) {
    const uint64_t half = uint64_t{1} << (std::min(bits, 63) - 1);
    const uint64_t kept = significand / half / 2, rest = significand % (2 * half);
    const bool up = rounding == Rounding::nearest ? rest + kept % 2 > half : away && rest != 0;
    return std::pair{kept + (up ? 1 : 0), rest != 0};
  };
  const int width = static_cast<int>(std::bit_width(significand));
  const int spare = width - Format::digits, lacking = Format::min_exponent - (scale + width);
  const int dropped = spare + std::max(lacking, 0);  // a subnormal has fewer bits
  const auto [kept, inexact] = without(dropped);

  Rounded result{std::ldexp(static_cast<double>(kept), scale + dropped)};
  // A result is tiny if it would be so after rounding with all its bits.
  const bool tiny = lacking > static_cast<int>(without(spare).first >> Format::digits);
  if (inexact) result.flags = tiny ? Fcsr::inexact | Fcsr::underflow : Fcsr::inexact;
  if (result.value > Format::max()) {
    result = {away || rounding == Rounding::nearest ? Format::infinity() : Format::max(),
              Fcsr::inexact | Fcsr::overflow};
  }
  if (negative) result.value = -result.value;
  return result;
}

}  // namespace

[[gnu::noinline]] Rounded round_exactly(Arithmetic arithmetic, double x, double y, bool single,
                                        Rounding rounding) {
  if (const std::optional<Rounded> result = special_case(arithmetic, x, y, rounding))
    return *result;
  const Unrounded unrounded = calculate(arithmetic, x, y);
  return single ? round_to<float>(unrounded, rounding) : round_to<double>(unrounded, rounding);
}

}  // namespace mipsoc
