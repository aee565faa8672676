// What the page in workbench/page shows, as JSON. page/types.js describes each shape.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "waves/chart.h"
#include "waves/profile.h"

namespace mipsoc {

using Json = nlohmann::ordered_json;

// A chart, and the values in each of its cycles.
class Timeline : public Trace {
 public:
  Timeline(const Tracker& start, uint64_t max_cycles)
      : chart_(start.listing(), start.machine(), max_cycles), registers_(start.registers()) {}

  bool add(const Tracker& now) override;
  void finish(bool halted) override { chart_.finish(halted); }

  Json json() const;

 private:
  struct Cycle {
    CycleRecord record;
    Cp0 cp0;
  };

  Chart chart_;
  RegisterFile registers_;  // after the first cycle
  std::vector<Cycle> cycles_;
};

// A compiled program has too many instructions for a page, so each view brings those that it names.
Json program_json(const Listing& listing);
void add_instructions(Json& view, const Listing& listing);

Json profile_json(const Profile& profile);

}  // namespace mipsoc
