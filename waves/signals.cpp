#include "waves/signals.h"

namespace mipsoc {
namespace {

// The one list of signals: calls `signal(scope, name, width, value)` for each.
template <class Visitor>
void for_each_signal(const CycleRecord& r, const Visitor& signal) {
  constexpr std::array scopes = {"if_stage", "id_stage", "ex_stage", "mem_stage", "wb_stage"};
  for (size_t stage = 0; stage < stage_count; ++stage) {
    signal(scopes[stage], "valid", 1, r.stages[stage].valid);
    signal(scopes[stage], "pc", 32, r.stages[stage].pc);
    signal(scopes[stage], "instr", 32, r.stages[stage].word);
    signal(scopes[stage], "bubble", 3, r.stages[stage].bubble);
    signal(scopes[stage], "flush", 3, r.stages[stage].flush);
  }
  signal("wb_stage", "retired", 1, r.retired);
  signal("wb_stage", "taken", 1, r.taken);
  signal("wb_stage", "mispredicted", 1, r.mispredicted);
  signal("wb_stage", "exception", 5, r.exception);

  signal("hazard_unit", "stall", 3, r.stall);

  constexpr std::array to_ex = {"forward_a", "forward_b", "forward_c"};
  constexpr std::array to_id = {"forward_id_a", "forward_id_b", "forward_id_c"};
  constexpr std::array addresses = {"write_reg", "write_reg_2", "write_reg_3"};
  constexpr std::array data = {"write_data", "write_data_2", "write_data_3"};
  for (size_t n = 0; n < 3; ++n) signal("forwarding_unit", to_ex[n], 3, r.forward_ex[n]);
  for (size_t n = 0; n < 3; ++n) signal("forwarding_unit", to_id[n], 3, r.forward_id[n]);
  for (size_t n = 0; n < 3; ++n) {
    signal("register_file", addresses[n], 7, r.writes[n].reg);
    signal("register_file", data[n], 32, r.writes[n].value);
  }

  signal("icache", "access", 2, r.icache);
  signal("dcache", "access", 2, r.dcache);
  signal("load_store_unit", "size", 4, r.memory.size);
  signal("load_store_unit", "write", 1, r.memory.write);
  signal("load_store_unit", "address", 32, r.memory.address);
  signal("load_store_unit", "data", 64, r.memory.data);
}

}  // namespace

std::vector<Signal> record_signals(const std::string& top) {
  std::vector<Signal> signals;
  for_each_signal({}, [&](const char* scope, const char* name, unsigned width, auto /*value*/) {
    signals.push_back({top + "." + scope, name, width});
  });
  return signals;
}

void sample(const CycleRecord& record, uint64_t* values) {
  for_each_signal(record, [&](const char*, const char*, unsigned, auto value) {
    *values++ = static_cast<uint64_t>(value);
  });
}

}  // namespace mipsoc
