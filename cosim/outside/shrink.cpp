#include "cosim/outside/shrink.h"

#include <set>

namespace mipsoc {
namespace {

constexpr size_t most_shrinking_runs = 1000;
constexpr size_t short_enough = 7, most_other_programs = 50, most_other_failures = 4;
constexpr size_t few_lines = 16;  // up to which the slower passes are worth their runs

// Puts `others` in place of `count` lines. What went to one of those goes to the first that
// follows.
Sketch spliced(Sketch sketch, size_t first, size_t count, const Sketch& others = {}) {
  const auto at = [&](size_t n) { return sketch.begin() + static_cast<ptrdiff_t>(n); };
  sketch.erase(at(first), at(first + count));
  sketch.insert(at(first), others.begin(), others.end());
  for (SketchLine& line : sketch) {
    if (line.target && *line.target > first)
      line.target = *line.target < first + count ? first : *line.target - count + others.size();
  }
  return sketch;
}

// The fields by which it reads general registers, and does not write them.
std::vector<Field> source_fields(const Decoded& instruction) {
  std::vector<Field> fields;
  for (const Field field : instruction.row().reads) {
    if ((field == Field::rs || field == Field::rt) && field != instruction.row().writes[0])
      fields.push_back(field);
  }
  return fields;
}

class Shrinker {
 public:
  Shrinker(Sketch sketch, const Repertoire& core, const std::function<bool(const Sketch&)>& fails)
      : best_(std::move(sketch)), core_(core), fails_(fails) {}

  Sketch run() {
    for (Sketch before; before != best_;) {
      before = best_;
      cut_end();
      cut_start();
      remove_stretches();
      if (before != best_) continue;
      simplify_lines();
      if (before == best_ && best_.size() <= few_lines) remove_pairs();
      if (before == best_ && best_.size() <= few_lines) merge_registers();
    }
    return best_;
  }

 private:
  Decoded decoded(const Sketch& sketch, size_t n) const { return sketch[n].decoded(n, core_); }

  // Calls `visit` before each instruction. Returns the first line that is illegal, if one is.
  std::optional<size_t> walk(
      const Sketch& sketch, Walker& walker,
      const std::function<void(const Decoded&, const Effect&)>& visit = nullptr) const {
    size_t last_transfer = 0;
    for (size_t steps = 0; walker.line() != sketch.size() || walker.in_delay_slot(); ++steps) {
      const size_t n = walker.line();
      if (n >= sketch.size() || steps > 16 * sketch.size()) return last_transfer;
      const Decoded instruction = decoded(sketch, n);
      const std::optional<Effect> effect = walker.effect_if_legal(instruction);
      if (!effect) return n;
      if (visit) visit(instruction, *effect);
      if (instruction.transfers()) last_transfer = n;
      walker.commit(instruction, *effect);
    }
    return std::nullopt;
  }

  // A line that has lost its operand reads $0, one that has lost its address uses a word that has a
  // value, and one that is still illegal goes.
  Sketch made_legal(Sketch sketch) const {
    for (size_t mends = 0;; ++mends) {
      Walker walker(core_);
      const std::optional<size_t> illegal = walk(sketch, walker);
      if (!illegal) return sketch;
      const Decoded instruction = decoded(sketch, *illegal);
      SketchLine line = sketch[*illegal];
      for (const Field field : source_fields(instruction)) {
        if (!walker.knows(register_in(line.word, field))) line.set(field, reg::zero);
      }
      if (line == sketch[*illegal] && instruction.row().syntax[1] == Field::offset) {
        const Stepper& state = walker.state();
        const uint32_t word =
            state.memory.empty() ? core_.map.data.base : state.memory.begin()->first;
        const uint32_t lane =
            state.effect(instruction).address % 4 & ~(instruction.row().alignment - 1U);
        line.set(Field::offset, word + lane - state.registers[instruction.sources[0].low]);
      }
      if (line == sketch[*illegal] || mends > 4 * best_.size()) {
        sketch = spliced(std::move(sketch), *illegal, 1);
      } else {
        sketch[*illegal] = line;
      }
    }
  }

