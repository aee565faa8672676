// The writes that a student's core prints, among whatever else its simulator says.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace mipsoc {

// A number that has an x or a z in it, or is garbled, is absent.
struct Printed {
  std::optional<double> time;
  std::optional<uint32_t> pc;
  bool store = false;
  std::optional<uint32_t> place;
  std::optional<uint32_t> value;
  std::string text;  // safe to show

  bool has_unknowns() const { return !place || !value; }
};

// Those to $0, HI and LO are left out. With `pc_optional`, a write need not have "@PC:".
std::vector<Printed> writes_in(std::string_view line, bool pc_optional);

}  // namespace mipsoc
