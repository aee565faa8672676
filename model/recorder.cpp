#include "model/recorder.h"

#include <utility>

#include "model/load_store_unit.h"

namespace mipsoc {
namespace {

// The event that took a cache's counters from `seen` to `now`.
CacheEvent event_since(CacheStatistics& seen, const CacheStatistics& now) {
  const CacheStatistics before = std::exchange(seen, now);
  if (now.writebacks != before.writebacks) return CacheEvent::miss_and_writeback;
  if (now.misses != before.misses) return CacheEvent::miss;
  return now.hits != before.hits ? CacheEvent::hit : CacheEvent::none;
}

}  // namespace

// A frozen cycle shows what the stages hold; the first also shows the access that missed.
void Recorder::frozen(const Decision& decision, Stall cache, uint32_t cycles) {
  if (cycles == 0) return;
  CycleRecord record;
  record.stages = decision.record.stages;
  for (StageRecord& stage : record.stages) stage.flush = Stall::none;
  record.stall = cache;
  for (; cycles > 0; --cycles) publish(record);
}

void Recorder::memory(Op code, bool write, uint32_t address, const uint8_t* at) {
  const ByteRange range = bytes_touched(code, address);
  memory_ = {static_cast<uint8_t>(range.size), write, range.address};
  std::memcpy(&memory_.data, at - (address - range.address), range.size);
}

// A syscall's writes are the registers that it changed.
void Recorder::after_syscall() {
  for (Reg r = 0; r < reg::count; ++r) {
    if (state_.registers[r] != before_syscall_[r]) note_write(r);
  }
}

void Recorder::note_write(Reg r) {
  if (write_count_ < writes_.size()) writes_[write_count_++] = {r, state_.registers[r]};
}

void Recorder::end(const Decision& decision) {
  const ControlSignals& signals = decision.signals;
  if (signals.dest != reg::none) note_write(signals.dest);
  if (signals.dest_pair != reg::none) {
    note_write(signals.dest_pair);
    note_write(signals.dest_pair + 1);
  }
  CycleRecord record = decision.record;
  record.memory = std::exchange(memory_, {});
  record.writes = std::exchange(writes_, {});
  record.wires = std::exchange(wires_, {});
  write_count_ = 0;
  publish(record);
}

void Recorder::publish(CycleRecord& record) {
  record.cycle = ++cycle_;
  record.icache = event_since(icache_, state_.icache_statistics());
  record.dcache = event_since(dcache_, state_.dcache_statistics());
  record.wires.dcache_address = dcache_address_;
  listener_.on_cycle(record);
}

}  // namespace mipsoc
