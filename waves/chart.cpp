#include "waves/chart.h"

#include <algorithm>

#include "waves/sentences.h"

namespace mipsoc {

bool Chart::add(const Tracker& now) {
  const CycleRecord& record = now.record();
  if (first_cycle_ == 0) first_cycle_ = end_cycle_ = record.cycle;
  if (record.cycle != end_cycle_ || record.cycle - first_cycle_ == max_cycles_) return false;
  ++end_cycle_;
  record.for_each_instruction([&](const Occupant& occupant) { add_cell(now, occupant); });
  holdups_.add(now);
  for_each_forward(now, [&](const Forward& forward, Stage to, size_t operand) {
    forwards_.push_back({record.cycle, forward, to, operand, *record.find(forward.writer),
                         *record.find(record.stages[to].id)});
    rows_[row_of(record.stages[to].id)].cells.back().receives = true;
  });
  return true;
}

// A place is named in the first cycle in which it can work, and in each of a long operation.
void Chart::add_cell(const Tracker& now, const Occupant& occupant) {
  const CycleRecord& record = now.record();
  const size_t index = row_of(occupant.id);
  if (index == rows_.size()) {
    rows_.push_back({occupant.id, now.number(occupant), record.cycle, {}, false, {}});
    if (occupant.held && !record.frozen() && occupant.place.stage != stage_ex) {
      rows_.back().named = occupant.place;
    }
  }
  Row& row = rows_[index];
  const bool port_in_use = machine_.memory_ports == 1 && record.memory.size != 0;
  const bool can_work = !record.frozen() && !(occupant.place.stage == stage_if && port_in_use);
  row.cells.push_back({as_drawn(occupant.place), !can_work || row.named == occupant.place});
  if (can_work) row.named = occupant.place;
  row.flushed = occupant.flush != Stall::none ||
                (&occupant == &record.stages[stage_wb] && record.exception != Exception::none);
}

void Chart::finish(bool halted) {
  if (!halted) holdups_.break_off();
}

std::vector<Chart::Note> Chart::notes() const {
  std::vector<Note> notes;
  for (const Holdup& holdup : holdups_.all()) {
    // What a wrong path waited for is part of the cost of the flush that removed it.
    const bool draining = holdup.cause == Stall::trap && holdup.goes_on;
    if (holdup.cycles == 0 && holdup.flushed.empty() && !draining && !holdup.ignored &&
        !holdup.resolution.mispredicted) {
      continue;
    }
    notes.push_back({holdup.first_cycle, holdup.last_cycle, holdup.cause, holdup.cycles,
                     explain(holdup, listing_, machine_)});
  }
  for (const ForwardedValue& forward : forwards_) {
    Note note{forward.cycle, forward.cycle, Stall::none, 0, explain(forward, listing_)};
    const bool both_operands = !notes.empty() && notes.back().first_cycle == note.first_cycle &&
                               notes.back().text == note.text;
    if (!both_operands) notes.push_back(std::move(note));
  }
  std::ranges::stable_sort(notes, {}, &Note::first_cycle);
  return notes;
}

// Instructions enter in order of their ids, and none is left out.
size_t Chart::row_of(InstructionId id) const {
  return static_cast<size_t>(std::ranges::lower_bound(rows_, id, {}, &Row::id) - rows_.begin());
}

}  // namespace mipsoc
