#include "gdb/lookout.h"

#include "model/isa/decoded.h"
#include "workbench/stops.h"

namespace mipsoc::gdb {

Lookout::Lookout(const StopPoints& points, Machine& machine) : points_(points), machine_(machine) {
  remember_contents();
}

bool Lookout::catches(const CycleRecord& record) const {
  return at_breakpoint(record) || comes_to_syscall(record) ||
         (record.syscall && !before_syscall_.empty());
}

std::vector<uint32_t> Lookout::addresses() const {
  std::vector<uint32_t> doublewords;
  for (const Watchpoint& watch : points_.watchpoints) {
    for (uint64_t at = watch.address & ~7U; at < uint64_t{watch.address} + watch.size; at += 8)
      doublewords.push_back(static_cast<uint32_t>(at));
  }
  return doublewords;
}

bool Lookout::catches_loads() const {
  return std::ranges::any_of(
      points_.watchpoints, [](const Watchpoint& watch) { return watch.kind != Watchpoint::write; });
}

bool Lookout::at_breakpoint(const CycleRecord& record) const {
  return reaches_instruction(record) && points_.breakpoints.contains(record.stages[stage_mem].pc);
}

std::optional<Watchpoint> Lookout::set_off(const CycleRecord& record) {
  if (comes_to_syscall(record)) remember_contents();
  if (record.syscall) {
    for (const auto& [watch, bytes] : before_syscall_) {
      if (machine_.read_memory(watch.address, watch.size) != bytes) return watch;
    }
  }
  const MemoryAccess& access = record.memory;
  if (access.size == 0) return std::nullopt;
  for (const Watchpoint& watch : points_.watchpoints) {
    const bool overlaps =
        access.address - watch.address < watch.size || watch.address - access.address < access.size;
    if (overlaps && watch.kind != (access.write ? Watchpoint::read : Watchpoint::write))
      return watch;
  }
  return std::nullopt;
}

bool Lookout::comes_to_syscall(const CycleRecord& record) const {
  const Occupant& mem = record.stages[stage_mem];
  return !before_syscall_.empty() && reaches_instruction(record) &&
         decode_word(mem.word, mem.pc).op == op("syscall");
}

void Lookout::remember_contents() {
  for (const Watchpoint& watch : points_.watchpoints) {
    if (watch.kind != Watchpoint::read)
      before_syscall_[watch] = machine_.read_memory(watch.address, watch.size);
  }
}

}  // namespace mipsoc::gdb
