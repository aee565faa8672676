// The bytes of all the machine's memories. They start as zeros, and a page costs nothing until it
// is used.
#pragma once

#include <map>
#include <memory>
#include <span>

#include "model/isa/image.h"

namespace mipsoc {

class Ram {
 public:
  // By address. A page that has not been written since the last one is shared with it.
  using Snapshot = std::vector<std::pair<uint32_t, std::shared_ptr<const Page>>>;

  // The page that holds `address`. It stays where it is until restore(), but must be asked for
  // again before it is written after a save().
  Page& page(uint32_t address, bool write);

  void read(uint32_t address, std::span<uint8_t> bytes) const;
  void write(uint32_t address, std::span<const uint8_t> bytes);

  // Those that may hold more than zeros.
  std::vector<uint32_t> pages_in(AddressRange range) const;

  Snapshot save();
  void restore(const Snapshot& snapshot);

 private:
  struct LivePage {
    alignas(16) Page bytes{};
    std::shared_ptr<const Page> saved;  // if it is still the same
  };

  std::map<uint32_t, LivePage> pages_;
};

}  // namespace mipsoc
