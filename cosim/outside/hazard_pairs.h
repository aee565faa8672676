// Which instructions have read the result of which, and at what distance. A pair counts only if the
// register's value from before the writer would have changed what the reader did.
#pragma once

#include "cosim/outside/sketch.h"

namespace mipsoc {

class HazardPairs {
 public:
  struct Pair {
    Op writer = 0, reader = 0;
    uint8_t distance = 0;  // 1 to 3
    uint8_t operand = 0;

    // Two more things steer the programs, and are not reported: a read of $0 behind a write to it,
    // and, at distance 0, the kinds of value that an instruction has met.
    bool of_zero = false;
    uint8_t values = 0;

    auto operator<=>(const Pair&) const = default;
  };

  // Those that `reader` would make, if it came next.
  static std::vector<Pair> made_by(const Walker& walker, const Decoded& reader,
                                   const Effect& effect);

  void add(const Pair& pair) { ++counts_[pair]; }
  double novelty(const std::vector<Pair>& pairs) const;

  // How many there are, and a table of them.
  std::string report(const Repertoire& core) const;

 private:
  uint64_t count(const Pair& pair) const;

  std::map<Pair, uint64_t> counts_;
};

}  // namespace mipsoc