  // Its length, and then how much there is to read in it.
  std::pair<size_t, size_t> weight(const Sketch& sketch) const {
    size_t detail = 0;
    for (size_t n = 0; n < sketch.size(); ++n) {
      const Decoded instruction = decoded(sketch, n);
      detail += instruction.word == 0 ? 0 : instruction.type == Type::alu ? 1 : 3;
      for (const Source& source : instruction.sources) detail += source.low != reg::zero ? 1 : 0;
    }
    return {sketch.size(), detail};
  }

  bool attempt(Sketch candidate) {
    candidate = made_legal(std::move(candidate));
    if (candidate.empty() || weight(candidate) >= weight(best_) ||
        tried_.size() == most_shrinking_runs || !tried_.insert(candidate).second ||
        !fails_(candidate)) {
      return false;
    }
    best_ = std::move(candidate);
    return true;
  }

  void cut_end() {
    for (size_t passes = 0; best_.size() - passes > 1;) {
      const size_t middle = (passes + best_.size()) / 2;
      if (!attempt(spliced(best_, middle, best_.size() - middle))) passes = middle;
      if (passes >= best_.size()) return;
    }
  }

  // As nearly as the core's instructions can.
  Sketch constant(Reg r, uint32_t value, bool may_be_label) const {
    const size_t line = (value - core_.map.text.base) / 4;
    const bool label = may_be_label && value % 4 == 0 && line <= best_.size();
    Sketch lines;
    const auto add = [&](Op code, Reg source, uint32_t half) {
      SketchLine& added = lines.emplace_back(SketchLine{instruction_table[code].opcode});
      added.set(Field::rt, r);
      added.set(Field::rs, source);
      added.set(Field::uimm, half);
      if (label) added.target = line;
    };
    const std::array<Op, 4> adders = {op("ori"), op("xori"), op("addiu"), op("addi")};
    const auto added_by = [&](Op code) {
      return decode_word(instruction_table[code].opcode | (value & 0xffff), 0).immediate;
    };
    std::optional<Op> low;
    for (const Op code : adders) {
      if (core_.has(code) && (!low || (added_by(*low) != value && added_by(code) == value)))
        low = code;
    }
    const uint32_t high = value - (low ? added_by(*low) : 0);
    if (core_.has(op("lui")) && (high != 0 || !low)) add(op("lui"), reg::zero, high >> 16);
    if (low && (lines.empty() || high != value)) add(*low, lines.empty() ? reg::zero : r, value);
    return lines;
  }

  // What the lines from one on take from those before it.
  struct Needs {
    std::optional<Stepper> start;  // none if that line is never run
    std::set<Reg> read;
    std::set<uint32_t> loaded;
    bool jumps = false;
  };

  Needs needs_from(size_t first) const {
    Walker walker(core_);
    Needs needs;
    std::set<Reg> written;
    std::set<uint32_t> stored;
    walk(best_, walker, [&](const Decoded& instruction, const Effect& effect) {
      if (!needs.start && walker.line() == first) needs.start = walker.state();
      if (!needs.start) return;
      for (const Source& source : instruction.sources) {
        if (!written.contains(source.low)) needs.read.insert(source.low);
      }
      written.insert(
          {instruction.dest, instruction.dest_pair, static_cast<Reg>(instruction.dest_pair + 1)});
      const uint32_t word = effect.address & ~3U;
      if (instruction.op == op("sw")) stored.insert(word);
      if (instruction.row().syntax[1] == Field::offset && !stored.contains(word))
        needs.loaded.insert(word);
      needs.jumps = needs.jumps || instruction.type == Type::jump_register;
    });
    return needs;
  }

  Sketch set_up_for(const Needs& needs) const {
    Sketch lines;
    if (!needs.start) return lines;
    const auto load = [&](Reg r, uint32_t value) {
      std::ranges::copy(constant(r, value, needs.jumps), std::back_inserter(lines));
    };
    const auto use = [&](Op code, Reg rs, Reg rt, uint32_t offset) {
      if (core_.has(code))
        lines.push_back({instruction_table[code].opcode | bits_of(Field::rs).place(rs) |
                         bits_of(Field::rt).place(rt) | (offset & 0xffff)});
    };
    constexpr Reg value = 1, base = 2;
    for (const uint32_t address : needs.loaded) {
      load(value, needs.start->word_at(address));
      if (address > 0x7fff) load(base, (address + 0x8000) & ~0xffffU);
      use(op("sw"), address > 0x7fff ? base : reg::zero, value, address);
    }
    for (const auto& [r, mover] : {std::pair(reg::hi, op("mthi")), {reg::lo, op("mtlo")}}) {
      if (!needs.read.contains(r)) continue;
      load(value, needs.start->registers[r]);
      use(mover, value, reg::zero, 0);
    }
    for (const Reg r : needs.read) {
      if (r != reg::zero && r < reg::f0) load(r, needs.start->registers[r]);
    }
    return lines;
  }

