// A cycle record as a flat list of named signals.
#pragma once

#include <span>
#include <vector>

#include "model/cycle_record.h"

namespace mipsoc {

struct Signal {
  std::string scope;  // with dots between its levels
  std::string name;
  unsigned width = 1;
};

// Their scopes start with `top`.
std::vector<Signal> record_signals(const std::string& top);

// Writes one value for each of record_signals().
void sample(const CycleRecord& record, uint64_t* values);

}  // namespace mipsoc
