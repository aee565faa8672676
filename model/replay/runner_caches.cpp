// The runner's way to the caches, for the accesses that its filters do not pass.
#include "model/replay/runner.h"

namespace mipsoc::replay {
namespace {

constexpr int64_t not_yet = INT64_MIN;

}  // namespace

void Runner::note(const CacheWires& accesses) {
  if (accesses.icache.event != CacheEvent::none) {
    const uint32_t line = lines_.block_of(accesses.icache.address);
    if (std::exchange(lines_[line].block, line) != line) ++epoch;
  }
  if (accesses.dcache.event != CacheEvent::none) {
    const uint32_t block = data.block_of(accesses.dcache.address);
    data[block] = counted_data_[block] = NewestData::empty();
  }
}

// A counter must see every load and store but one to the same block as the last.
void Runner::reset_filters(CycleCounter* new_counter) {
  counter = new_counter;
  const CacheGeometry &icache = connections.config.icache, &dcache = connections.config.dcache;
  if (icache.present()) lines_.reset(icache.block, icache.sets());

  // The host's bytes are in one piece only within a page.
  if (!dcache.present()) {
    data.reset(page_size, 256);
  } else {
    const uint32_t block = std::min(dcache.block, page_size);
    const uint32_t sets = dcache.block > page_size ? 1 : dcache.sets();
    data.reset(block, counter != nullptr ? 1 : sets);
    counted_data_.reset(block, counter != nullptr ? sets : 1);
  }
  const bool l2 = connections.config.l2.present();
  path_ = counter != nullptr ? Path::counted : l2 ? Path::to_l2 : Path::to_memory;
  if (!dcache.present() || (l2 && counter != nullptr)) path_ = Path::any;
  device_address = UINT32_MAX;
  ++epoch;
}

// For a block whose epoch is not the runner's.
void Runner::prepare(Block& block) {
  if (!std::exchange(block.listed, true)) listed_.push_back(&block);
  const bool quiet = std::ranges::all_of(block.fetches, [this](const Fetch& fetch) {
    const uint32_t line = lines_.block_of(fetch.address);
    return lines_[line].block == line;
  });
  if (quiet) {
    block.epoch = epoch;
    block.left_after = not_yet;
    if (counter != nullptr && !block.fetches.empty()) unreported_.push_back(&block);
  } else {
    if (!unreported_.empty()) report_quiet_blocks();
    owed_ = block.fetches;
    ++epoch;
  }
}

// Each once, in the order in which they last ran.
[[gnu::noinline]] void Runner::report_quiet_blocks() {
  std::ranges::sort(unreported_, std::greater(), &Block::left_after);
  for (const Block* block : unreported_) {
    if (block->left_after >= 0) report_hits(block->fetches);
  }
  unreported_.clear();
  ++epoch;
}

void Runner::report_hits(std::span<const Fetch> fetches, size_t up_to_op) const {
  for (const Fetch& fetch : fetches) {
    if (fetch.first_op <= up_to_op)
      counter->count_fetch({.event = CacheEvent::hit, .address = fetch.address});
  }
}

int64_t Runner::pay(std::span<const Fetch> fetches, bool filtered, auto access) {
  uint64_t frozen = 0, made = 0;
  for (const Fetch& fetch : fetches) {
    const uint32_t line = lines_.block_of(fetch.address);
    if (std::exchange(lines_[line].block, line) == line && filtered) continue;
    ++made;
    frozen += access(fetch.address);
  }
  quiet_fetches_ -= made;
  state.counters.stalls_by_cause[static_cast<size_t>(Stall::icache)] += frozen;
  return static_cast<int64_t>(frozen);
}

int64_t Runner::pay_all_fetches() {
  if (owed_.empty() || counter != nullptr || state.caches.l2.present())
    return pay_fetches(SIZE_MAX);
  return pay(std::exchange(owed_, {}), true,
             [&](uint32_t address) { return state.caches.icache.access(address, false).cycles; });
}

[[gnu::flatten, gnu::noinline]] int64_t Runner::pay_owed_fetches(size_t up_to_op) {
  const auto later =
      std::ranges::find_if(owed_, [&](const Fetch& fetch) { return fetch.first_op > up_to_op; });
  const std::span<const Fetch> due(owed_.begin(), later);
  owed_ = {later, owed_.end()};
  Hierarchy& caches = state.caches;
  return pay(due, counter == nullptr, [&](uint32_t address) {
    CacheAccess seen;
    const uint64_t cycles = caches.access(caches.icache, address, false, seen).cycles;
    if (counter == nullptr) return cycles;
    counter->count_fetch(seen);
    if (cycles > 0) counter->count_freeze(Stall::icache, address, static_cast<uint32_t>(cycles));
    return cycles;
  });
}

bool Runner::count_quiet_hit(uint32_t address, bool write, const Step& step) {
  const uint32_t block = data.block_of(address);
  const NewestData& newest = counted_data_[block];
  if ((write ? newest.writable : newest.readable) != block) return false;
  if (write) *newest.dirty = true;
  data[0] = newest;
  report_access(step, {.event = CacheEvent::hit, .address = address}, 0);
  return true;
}

void Runner::report_access(const Step& step, const CacheAccess& access, int64_t frozen) {
  // To the counter, a store that would not allocate is no use of its block.
  if (step.stores && !connections.config.write_allocate) data[0] = NewestData::empty();
  counter->count_access(step.memory_pc, access, static_cast<uint32_t>(frozen));
}

// `dirty` is null if stores to the block must go to the cache.
void Runner::let_through(uint32_t address, bool* dirty, bool counted) {
  const uint32_t block = data.block_of(address);
  const uint8_t* const writable = connections.ram.whole_page(address, true);
  const uint8_t* const page = connections.ram.whole_page(address, false);
  const NewestData newest{page != nullptr ? block : no_block,
                          writable != nullptr && dirty != nullptr ? block : no_block,
                          reinterpret_cast<uintptr_t>(page) - address / page_size * page_size,
                          dirty};
  data[block] = newest;
  if (counted) counted_data_[block] = newest;
}

int64_t Runner::after_access(uint32_t address, bool write, const Cache* next,
                             const Cache::Outcome& outcome, bool counted) {
  const Cache& dcache = state.caches.dcache;
  if (outcome.line != nullptr) {
    let_through(address,
                dcache.writes_back()               ? &outcome.line->dirty
                : dcache.stores_are_buffered(next) ? &never_dirty_
                                                   : nullptr,
                counted);
  }
  --(write ? quiet_writes_ : quiet_reads_);
  state.counters.stalls_by_cause[static_cast<size_t>(Stall::dcache)] += outcome.cycles;
  return static_cast<int64_t>(outcome.cycles);
}

[[gnu::flatten, gnu::noinline]] int64_t Runner::access_dcache(uint32_t address, bool write,
                                                              const Step& step) {
  Hierarchy& caches = state.caches;
  if (!caches.dcache.present()) {
    let_through(address, &never_dirty_, false);
    return 0;
  }
  const int64_t fetching = caches.l2.present() ? pay_fetches(step.first_op) : 0;
  CacheAccess seen;
  const int64_t frozen =
      after_access(address, write, caches.behind_first_level(),
                   caches.access(caches.dcache, address, write, seen), counter != nullptr);
  if (counter != nullptr) report_access(step, seen, frozen);
  return fetching + frozen;
}

}  // namespace mipsoc::replay
