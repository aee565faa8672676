#include "cosim/outside/hazard_writer.h"

#include <fmt/format.h>

#include <bit>
#include <set>

#include "cosim/edge_values.h"
#include "cosim/outside/outline.h"

namespace mipsoc {
namespace {

// One program, as it is being written.
class Draft {
 public:
  Draft(const Repertoire& core, Dice& dice, HazardPairs& pairs)
      : core_(core), dice_(dice), pairs_(pairs), walker_(core) {
    for (Reg& r : registers_) r = static_cast<Reg>(dice.between(1, 31));
    // Addresses that differ in one bit show a memory that loses it.
    const uint32_t words = core.map.data.size / 4;
    const uint32_t first = dice.below(dice.one_in(2) ? words : std::min(words, 16U));
    for (uint32_t& address : addresses_) {
      const uint32_t other = first ^ 1U << dice.below(std::bit_width(words));
      address = core.map.data.base + 4 * (other < words && !dice.one_in(4) ? other : first);
    }
  }

  Sketch write(size_t length) {
    for (size_t tries = 0; lines_.size() < length && tries < 20 * length; ++tries) {
      const std::vector<Gap> gaps = random_outline(core_, dice_);
      const Walker before = walker_;
      if (lines_.size() + gaps.size() > length || !add(gaps)) walker_ = before;
    }
    return lines_;
  }

 private:
  using Role = Gap::Role;

  struct Choice {
    SketchLine line;
    double novelty = 0;
  };

  // Runs through the gaps, and fills each as it comes to it.
  bool add(const std::vector<Gap>& gaps) {
    const size_t first = lines_.size(), most_steps = 8 * gaps.size();
    std::vector<std::optional<SketchLine>> chosen(gaps.size());
    std::vector<HazardPairs::Pair> made;
    carrier_ = reg::none;
    for (size_t steps = 0; walker_.line() != first + gaps.size() || walker_.in_delay_slot();
         ++steps) {
      const size_t n = walker_.line() - first;
      if (n >= gaps.size() || steps == most_steps) return false;
      std::optional<SketchLine>& line = chosen[n];
      if (!line) line = choose(gaps[n].role, first + gaps[n].target);
      if (!line) return false;
      const Decoded instruction = line->decoded(first + n, core_);
      const std::optional<Effect> effect = walker_.effect_if_legal(instruction);
      if (!effect) return false;
      for (const HazardPairs::Pair& pair : HazardPairs::made_by(walker_, instruction, *effect))
        made.push_back(pair);
      walker_.commit(instruction, *effect);
      follow_carrier(gaps[n].role, instruction);
    }
    Sketch added;
    for (std::optional<SketchLine>& line : chosen) {
      if (!line) line = choose(Role::plain, 0, true);
      if (!line) return false;
      added.push_back(*line);
    }
    lines_.insert(lines_.end(), added.begin(), added.end());
    for (const HazardPairs::Pair& pair : made) pairs_.add(pair);
    return true;
  }

  void follow_carrier(Role role, const Decoded& instruction) {
    if (role == Role::jump_register) carrier_ = reg::none;
    if (role >= Role::call && role != Role::put && role != Role::jump_register)
      carrier_ = instruction.dest;
  }

  // The most novel of a few that are legal. Half the time all are of one instruction, or those that
  // read nothing would never win.
  std::optional<SketchLine> choose(Role role, size_t target, bool must_show = false) {
    const std::vector<Op> ops = ops_for(role, core_);
    if (ops.empty()) return std::nullopt;
    const bool loyal = dice_.one_in(2);
    const Op favourite = dice_.pick(ops);
    std::optional<Choice> best;
    for (size_t tries = 0, found = 0; tries < 100 && found < (must_show ? 1 : 8); ++tries) {
      const SketchLine line =
          random_line(loyal && (best || tries < 30) ? favourite : dice_.pick(ops), role, target);
      const Decoded instruction = line.decoded(walker_.line(), core_);
      const std::optional<Effect> effect = walker_.effect_if_legal(instruction);
      if (!effect || !plays(role, instruction, *effect, target)) continue;
      if (must_show && instruction.dest >= reg::f0 && !effect->stored) continue;
      ++found;
      const Choice choice{line,
                          pairs_.novelty(HazardPairs::made_by(walker_, instruction, *effect))};
      if (!best || choice.novelty > best->novelty) best = choice;
      if (tries == 0 && dice_.one_in(6)) break;  // for what no pair asks for
    }
    return best ? std::optional(best->line) : std::nullopt;
  }