  // Most faults need only the last few lines, and their values.
  void cut_start() {
    for (size_t kept = 1; kept < best_.size() && kept <= few_lines; ++kept) {
      const size_t first = best_.size() - kept;
      if (attempt(spliced(best_, 0, first, set_up_for(needs_from(first))))) return;
    }
  }

  void remove_stretches() {
    for (size_t count = std::max<size_t>(best_.size() / 2, 1); count > 0;
         count = count > 3 ? count / 2 : count - 1) {
      for (size_t end = best_.size(); end >= count; end -= std::min(end, count > 3 ? count : 1)) {
        if (end <= best_.size()) attempt(spliced(best_, end - count, count));
      }
    }
  }

  void simplify_lines() {
    for (size_t n = best_.size(); n-- > 0;) {
      if (n < best_.size() && (core_.has(op("nop")) || core_.has(op("sll"))))
        attempt(spliced(best_, n, 1, {SketchLine{}}));
      if (n < best_.size()) replace_with_constant(n);
      for (size_t operand = 0;
           n < best_.size() && operand < source_fields(decoded(best_, n)).size(); ++operand) {
        Sketch candidate = best_;
        candidate[n].set(source_fields(decoded(best_, n))[operand], reg::zero);
        attempt(std::move(candidate));
      }
    }
  }

  // The lines that fed it can then go.
  void replace_with_constant(size_t n) {
    const Decoded line = decoded(best_, n);
    std::optional<uint64_t> result;
    Walker walker(core_);
    walk(best_, walker, [&](const Decoded& instruction, const Effect& effect) {
      if (instruction.pc == line.pc) result = effect.result;
    });
    if (!result || line.dest >= reg::f0 || line.transfers()) return;
    const auto value = static_cast<uint32_t>(*result);
    for (const uint32_t part : {value, value & 0xffff, value & ~0xffffU, 0U, 1U}) {
      const Sketch lines = constant(line.dest, part, false);
      if (lines.size() == 1 && attempt(spliced(best_, n, 1, lines))) return;
    }
  }

  void remove_pairs() {
    for (size_t second = 1; second < best_.size(); ++second) {
      for (size_t first = 0; first < second; ++first) {
        if (attempt(spliced(spliced(best_, second, 1), first, 1))) return;
      }
    }
  }

  // A line goes, and its readers take another line's result.
  void merge_registers() {
    for (size_t gone = 0; gone < best_.size(); ++gone) {
      for (size_t other = 0; other < best_.size(); ++other) {
        const Reg from = decoded(best_, gone).dest, to = decoded(best_, other).dest;
        if (from >= reg::f0 || to >= reg::f0 || from == to) continue;
        Sketch candidate = best_;
        for (size_t n = gone + 1; n < candidate.size(); ++n) {
          for (const Field field : source_fields(decoded(best_, n))) {
            if (register_in(best_[n].word, field) == from) candidate[n].set(field, to);
          }
        }
        if (attempt(spliced(std::move(candidate), gone, 1))) return;
      }
    }
  }

  Sketch best_;
  const Repertoire& core_;
  const std::function<bool(const Sketch&)>& fails_;
  std::set<Sketch> tried_;
};

}  // namespace

Sketch shrink(const Sketch& sketch, const Repertoire& core, HazardWriter& writer,
              const std::function<bool(const Sketch&)>& fails) {
  Sketch shortest = Shrinker(sketch, core, fails).run();
  for (size_t tried = 0, shrunk = 0; tried < most_other_programs && shrunk < most_other_failures &&
                                     shortest.size() > short_enough;
       ++tried) {
    Sketch other = writer.next(sketch.size());
    if (other.empty() || !fails(other)) continue;
    ++shrunk;
    other = Shrinker(std::move(other), core, fails).run();
    if (other.size() < shortest.size()) shortest = std::move(other);
  }
  return shortest;
}

}  // namespace mipsoc
