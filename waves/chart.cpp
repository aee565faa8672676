#include "waves/chart.h"

#include <algorithm>

namespace mipsoc {
namespace {

uint64_t key_of(uint64_t id, Stall cause) { return id * 8 + static_cast<uint64_t>(cause); }

}  // namespace

bool Chart::add(const Tracker& now) {
  const uint64_t cycle = now.record().cycle;
  if (first_cycle_ == 0) first_cycle_ = end_cycle_ = cycle;
  if (cycle != end_cycle_ || cycle - first_cycle_ == max_cycles_) return false;
  ++end_cycle_;
  add_cells(now);
  add_hazards(now);
  std::ranges::copy(forwards_in(now), std::back_inserter(forwards_));
  in_flight_ = now.after_edge();
  last_stall_ = now.record().stall;
  staller_ = now.stages()[now.staller()].id;
  return true;
}

void Chart::add_cells(const Tracker& now) {
  const CycleRecord& record = now.record();
  for (const Stage stage : {stage_wb, stage_mem, stage_ex, stage_id, stage_if}) {
    const Occupant& occupant = now.stages()[stage];
    if (!occupant.valid) continue;
    const size_t index = row_of(occupant.id);
    if (index == rows_.size()) rows_.push_back({occupant.id, occupant.number, record.cycle, {}});
    Row& row = rows_[index];

    // A stage is named in its first cycle that is not frozen, and in each of a long operation.
    const Hazard* busy = stage == stage_ex ? find_hazard(row.id, Stall::structural) : nullptr;
    if (row.cells.empty() || occupant.arrived) row.named = !occupant.arrived && !now.frozen();
    row.cells.push_back({stage, now.frozen() || (row.named && busy == nullptr)});
    if (!now.frozen()) row.named = true;
    row.flushed = record.stages[stage].flush != Stall::none ||
                  (stage == stage_wb && record.exception != Exception::none);
  }
}

// As in the run's figures, a bubble costs its cycle when it reaches WB.
void Chart::add_hazards(const Tracker& now) {
  const CycleRecord& record = now.record();
  if (record.stall != Stall::none) {
    hazard(now, now.staller(), record.stall).cycles += now.frozen() ? 1 : 0;
  }
  if (now.frozen()) return;

  const Occupant &fetched = now.stages()[stage_if], &oldest = now.stages()[stage_wb];
  if (record.stages[stage_if].flush != Stall::none) add_flush(now);
  for (const Stage stage : {stage_id, stage_ex, stage_mem, stage_wb}) {
    const Occupant& occupant = now.stages()[stage];
    if (!fetched.valid && occupant.valid && occupant.id == fetched.id) {
      hazard(now, stage, fetched.bubble);  // fetch waits for it
    }
  }
  if (!machine_.interlocks && record.stall == Stall::none && now.stages()[stage_id].valid &&
      hazard_in(now, stage_id, Stall::data).reg != reg::zero) {
    hazard(now, stage_id, Stall::data);
  }

  if (record.exception != Exception::none) {
    Hazard& exception = hazard(now, stage_wb, Stall::trap);
    exception.exception = record.exception;
    ++exception.cycles;
  } else if (Hazard* cause = find_hazard(oldest.id, oldest.bubble)) {
    ++cause->cycles;
  } else if (Hazard* branch = find_hazard(oldest.id, Stall::control); branch && oldest.valid) {
    branch->taken = record.taken;
  }
}

void Chart::add_flush(const Tracker& now) {
  const auto& stages = now.record().stages;
  const Stage culprit = now.flusher();
  Stall cause = Stall::none;
  std::vector<uint32_t> flushed;
  for (size_t stage = stage_if; stage < culprit && stages[stage].flush != Stall::none; ++stage) {
    cause = stages[stage].flush;
    if (stages[stage].valid) flushed.push_back(now.stages()[stage].number);
  }
  Hazard& flush = hazard(now, culprit, cause);
  // Until the branch retires: if fetch went straight on and was wrong, the branch is taken.
  const uint32_t straight_on = flush.number + (machine_.delay_slot ? 2 : 1);
  flush.taken = flushed.empty() || flushed.back() == straight_on;
  flush.flushed.insert(flush.flushed.end(), flushed.begin(), flushed.end());
}

Hazard& Chart::hazard(const Tracker& now, Stage stage, Stall cause) {
  const auto [at, added] =
      hazard_index_.try_emplace(key_of(now.stages()[stage].id, cause), hazards_.size());
  if (added) hazards_.push_back(hazard_in(now, stage, cause));
  hazards_[at->second].last_cycle = now.record().cycle;
  return hazards_[at->second];
}

Hazard* Chart::find_hazard(uint64_t id, Stall cause) {
  const auto at = hazard_index_.find(key_of(id, cause));
  return at == hazard_index_.end() ? nullptr : &hazards_[at->second];
}

void Chart::finish(bool halted) {
  if (halted) return;
  if (Hazard* cause = find_hazard(staller_, last_stall_)) cause->goes_on = true;
  // A branch's flush redirects fetch at once; behind anything else it waits.
  const Occupant& waiting = in_flight_[stage_if];
  if (Hazard* cause = find_hazard(waiting.id, waiting.bubble)) {
    const bool on_its_way = std::ranges::any_of(
        in_flight_, [&](const Occupant& other) { return other.valid && other.id == waiting.id; });
    cause->goes_on = on_its_way && (cause->cause == Stall::trap || cause->flushed.empty());
  }
  for (const Stage stage : {stage_id, stage_ex, stage_mem, stage_wb}) {
    Hazard* cause = find_hazard(in_flight_[stage].id, in_flight_[stage].bubble);
    const bool may_end_the_run = cause != nullptr && cause->cause == Stall::trap && cause->goes_on;
    if (cause != nullptr && !may_end_the_run) ++cause->cycles;
  }
}

std::vector<Chart::Note> Chart::notes() const {
  std::vector<Note> notes;
  for (const Hazard& hazard : hazards_) {
    // What a wrong path waited for is part of the cost of the flush that removed it.
    const bool stale_read = hazard.cause == Stall::data && !machine_.interlocks;
    const bool draining = hazard.cause == Stall::trap && hazard.goes_on;
    if (hazard.cycles == 0 && hazard.flushed.empty() && !draining && !stale_read) continue;
    notes.push_back({hazard.first_cycle, hazard.last_cycle, hazard.cause, hazard.cycles,
                     explain(hazard, listing_, machine_)});
  }
  for (const Forward& forward : forwards_) {
    Note note{forward.cycle, forward.cycle, Stall::none, 0, explain(forward, listing_)};
    const bool both_operands = !notes.empty() && notes.back().first_cycle == note.first_cycle &&
                               notes.back().text == note.text;
    if (!both_operands) notes.push_back(std::move(note));
  }
  std::ranges::stable_sort(notes, {}, &Note::first_cycle);
  return notes;
}

// Instructions enter in order of their ids, and none is left out.
size_t Chart::row_of(uint64_t id) const {
  return static_cast<size_t>(std::ranges::lower_bound(rows_, id, {}, &Row::id) - rows_.begin());
}

}  // namespace mipsoc
