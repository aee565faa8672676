#include "cosim/outside/comparison.h"

#include <algorithm>
#include <utility>

namespace mipsoc {
namespace {

constexpr size_t most_spare_writes = 64;
constexpr size_t store_lead = 2;  // a store made in EX is this far ahead of WB

// Whether the instruction at that address makes such a write. A memory that ignores the high bits
// of an address repeats itself.
bool text_explains(const ModelRun& reference, const Printed& printed) {
  const Image& image = reference.program.image;
  const uint32_t base = image.map.text.base;
  for (uint64_t size = uint64_t{1} << 32; size >= 32 && size >= image.text.back().end() - base;
       size /= 2) {
    const auto pc = static_cast<uint32_t>(base + (printed.pc.value_or(0) - base) % size);
    const Decoded& instruction = reference.listing[reference.listing.number_at(pc)].decoded;
    if (printed.store ? instruction.type == Type::store : printed.place == instruction.dest)
      return true;
  }
  return false;
}

}  // namespace

bool same_write(const Write& write, const Printed& printed, Shown shown) {
  const uint32_t lanes = write.store ? 3 : 0;  // some cores print a byte's own address
  return (!shown.pc || printed.pc == write.pc) && printed.place &&
         (*printed.place & ~lanes) == write.place && printed.value == write.value;
}

Comparison::Comparison(const ModelRun& reference)
    : reference_(reference), matches_(reference.writes.size()) {
  for (size_t n = 0; n < reference.writes.size(); ++n) {
    kinds_[reference.writes[n].write.store ? 1 : 0].expected.push_back(n);
    if (!reference.writes[n].optional) ++awaited_;
  }
}

void Comparison::add(Printed printed) {
  if (!reference_.shown.has({.store = printed.store})) return;
  ++count_;
  Kind& kind = kinds_[printed.store ? 1 : 0];
  const size_t ordinal = kind.printed.size();
  if (kind.unmatched && ordinal > kind.unmatched->ordinal + most_spare_writes) return;
  const Printed& latest = kind.printed.emplace_back(std::move(printed));
  if (kind.unmatched) return;

  const Expected* next = nullptr;
  size_t position = matches_.size();
  for (; next == nullptr && kind.next < kind.expected.size(); ++kind.next) {
    const size_t n = kind.expected[kind.next];
    const Expected& expected = reference_.writes[n];
    if (same_write(expected.write, latest, reference_.shown)) {
      matches_[n] = ordinal;
      reached_ = std::max(reached_, n + 1);
      if (!expected.optional) --awaited_;
      ++kind.next;
      return;
    }
    if (!expected.optional || latest.pc == expected.write.pc) {
      next = &expected;
      position = n;
    }
  }
  // A write that should not be there at all may come long before the model's next of its kind.
  if (next == nullptr || latest.pc != next->write.pc)
    position = std::min(position, reached_ + (latest.store ? store_lead : 0));
  kind.follows_run_on = next == nullptr && ran_on();
  kind.unmatched = {position, latest.store, ordinal, next};
  kind.awaited = awaited_;
}

// A core has no exit and knows no last instruction, so it runs on into whatever comes next. That is
// no fault, but only a write that shows where it came from is taken for it.
bool Comparison::is_past_the_end(const Kind& kind) const {
  const std::optional<Ending>& ending = reference_.ending;
  if (!kind.unmatched || kind.unmatched->expected != nullptr || !ending) return false;
  if (kind.awaited > (kind.unmatched->store ? store_lead : 0)) return false;
  if (ending->cut_short()) return true;

  const Printed& printed = kind.printed[kind.unmatched->ordinal];
  const Image& image = reference_.program.image;
  const uint32_t last_pc = reference_.steps.back().instruction->pc;
  if (!printed.pc) return printed.has_unknowns() && kind.awaited == 0 && reference_.shown.pc;
  const bool beyond = *printed.pc > last_pc && ending->reason != Ending::Reason::main_returned;
  if (!image.word_at(*printed.pc))
    return beyond && (printed.has_unknowns() || text_explains(reference_, printed));

  // It can fall into more code, or return from main to address 0. It cannot repeat its last write.
  const bool repeats =
      !reference_.writes.empty() && reference_.writes.back().write.pc == printed.pc;
  const bool falls_on =
      ending->reason == Ending::Reason::end_of_text
          ? *printed.pc >= image.text.front().end() && beyond
          : ending->reason == Ending::Reason::main_returned || image.word_at(last_pc + 4);
  return falls_on && !repeats && text_explains(reference_, printed);
}

bool Comparison::ran_on() const {
  return std::ranges::any_of(kinds_, [&](const Kind& kind) { return is_past_the_end(kind); });
}

std::optional<WrongWrite> Comparison::first_wrong(bool store) const {
  const Kind& kind = kinds_[store ? 1 : 0];
  if (!kind.unmatched || is_past_the_end(kind) || kind.follows_run_on) return std::nullopt;
  WrongWrite wrong = *kind.unmatched;
  wrong.printed = &kind.printed[wrong.ordinal];
  return wrong;
}

bool Comparison::complete() const { return awaited_ == 0; }

bool Comparison::has_enough() const {
  return (complete() || has_wrong_write()) && std::ranges::any_of(kinds_, [](const Kind& kind) {
           return kind.unmatched &&
                  kind.printed.size() > kind.unmatched->ordinal + most_spare_writes;
         });
}

std::optional<WrongWrite> Comparison::first_difference() const {
  std::optional<WrongWrite> first;
  for (const bool store : {false, true}) {
    const Kind& kind = kinds_[store ? 1 : 0];
    std::optional<WrongWrite> wrong = first_wrong(store);
    for (size_t n = kind.next; !wrong && n < kind.expected.size(); ++n) {
      const Expected& expected = reference_.writes[kind.expected[n]];
      if (!expected.optional) wrong = {kind.expected[n], store, kind.printed.size(), &expected};
    }
    if (wrong && (!first || wrong->position < first->position)) first = wrong;
  }
  return first;
}

const Printed* Comparison::match(size_t n) const {
  const std::optional<size_t>& ordinal = matches_[n];
  return ordinal ? &printed(reference_.writes[n].write.store)[*ordinal] : nullptr;
}

}  // namespace mipsoc
