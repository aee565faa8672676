// Finds the host's byte for an address in RAM.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <vector>

#include "model/isa/image.h"
#include "model/platform.h"

namespace mipsoc {

class DataMemory {
 public:
  explicit DataMemory(Platform& platform) : platform_(platform) {
    if (!pages_) throw std::bad_alloc();
  }

  // Null if the address is not in RAM.
  uint8_t* at(uint32_t address, bool write) {
    uint8_t* const page = whole_page(address, write);
    return page != nullptr ? page + address % page_size : ask(address, write);
  }

  // Null unless all of the address's page has been granted already.
  uint8_t* whole_page(uint32_t address, bool write) const {
    const Grant& grant = (*pages_)[address / page_size];
    return write ? grant.writable : grant.readable;
  }

  void forget() {
    for (const uint32_t number : granted_) (*pages_)[number] = {};
    granted_.clear();
  }

  // No page that holds one of these is granted whole for writing, so that each store can be
  // checked. With `loads_too`, nor is it for reading.
  void guard(std::vector<uint32_t> addresses, bool loads_too) {
    guarded_ = std::move(addresses);
    std::ranges::sort(guarded_);
    guards_loads_ = loads_too;
    forget();
  }
  bool is_guarded(uint32_t address, bool write, uint32_t within = 8) const {
    if (guarded_.empty() || (!write && !guards_loads_)) return false;
    const auto at = std::ranges::lower_bound(guarded_, address & ~(within - 1));
    return at != guarded_.end() && (*at ^ address) < within;
  }

 private:
  struct Grant {
    uint8_t* readable;
    uint8_t* writable;
  };
  using Pages = std::array<Grant, (uint64_t{1} << 32) / page_size>;

  [[gnu::noinline]] uint8_t* ask(uint32_t address, bool write) {
    const RamRegion region = platform_.ram(address, write);
    const uint32_t number = address / page_size;
    uint8_t* const page = region.at(number * page_size);
    if (page != nullptr && region.at(number * page_size + page_size - 1) != nullptr &&
        !is_guarded(address, false, page_size)) {
      if ((*pages_)[number].readable == nullptr) granted_.push_back(number);
      (*pages_)[number] = {page, write && !is_guarded(address, true, page_size) ? page : nullptr};
    }
    return region.at(address);
  }

  Platform& platform_;
  // The host commits only the parts that are used.
  std::unique_ptr<Pages, decltype(&std::free)> pages_{
      static_cast<Pages*>(std::calloc(1, sizeof(Pages))), std::free};
  std::vector<uint32_t> granted_;
  std::vector<uint32_t> guarded_;
  bool guards_loads_ = false;
};

}  // namespace mipsoc
