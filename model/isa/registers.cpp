#include "model/isa/registers.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace mipsoc {
namespace {

constexpr std::array<std::string_view, 32> names = {
    "zero", "at", "v0", "v1", "a0", "a1", "a2", "a3", "t0", "t1", "t2",
    "t3",   "t4", "t5", "t6", "t7", "s0", "s1", "s2", "s3", "s4", "s5",
    "s6",   "s7", "t8", "t9", "k0", "k1", "gp", "sp", "fp", "ra"};

std::optional<Reg> numbered(std::string_view digits, Reg first) {
  unsigned number = 0;

  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (error != std::errc() || end != digits.data() + digits.size() || number > 31)
    return std::nullopt;
  return static_cast<Reg>(first + number);
}

}  // namespace

std::string register_name(Reg r) {
  if (r < reg::f0) return fmt::format("${}", names[r]);
  if (r < reg::lo) return fmt::format("$f{}", r - reg::f0);
  if (r < reg::flag0) return r == reg::lo ? "lo" : "hi";
  return r == reg::user_local ? "UserLocal" : fmt::format("flag {}", r - reg::flag0);
}

std::optional<Reg> parse_register(std::string_view name) {
  if (!name.starts_with('$')) return std::nullopt;
  name.remove_prefix(1);
  const auto found = std::find(names.begin(), names.end(), name);
  if (found != names.end()) return static_cast<Reg>(found - names.begin());
  return name.starts_with('f') ? numbered(name.substr(1), reg::f0) : numbered(name, reg::zero);
}

}  // namespace mipsoc