  bool plays(Role role, const Decoded& instruction, const Effect& effect, size_t target) const {
    const bool writes = instruction.dest < reg::f0;
    const uint32_t carried = carrier_ == reg::none ? 0 : walker_.state().registers[carrier_];
    const auto reads_carrier = [&](size_t n) { return instruction.sources[n].low == carrier_; };
    switch (role) {
      case Role::plain: return !writes || instruction.dest != carrier_;
      case Role::value: return writes && effect.result > (core_.has(op("lui")) ? 0xffff : 0xff);
      case Role::base: return writes && effect.result == ((addresses_[0] + 0x8000) & ~0xffffU);
      case Role::to_zero: return !writes && !instruction.transfers() && effect.result != 0;
      case Role::hi_lo_reader: return writes;
      case Role::hi_lo_writer:
      case Role::store:
      case Role::load:
      case Role::branch: return true;
      case Role::taken:
      case Role::call: return effect.target.has_value();
      case Role::high: return writes;
      case Role::low: return writes && effect.result == core_.address_of(target);
      case Role::copy:
        return writes && effect.result == carried && (reads_carrier(0) || reads_carrier(1));
      case Role::put: return reads_carrier(effect.stored ? 1 : 0);
      case Role::get: return writes && effect.result == carried;
      case Role::jump_register: return reads_carrier(0);
      case Role::call_register: return writes && reads_carrier(0);
    }
    return false;
  }

  SketchLine random_line(Op code, Role role, size_t target) {
    const Instruction& row = instruction_table[code];
    SketchLine line{row.opcode};
    for (const Field field : row.reads) {
      if (field == Field::rs || field == Field::rt) line.set(field, random_source(role));
    }
    if (row.writes[0] == Field::rd || row.writes[0] == Field::rt)
      line.set(row.writes[0], role == Role::to_zero ? reg::zero : random_destination());
    for (const Field field : row.syntax) {
      if (field == Field::shamt)
        line.set(field, dice_.pick({0U, 1U, 31U, dice_.below(32), dice_.below(32)}));
      if (field == Field::simm || field == Field::uimm) line.set(field, random_constant(code));
      if (field == Field::offset) {
        const uint32_t address = dice_.pick(addresses_) + (dice_.below(4) & ~(row.alignment - 1U));
        line.set(field, address - walker_.state().registers[register_in(line.word, Field::rs)]);
      }
    }
    if (role >= Role::branch && role <= Role::low) line.target = target;
    return line;
  }

  Reg recent_destination() {
    if (walker_.past().empty()) return reg::zero;
    const Reg r = walker_.past()[dice_.below(walker_.past().size())].instruction.dest;
    return r < reg::f0 ? r : reg::zero;
  }

  Reg random_source(Role role) {
    if (role > Role::call && carrier_ != reg::none && dice_.one_in(2)) return carrier_;
    if (dice_.one_in(role > Role::call ? 2 : 10)) return reg::zero;
    return dice_.one_in(3) ? dice_.pick(registers_) : recent_destination();
  }

  Reg random_destination() {
    if (dice_.one_in(24)) return reg::zero;
    const Reg again = dice_.one_in(5) ? recent_destination() : reg::zero;
    return again != reg::zero ? again : dice_.pick(registers_);
  }

  uint32_t random_constant(Op code) {
    const uint32_t address = dice_.pick(addresses_) + dice_.below(64) - 32,
                   edge = edge_integer(dice_);
    if (code == op("lui") && address > 0xffff && dice_.one_in(2)) return (address + 0x8000) >> 16;
    return dice_.pick({edge, edge >> 16, address, dice_.below(0x10000), dice_.below(0x10000)});
  }

  const Repertoire& core_;
  Dice& dice_;
  HazardPairs& pairs_;
  Walker walker_;
  Sketch lines_;
  std::array<Reg, 6> registers_{};
  std::array<uint32_t, 6> addresses_{};
  Reg carrier_ = reg::none;
};

}  // namespace

Sketch HazardWriter::next(size_t length) { return Draft(core_, dice_, pairs_).write(length); }

std::string why_no_programs(const Repertoire& core, size_t length) {
  std::set<Op> unused(core.ops.begin(), core.ops.end());
  bool has_values = false;
  HazardWriter writer(core, 0);
  for (size_t lines = 0; lines < 20'000 && (!unused.empty() || !has_values); lines += length) {
    const Sketch sketch = writer.next(length);
    for (Walker walker(core); walker.line() < sketch.size();) {
      const Decoded instruction = sketch[walker.line()].decoded(walker.line(), core);
      const Effect effect = walker.state().effect(instruction);
      has_values = has_values || (instruction.dest != reg::none && effect.result != 0);
      unused.erase(instruction.op);
      walker.commit(instruction, effect);
    }
  }
  if (!has_values) return "these instructions can make no value but 0; add one such as ori or addi";
  if (unused.empty()) return "";
  const Instruction& row = instruction_table[*unused.begin()];
  const bool needs_address = row.type == Type::load || row.type == Type::store;
  return fmt::format("no program of these instructions can use {}{}", row.name,
                     needs_address ? fmt::format(": none makes an address in the data memory, at "
                                                 "{:#x}. Add lui, or give --data-memory",
                                                 core.map.data.base)
                     : row.type == Type::jump_register
                         ? ": none makes an address for it. Add jal, or lui and ori"
                         : "");
}

}  // namespace mipsoc
