// One numbering for every register that can carry a data hazard.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

namespace mipsoc {

using Reg = uint8_t;

namespace reg {
constexpr Reg zero = 0, v0 = 2, a0 = 4, a1 = 5, a2 = 6, a3 = 7, gp = 28, sp = 29, ra = 31;
constexpr Reg f0 = 32, f12 = 44;
constexpr Reg lo = 64, hi = 65;  // adjacent, so that they form a pair as a double does
constexpr Reg flag0 = 66;        // the eight floating-point condition flags
constexpr Reg user_local = 74;   // where a Linux program's thread-local storage is
constexpr Reg count = 75;
constexpr Reg none = 76;  // the destination of an instruction that writes no word, or no pair
}  // namespace reg

class RegisterFile {
 public:
  uint32_t& operator[](Reg r) { return cells_[r]; }
  uint32_t operator[](Reg r) const { return cells_[r]; }

  // A double, or HI:LO. The even register holds the low word.
  uint64_t pair(Reg even) const {
    uint64_t value = 0;
    std::memcpy(&value, &cells_[even], sizeof value);
    return value;
  }
  void set_pair(Reg even, uint64_t value) { std::memcpy(&cells_[even], &value, sizeof value); }

  bool operator==(const RegisterFile&) const = default;

 private:
  std::array<uint32_t, reg::count> cells_{};
};

// "$t0", "$f2", "hi", "flag 3".
std::string register_name(Reg r);

// Reads "$t0", "$8" or "$f2".
std::optional<Reg> parse_register(std::string_view name);

}  // namespace mipsoc
