// The first point at which the two cores disagree.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "model/cycle_record.h"

namespace mipsoc {

struct Disagreement {
  std::string signal;
  std::string model;
  std::string rtl;
};

struct Difference : std::runtime_error {
  Difference() : std::runtime_error("the cores differ") {}

  uint64_t cycle = 0;
  std::vector<Disagreement> signals;
  std::string assertion;  // of the RTL, if one failed. Then there may be no signals

  // The latest cycles, oldest first. All but the last are the same in both.
  std::vector<CycleRecord> model;
  std::vector<CycleRecord> rtl;
};

std::string_view name_of(CacheEvent event);

// The signals in which two records differ, under their names in a waveform. If there are none, the
// fields of the record that do.
std::vector<Disagreement> compare(const CycleRecord& model, const CycleRecord& rtl);

}  // namespace mipsoc
