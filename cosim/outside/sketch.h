// A random program in a form from which lines can be taken, and the rules that keep it legal.
#pragma once

#include <bitset>
#include <deque>

#include "cosim/outside/stepper.h"

namespace mipsoc {

// What the core has.
struct Repertoire {
  std::vector<Op> ops;
  MemoryMap map;
  bool delay_slot = false;
  bool overflow_traps = true;

  bool has(Op code) const { return std::ranges::count(ops, code) != 0; }
  uint32_t address_of(size_t line) const { return map.text.base + 4 * static_cast<uint32_t>(line); }
};

// "add,lw". Throws std::invalid_argument.
std::vector<Op> parse_repertoire(std::string_view names);

struct SketchLine {
  uint32_t word = 0;
  std::optional<size_t> target = {};  // the line that it goes to, or half of whose address it loads

  void set(Field field, uint32_t value) {
    word = (word & ~bits_of(field).mask()) | bits_of(field).place(value);
  }
  Decoded decoded(size_t line, const Repertoire& core) const;
  auto operator<=>(const SketchLine&) const = default;
};

using Sketch = std::vector<SketchLine>;

std::string source_of(const Sketch& sketch, const Repertoire& core);

// Follows a program, and refuses whatever a correct core need not do as the model does: reading
// what nothing has written, an exception, and all that the architecture leaves undefined.
class Walker {
 public:
  struct Past {
    Decoded instruction;
    RegisterFile before;
    uint32_t result;
  };

  explicit Walker(const Repertoire& core) : core_(&core), state_(core.map, core.delay_slot) {}

  std::optional<Effect> effect_if_legal(const Decoded& instruction) const;
  void commit(const Decoded& instruction, const Effect& effect);

  const Stepper& state() const { return state_; }
  size_t line() const { return (state_.pc - core_->map.text.base) / 4; }
  bool in_delay_slot() const {
    return core_->delay_slot && !past_.empty() && past_[0].instruction.transfers();
  }
  bool knows(Reg r) const { return r == reg::zero || written_[r]; }

  // The last three, the latest first.
  const std::deque<Past>& past() const { return past_; }

 private:
  bool may_access(const Decoded& instruction, uint32_t address) const;

  const Repertoire* core_;
  Stepper state_;
  std::bitset<reg::count> written_;
  std::deque<Past> past_;
};

}  // namespace mipsoc
