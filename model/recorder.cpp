#include "model/recorder.h"

#include <algorithm>

#include "model/load_store_unit.h"

namespace mipsoc {
namespace {

StageRecord describe(const Slot& slot) {
  if (!slot.is_instruction()) return {.bubble = static_cast<Stall>(slot.tally)};
  return {.valid = true, .pc = slot.pc, .word = slot.word};
}

bool supplies(const Slot& writer, const Slot& reader, size_t operand) {
  const Reg r = reader.source[operand];
  const Field field = reader.row().reads[operand];
  return field != Field::none &&
         (produces(writer, r) || (is_pair(field) && produces(writer, r + 1)));
}

// The event that took a cache's counters from `seen` to `now`.
void note_event(CacheEvent& event, CacheStatistics& seen, const CacheStatistics& now) {
  if (now.hits != seen.hits) event = CacheEvent::hit;
  if (now.misses != seen.misses) event = CacheEvent::miss;
  if (now.writebacks != seen.writebacks) event = CacheEvent::miss_and_writeback;
  seen = now;
}

}  // namespace

void Recorder::begin(const Latches& latches) {
  const Slot& ex = *latches.id_ex.slot;
  const Slot& mem = *latches.ex_mem.slot;
  const Slot& wb = *latches.mem_wb.slot;
  record_ = {};
  record_.stages = {describe(*latches.pc), describe(*latches.if_id.slot), describe(ex),
                    describe(mem), describe(wb)};
  if (!state_.config.forwarding || state_.ex_cycles > 0) return;
  for (size_t n = 0; n < ex.source.size(); ++n) {
    if (supplies(wb, ex, n)) record_.forward_ex[n] = Bypass::mem_wb;
    if (supplies(mem, ex, n)) {
      record_.forward_ex[n] = mem.loads ? Bypass::memory_output : Bypass::ex_mem;
    }
  }
}

void Recorder::forward_to_id(const Latches& latches) {
  const Slot& id = *latches.if_id.slot;
  const Slot& mem = *latches.ex_mem.slot;
  for (size_t n = 0; n < id.source.size(); ++n) {
    if (supplies(mem, id, n)) {
      record_.forward_id[n] = mem.loads ? Bypass::memory_output : Bypass::ex_mem;
    }
    if (supplies(*latches.id_ex.slot, id, n)) record_.forward_id[n] = Bypass::alu_output;
  }
}

void Recorder::cache_accessed() {
  note_event(record_.icache, icache_, state_.icache.statistics());
  note_event(record_.dcache, dcache_, state_.dcache.statistics());
}

// A frozen cycle shows what the stages hold; the first also shows the access that missed.
void Recorder::frozen(Stall cache, uint32_t cycles) {
  for (; cycles > 0; --cycles) {
    CycleRecord still;
    still.cycle = ++cycle_;
    still.stages = record_.stages;
    still.stall = cache;
    std::swap(still.icache, record_.icache);
    std::swap(still.dcache, record_.dcache);
    listener_.on_cycle(still);
  }
}

void Recorder::memory(const Slot& slot, uint32_t address, const uint8_t* at) {
  const ByteRange range = bytes_touched(slot, address);
  record_.memory = {static_cast<uint8_t>(range.size), slot.has(control::mem_write), range.address};
  std::memcpy(&record_.memory.data, at - (address - range.address), range.size);
}

void Recorder::retire(const Slot& slot) {
  record_.retired = slot.is_instruction();
  record_.taken = slot.tally == Tally::taken || slot.tally == Tally::taken_mispredicted;
  record_.mispredicted = slot.tally >= Tally::not_taken_mispredicted;
  if (slot.dest != reg::none) note_write(slot.dest);
  if (slot.dest_pair != reg::none) {
    note_write(slot.dest_pair);
    note_write(slot.dest_pair + 1);
  }
}

// A syscall's writes are the registers that it changed.
void Recorder::after_syscall() {
  for (Reg r = 0; r < reg::count; ++r) {
    if (state_.registers[r] != before_syscall_[r]) note_write(r);
  }
}

void Recorder::note_write(Reg r) {
  auto* unused = std::find(record_.writes.begin(), record_.writes.end(), RegisterWrite{});
  if (unused != record_.writes.end()) *unused = {r, state_.registers[r]};
}

void Recorder::flush(Stage oldest_kept, Stall cause) {
  for (size_t stage = stage_if; stage < oldest_kept; ++stage) record_.stages[stage].flush = cause;
}

void Recorder::end() {
  record_.cycle = ++cycle_;
  listener_.on_cycle(record_);
}

}  // namespace mipsoc
