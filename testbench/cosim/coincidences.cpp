#include "testbench/cosim/coincidences.h"

#include <fmt/core.h>

namespace mipsoc {
namespace {

constexpr std::array<std::string_view, Coincidences::causes> names = {
    "data",      "long op",   "ID guess", "late guess", "drain",
    "interrupt", "exception", "icache",   "dcache"};

constexpr size_t bit(Cause cause) { return size_t{1} << static_cast<size_t>(cause); }

template <class Predicate>
size_t count_pairs(Predicate holds) {
  size_t count = 0;
  for (uint8_t a = 0; a < Coincidences::causes; ++a) {
    for (uint8_t b = 0; b < a; ++b) count += holds(Cause{a}, Cause{b}) ? 1U : 0U;
  }
  return count;
}

}  // namespace

void Coincidences::add(const Coincidences& other) {
  for (size_t set = 0; set < cycles_.size(); ++set) cycles_[set] += other.cycles_[set];
}

uint64_t Coincidences::between(Cause a, Cause b) const {
  uint64_t total = 0;
  for (size_t set = 0; set < cycles_.size(); ++set) {
    if ((set & bit(a)) != 0 && (set & bit(b)) != 0) total += cycles_[set];
  }
  return total;
}

bool Coincidences::can_meet(Cause a, Cause b) {
  // ID holds a branch, or a syscall, or an interrupted instruction, which is neither. And an
  // exception keeps the load or store behind it away from the cache.
  const size_t pair = bit(a) | bit(b);
  const size_t in_id = bit(Cause::wrong_guess_in_id) | bit(Cause::drain) | bit(Cause::interrupt);
  return (pair & ~in_id) != 0 && pair != (bit(Cause::exception) | bit(Cause::dcache_miss));
}

size_t Coincidences::pairs_met() const {
  return count_pairs([this](Cause a, Cause b) { return between(a, b) > 0; });
}

size_t Coincidences::pairs_possible() { return count_pairs(can_meet); }

std::string Coincidences::table() const {
  std::string text = fmt::format("{:10}", "");
  for (size_t column = 0; column + 1 < causes; ++column)
    text += fmt::format("{:>11}", names[column]);
  for (uint8_t row = 1; row < causes; ++row) {
    text += fmt::format("\n{:10}", names[row]);
    for (uint8_t column = 0; column < row; ++column) {
      const uint64_t cycles = between(Cause{row}, Cause{column});
      const bool never = cycles == 0 && !can_meet(Cause{row}, Cause{column});
      text += fmt::format("{:>11}", never ? "-" : std::to_string(cycles));
    }
  }
  return text + '\n';
}

}  // namespace mipsoc
