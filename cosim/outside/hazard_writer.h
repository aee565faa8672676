// Writes random programs that are dense with hazards. It runs each as it writes it, so it knows
// what is legal, and it favours the pairs of instructions that it has made least often.
#pragma once

#include "cosim/dice.h"
#include "cosim/outside/hazard_pairs.h"

namespace mipsoc {

class HazardWriter {
 public:
  HazardWriter(const Repertoire& core, uint64_t seed) : core_(core), dice_(seed) {}

  // At most `length` instructions. The run ends by falling off the last.
  Sketch next(size_t length);

  const HazardPairs& pairs() const { return pairs_; }

 private:
  const Repertoire& core_;
  Dice dice_;
  HazardPairs pairs_;
};

// Empty if programs can use every one of its instructions, on values other than 0.
std::string why_no_programs(const Repertoire& core, size_t length);

}  // namespace mipsoc
