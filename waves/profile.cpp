#include "waves/profile.h"

#include <algorithm>
#include <numeric>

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
    : listing_(listing), costs_(listing.size()), icache_(machine.icache), dcache_(machine.dcache) {
  const Program& program = listing.program();
  for (const TextBlock& block : program.image.text) entries_.insert(listing.number_at(block.base));
  entries_.insert(listing.number_at(program.image.map.exception_handler()));
  if (const auto main = program.address_of("main")) entries_.insert(listing.number_at(*main));
  for (uint32_t number = 0; number < listing.size(); ++number) {
    const Slot& slot = listing[number].slot;
    if (slot.row().writes[0] != Field::ra) continue;
    entries_.insert(listing.number_at(immediate(slot.row(), slot.word, slot.pc)));
  }
}

void Profile::add(const Tracker& now) {
  const CycleRecord& record = now.record();
  add_cache_accesses(now);
  const Occupant& payer = now.stages()[now.frozen() ? now.staller() : stage_wb];
  if (!record.retired) {
    const Stall cause = now.frozen() ? record.stall : payer.valid ? Stall::trap : payer.bubble;
    ++(cause == Stall::none ? costs_.back() : costs_[payer.number])
          .stalls[static_cast<size_t>(cause)];
    return;
  }
  ++costs_[payer.number].instructions;
  if (record.mispredicted) ++costs_[payer.number].mispredictions;
  if (until_callee_ > 0 && --until_callee_ == 0) entries_.insert(payer.number);
  if (now.entry(stage_wb).slot.op == op("jalr")) until_callee_ = now.machine().delay_slot ? 2 : 1;
}

void Profile::add_cache_accesses(const Tracker& now) {
  const CycleRecord& record = now.record();
  if (record.icache != CacheEvent::none) {
    const MissKind kind = icache_.access(record.stages[stage_if].pc, true);
    if (record.icache != CacheEvent::hit) {
      ++costs_[now.stages()[stage_if].number].icache_misses[last_icache_miss_ = kind];
    }
  }
  if (record.dcache != CacheEvent::none) {
    const Occupant& access = now.stages()[stage_mem];
    const MissKind kind = dcache_.access(
        access.result, now.machine().write_allocate || now.entry(stage_mem).slot.is(Type::load));
    if (record.dcache != CacheEvent::hit) {
      ++costs_[access.number].dcache_misses[last_dcache_miss_ = kind];
    }
  }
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
    if (!entries_.contains(number + 1) && number + 2 != listing_.size()) continue;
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
