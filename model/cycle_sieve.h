// For a listener that looks for one cycle among many.
//
// The model replays only cycles that it has been through before. A listener with a sieve gets each
// kind of cycle the first time, and every time if the sieve catches it. It may miss the others,
// which differ from one that it has seen only in their values and their cache accesses.
#pragma once

#include "model/cycle_record.h"

namespace mipsoc {

// It must answer alike for as long as it is in use, and a core starts afresh with it at a restore.
class CycleSieve {
 public:
  virtual ~CycleSieve() = default;

  // The record lacks the registers that a syscall writes.
  virtual bool catches(const CycleRecord& record) const = 0;

  // It catches every store to the doublewords that hold these, too.
  virtual std::vector<uint32_t> addresses() const = 0;
  virtual bool catches_loads() const { return false; }  // from the same
};

}  // namespace mipsoc
