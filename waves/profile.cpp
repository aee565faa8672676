#include "waves/profile.h"

#include <algorithm>
#include <numeric>

namespace mipsoc {

std::vector<Hazard> telling_hazards(const MachineConfig& machine) {
  using enum Hazard;
  std::vector<Hazard> kinds;
  if (machine.units == Units::overlapped) {
    kinds = {raw, waw, divider, drain};
    if (machine.result_port == ResultPort::shared) kinds.push_back(port);
  } else if (machine.memory_ports == 1) {
    kinds = {busy};
  }
  if (machine.memory_ports == 1) kinds.push_back(fetch);
  return kinds;
}

uint64_t Costs::cycles() const {
  return std::accumulate(stalls.begin(), stalls.end(), instructions);
}

Costs& Costs::operator+=(const Costs& other) {
  const auto add = [](auto& sums, const auto& terms) {
    std::ranges::transform(sums, terms, sums.begin(), std::plus());
  };
  instructions += other.instructions;
  mispredictions += other.mispredictions;
  l2_hits += other.l2_hits;
  l2_misses += other.l2_misses;
  add(stalls, other.stalls);
  add(hazards, other.hazards);
  add(icache_misses, other.icache_misses);
  add(dcache_misses, other.dcache_misses);
  return *this;
}

// A function starts wherever a call leads, at `main`, at the handler, and where the run or a
// block of text does. An ELF file names its functions too.
Profile::Profile(const Listing& listing, const MachineConfig& machine)
    : listing_(listing),
      machine_(machine),
      groups_(listing.size() / group_size + 1),
      entries_(listing.size()),
      icache_(machine.icache),
      dcache_(machine.dcache) {
  const Program& program = listing.program();
  for (const TextBlock& block : program.image.text) entries_[listing.number_at(block.base)] = true;
  entries_[listing.number_at(program.image.start())] = true;
  entries_[listing.number_at(program.image.map.exception_handler())] = true;
  if (const auto main = program.address_of("main")) entries_[listing.number_at(*main)] = true;
  for (const Symbol& symbol : program.symbols) {
    if (symbol.function) entries_[listing.number_at(symbol.address)] = true;
  }
  for (uint32_t number = 0; number < listing.size(); ++number) {
    const Decoded& decoded = listing[number].decoded;
    // Compiled code also links to the very next instruction, only to learn its own address.
    if (program.compiled() && decoded.immediate == decoded.pc + 8) continue;
    if (decoded.row().writes[0] == Field::ra) entries_[listing.number_at(decoded.immediate)] = true;
  }
}

const Costs& Profile::costs_of(uint32_t number) const {
  return costs_[groups_[number / group_size] + number % group_size];
}

Costs& Profile::account_of(uint32_t number) {
  uint32_t& group = groups_[number / group_size];
  if (group == 0) {
    group = static_cast<uint32_t>(costs_.size());
    costs_.resize(group + group_size);
  }
  return costs_[group + number % group_size];
}

size_t Profile::bytes() const {
  return icache_.bytes() + dcache_.bytes() + 4 * groups_.size() + sizeof(Costs) * costs_.size();
}

void Profile::count_cycles(const Tally& tally, uint64_t cycles) {
  if (!tally.retired) {
    Costs& costs =
        account_of(tally.stall == Stall::none ? listing_.size() - 1 : listing_.number_at(tally.pc));
    costs.stalls[static_cast<size_t>(tally.stall)] += cycles;
    costs.hazards[static_cast<size_t>(tally.hazard)] += cycles;
    return;
  }
  Costs& costs = account_of(listing_.number_at(tally.pc));
  costs.instructions += cycles;
  if (tally.branch && tally.mispredicted) costs.mispredictions += cycles;
  if (tally.callee != 0) entries_[listing_.number_at(tally.callee)] = true;
}

void Profile::count_freeze(Stall cache, uint32_t pc, uint32_t cycles) {
  account_of(listing_.number_at(pc)).stalls[static_cast<size_t>(cache)] += cycles;
}

void Profile::count_fetch(const CacheAccess& access) {
  const MissKind kind = icache_.access(access.address, true);
  if (!access.missed()) return;
  Costs& costs = account_of(listing_.number_at(access.address));
  ++costs.icache_misses[last_icache_miss_ = kind];
  costs.l2_hits += access.l2_hits;
  costs.l2_misses += access.l2_misses;
}

void Profile::count_access(uint32_t pc, const CacheAccess& access, uint32_t frozen) {
  const MissKind kind = dcache_.access(
      access.address,
      machine_.write_allocate || listing_[listing_.number_at(pc)].decoded.type == Type::load);
  if (!access.missed() && access.l2_hits + access.l2_misses + frozen == 0) return;
  if (std::exchange(missing_pc_, pc) != pc) {
    const Costs* const account = &account_of(listing_.number_at(pc));
    missing_place_ = static_cast<uint32_t>(account - costs_.data());
  }
  Costs& costs = costs_[missing_place_];
  costs.stalls[static_cast<size_t>(Stall::dcache)] += frozen;
  if (access.missed()) ++costs.dcache_misses[last_dcache_miss_ = kind];
  costs.l2_hits += access.l2_hits;
  costs.l2_misses += access.l2_misses;
}

namespace {

bool costs_nothing(const Costs& costs) {
  return costs.cycles() == 0 && costs.icache_misses == Costs().icache_misses &&
         costs.dcache_misses == Costs().dcache_misses;
}

}  // namespace

void Profile::for_each_charged(const std::function<void(uint32_t, const Costs&)>& visit) const {
  for (uint32_t number = 0; number + 1 < listing_.size(); ++number) {
    const bool has_account = groups_[number / group_size] != 0;
    if (has_account && !costs_nothing(costs_of(number))) visit(number, costs_of(number));
  }
}

std::vector<Profile::Row> Profile::lines() const {
  using Key = std::array<uint32_t, 3>;
  std::map<Key, Row> by_line;
  for_each_charged([&](uint32_t number, const Costs& costs) {
    const Listing::Entry& entry = listing_[number];
    const Key key = listing_.is_library(number)
                        ? Key{UINT32_MAX}
                        : Key{entry.file, entry.line, entry.line == 0 ? number : 0};
    Row& row =
        by_line.try_emplace(key, Row{"", number, {.executions = costs.instructions}}).first->second;
    row.costs += costs;
    // A compiler moves what it can out of a loop, so a line's first instruction may run only once.
    if (listing_.program().compiled())
      row.costs.executions = std::max(row.costs.executions, costs.instructions);
  });
  std::vector<Row> rows;
  for (auto& [line, charged] : by_line) {
    Row& row = rows.emplace_back(charged);
    row.name = listing_.place(row.number);
    if (!listing_.is_library(row.number)) continue;
    row.name = "(no source)";
    row.costs.executions = 0;
  }
  return rows;
}

std::vector<Profile::Row> Profile::functions() const {
  std::vector<Row> rows;
  uint32_t passed = 0;  // up to here, the entries have been looked for
  for_each_charged([&](uint32_t number, const Costs& costs) {
    uint32_t first = number;
    while (first > passed && !entries_[first]) --first;
    if (rows.empty() || first > passed) {
      rows.push_back({listing_.label_at(listing_[first].decoded.pc),
                      first,
                      {.executions = costs_of(first).instructions}});
    }
    rows.back().costs += costs;
    passed = number;
  });
  std::ranges::stable_sort(rows, std::greater(), [](const Row& r) { return r.costs.cycles(); });
  return rows;
}

Costs Profile::total() const {
  Costs total = fill();
  for_each_charged([&](uint32_t /*number*/, const Costs& costs) { total += costs; });
  return total;
}

}  // namespace mipsoc
