#include "waves/profile.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "model/isa/encoding.h"

namespace mipsoc {

uint64_t Costs::cycles() const {
  return std::accumulate(stalls.begin(), stalls.end(), instructions);
}

Costs& Costs::operator+=(const Costs& other) {
  const auto add = [](auto& sums, const auto& terms) {
    std::ranges::transform(sums, terms, sums.begin(), std::plus());
  };
  instructions += other.instructions;
  mispredictions += other.mispredictions;
  add(stalls, other.stalls);
  add(icache_misses, other.icache_misses);
  add(dcache_misses, other.dcache_misses);
  return *this;
}

// A function starts wherever a call leads, at `main`, at the handler, and where a block of text
// does.
Profile::Profile(const Listing& listing, const MachineConfig& machine)
    : listing_(listing),
      machine_(machine),
      costs_(listing.size()),
      entries_(listing.size()),
      icache_(machine.icache),
      dcache_(machine.dcache) {
  const Program& program = listing.program();
  for (const TextBlock& block : program.image.text) entries_[listing.number_at(block.base)] = true;
  entries_[listing.number_at(program.image.map.exception_handler())] = true;
  if (const auto main = program.address_of("main")) entries_[listing.number_at(*main)] = true;
  for (uint32_t number = 0; number < listing.size(); ++number) {
    const Slot& slot = listing[number].slot;
    if (slot.row().writes[0] != Field::ra) continue;
    entries_[listing.number_at(slot.immediate())] = true;
  }
}

void Profile::count_cycles(const CycleRecord& record, uint32_t cycles) {
  const StageRecord& wb = record.stages[stage_wb];
  if (!wb.valid) {
    costs_[to_blame(record, wb.bubble)].stalls[static_cast<size_t>(wb.bubble)] += cycles;
    return;
  }
  const uint32_t number = last_in_wb_ = listing_.number_at(wb.pc);
  Costs& costs = costs_[number];
  const bool in_taken_slot = std::exchange(in_taken_slot_, false);
  if (!record.retired) {
    ++costs.stalls[static_cast<size_t>(Stall::trap)];
    return;
  }
  ++costs.instructions;
  if (until_callee_ == 1) entries_[number] = true;
  if (until_callee_ > 0) --until_callee_;

  const Listing::Entry& entry = listing_[number];
  if (!entry.transfers || in_taken_slot) return;
  last_transfer_ = number;
  costs.mispredictions += record.mispredicted ? 1 : 0;
  in_taken_slot_ = machine_.delay_slot && (record.taken || !entry.slot.is(Type::branch));
  if (entry.slot.op == op("jalr")) until_callee_ = machine_.delay_slot ? 2 : 1;
}

// A flush leaves bubbles behind its cause, and a stall puts them just ahead.
uint32_t Profile::to_blame(const CycleRecord& record, Stall bubble) const {
  if (bubble == Stall::control) return last_transfer_;
  if (bubble == Stall::trap) return last_in_wb_;
  if (bubble == Stall::none) return listing_.size() - 1;
  size_t oldest = stage_mem;
  while (oldest != stage_if && !record.stages[oldest].valid) --oldest;
  return listing_.number_at(record.stages[oldest].pc);
}

void Profile::count_freeze(Stall cache, uint32_t pc, uint32_t cycles) {
  costs_[listing_.number_at(pc)].stalls[static_cast<size_t>(cache)] += cycles;
}

void Profile::count_fetch(uint32_t pc, bool missed) {
  const MissKind kind = icache_.access(pc, true);
  if (missed) ++costs_[listing_.number_at(pc)].icache_misses[last_icache_miss_ = kind];
}

void Profile::count_access(uint32_t pc, uint32_t address, bool missed) {
  const MissKind kind = dcache_.access(
      address, machine_.write_allocate || listing_[listing_.number_at(pc)].slot.is(Type::load));
  if (missed) ++costs_[listing_.number_at(pc)].dcache_misses[last_dcache_miss_ = kind];
}

namespace {

// Adds the instruction's costs to `row`, which it starts if it is the first.
void charge(std::optional<Profile::Row>& row, uint32_t number, const Costs& costs) {
  if (!row) row = {"", number, {.executions = costs.instructions}};
  row->costs += costs;
}

bool costs_nothing(const Costs& costs) {
  return costs.cycles() == 0 && costs.icache_misses == Costs().icache_misses &&
         costs.dcache_misses == Costs().dcache_misses;
}

}  // namespace

std::vector<Profile::Row> Profile::lines() const {
  std::map<std::array<uint32_t, 3>, std::optional<Row>> by_line;
  for (uint32_t number = 0; number + 1 < listing_.size(); ++number) {
    if (costs_nothing(costs_[number])) continue;
    const Listing::Entry& entry = listing_[number];
    charge(by_line[{entry.file, entry.line, entry.line == 0 ? number : 0}], number, costs_[number]);
  }
  std::vector<Row> rows;
  for (auto& [line, row] : by_line) {
    rows.push_back(row.value());
    rows.back().name = listing_.place(rows.back().number);
  }
  return rows;
}

std::vector<Profile::Row> Profile::functions() const {
  std::vector<Row> rows;
  std::optional<Row> row;
  for (uint32_t number = 0; number + 1 < listing_.size(); ++number) {
    charge(row, number, costs_[number]);
    if (!entries_[number + 1] && number + 2 != listing_.size()) continue;
    row->name = listing_.label_at(listing_[row->number].slot.pc);
    if (!costs_nothing(row->costs)) rows.push_back(*row);
    row.reset();
  }
  std::ranges::stable_sort(rows, std::greater(), [](const Row& r) { return r.costs.cycles(); });
  return rows;
}

Costs Profile::total() const {
  Costs total;
  for (const Costs& costs : costs_) total += costs;
  return total;
}

}  // namespace mipsoc
