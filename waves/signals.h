// A cycle record as a flat list of named signals.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "model/cycle_record.h"

namespace mipsoc {

struct Signal {
  std::string scope;  // with dots between its levels
  std::string name;
  unsigned width = 1;

  // "pc [31:0]"
  std::string declaration() const;
};

// Visits each scope once, with all of its signals. First comes a clock, which has no index.
void walk_hierarchy(const std::vector<Signal>& signals,
                    const std::function<void(const std::string& scope)>& enter,
                    const std::function<void(const Signal&, std::optional<size_t> index)>& visit,
                    const std::function<void()>& leave);

constexpr std::array stage_scopes = {"if_stage", "id_stage", "ex_stage", "mem_stage", "wb_stage"};

// Marks a signal that the record's pattern does not fix.
struct Varying {
  explicit Varying(auto now) : value(static_cast<uint64_t>(now)) {}
  explicit operator uint64_t() const { return value; }

  uint64_t value;
};

// The one list of a record's signals: calls `signal(scope, name, width, value)` for each.
template <class Visitor>
[[gnu::always_inline]] inline void for_each_signal(const CycleRecord& r, const Visitor& signal) {
#pragma GCC unroll 5
  for (size_t stage = 0; stage < stage_count; ++stage) {
    const Occupant& occupant = r.stages[stage];
    signal(stage_scopes[stage], "valid", 1, occupant.valid);
    signal(stage_scopes[stage], "pc", 32, occupant.valid ? occupant.pc : 0);
    signal(stage_scopes[stage], "instr", 32, occupant.word);
    signal(stage_scopes[stage], "bubble", 3, occupant.bubble);
    signal(stage_scopes[stage], "flush", 3, occupant.flush);
  }
  signal("wb_stage", "retired", 1, r.retired);
  signal("wb_stage", "taken", 1, r.taken);
  signal("wb_stage", "mispredicted", 1, r.mispredicted);
  signal("wb_stage", "exception", 5, r.exception);

  signal("hazard_unit", "stall", 3, r.stall.cause);

  constexpr std::array to_ex = {"forward_a", "forward_b", "forward_c"};
  constexpr std::array to_id = {"forward_id_a", "forward_id_b", "forward_id_c"};
  constexpr std::array addresses = {"write_reg", "write_reg_2", "write_reg_3"};
  constexpr std::array data = {"write_data", "write_data_2", "write_data_3"};
#pragma GCC unroll 3
  for (size_t n = 0; n < 3; ++n) signal("forwarding_unit", to_ex[n], 3, r.forward_ex[n].path);
#pragma GCC unroll 3
  for (size_t n = 0; n < 3; ++n) {
    const bool exists = n < r.forward_id.size();
    signal("forwarding_unit", to_id[n], 3, exists ? r.forward_id[n].path : Bypass::regfile);
  }
#pragma GCC unroll 3
  for (size_t n = 0; n < 3; ++n) {
    const RegisterWrite write = n < r.writes.size() ? r.writes[n] : RegisterWrite{};
    signal("register_file", addresses[n], 7, write.reg);
    signal("register_file", data[n], 32, Varying(write.value));
  }

  signal("icache", "access", 2, Varying(r.icache.event));
  signal("dcache", "access", 2, Varying(r.dcache.event));
  signal("load_store_unit", "size", 4, Varying(r.memory.size));
  signal("load_store_unit", "write", 1, Varying(r.memory.write));
  signal("load_store_unit", "address", 32, Varying(r.memory.address));
  signal("load_store_unit", "data", 64, Varying(r.memory.data));
}

// Their scopes start with `top`.
std::vector<Signal> record_signals(const std::string& top);

// Writes one value for each of record_signals().
void sample(const CycleRecord& record, uint64_t* values);

}  // namespace mipsoc
