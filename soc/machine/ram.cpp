#include "soc/machine/ram.h"

#include <algorithm>

namespace mipsoc {

Page& Ram::page(uint32_t address, bool write) {
  LivePage& live = pages_[address - address % page_size];
  if (write) live.saved.reset();
  return live.bytes;
}

void Ram::read(uint32_t address, std::span<uint8_t> bytes) const {
  while (!bytes.empty()) {
    const uint32_t offset = address % page_size;
    const auto count = static_cast<uint32_t>(std::min<size_t>(bytes.size(), page_size - offset));
    if (const auto found = pages_.find(address - offset); found != pages_.end()) {
      std::copy_n(&found->second.bytes[offset], count, bytes.begin());
    } else {
      std::fill_n(bytes.begin(), count, 0);
    }
    address += count;
    bytes = bytes.subspan(count);
  }
}

void Ram::write(uint32_t address, std::span<const uint8_t> bytes) {
  while (!bytes.empty()) {
    const uint32_t offset = address % page_size;
    const auto count = static_cast<uint32_t>(std::min<size_t>(bytes.size(), page_size - offset));
    std::copy_n(bytes.begin(), count, &page(address, true)[offset]);
    address += count;
    bytes = bytes.subspan(count);
  }
}

std::vector<uint32_t> Ram::pages_in(AddressRange range) const {
  std::vector<uint32_t> addresses;
  for (auto page = pages_.lower_bound(range.base);
       page != pages_.end() && range.contains(page->first); ++page)
    addresses.push_back(page->first);
  return addresses;
}

Ram::Snapshot Ram::save() {
  Snapshot snapshot;
  snapshot.reserve(pages_.size());
  for (auto& [address, live] : pages_) {
    if (!live.saved) live.saved = std::make_shared<const Page>(live.bytes);
    snapshot.emplace_back(address, live.saved);
  }
  return snapshot;
}

void Ram::restore(const Snapshot& snapshot) {
  auto next = pages_.begin();
  for (const auto& [address, saved] : snapshot) {
    while (next != pages_.end() && next->first < address) next = pages_.erase(next);
    next = pages_.try_emplace(next, address);
    LivePage& live = next++->second;
    if (live.saved != saved) live = {*saved, saved};
  }
  pages_.erase(next, pages_.end());
}

}  // namespace mipsoc
