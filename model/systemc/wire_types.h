// What travels on an sc_signal must be fit to compare, to print and to trace. The pipeline's
// structs can be compared already. The lists of fields here give them the other two.
#pragma once

#include <systemc>

#include "model/pipeline/pipeline.h"

namespace mipsoc {

// EX's operands, after the forwarding multiplexers.
struct ForwardedOperands {
  Values values{};

  bool operator==(const ForwardedOperands&) const = default;
};

// The overlapped operations. A waveform has a fixed number of signals, so it shows only how many.
struct InUnits {
  LongOperations operations;
  size_t count = operations.size();

  bool operator==(const InUnits&) const = default;
};

// Each calls `visit(name, field)`. A field with no name adds its own fields to its owner's.
// clang-format off
void for_each_field(const InFlight& i, auto visit) {
  visit("valid", i.valid);  visit("pc", i.pc);      visit("word", i.word);
  visit("id", i.id);        visit("dest", i.dest);  visit("bubble", i.bubble);
  visit("exception", i.exception);
}
void for_each_field(const Values& v, auto visit) {
  visit("a", v[0]);  visit("b", v[1]);  visit("c", v[2]);
}
void for_each_field(const Pc& pc, auto visit) { visit("address", pc.address); }
void for_each_field(const IfId& l, auto visit) { visit("", l.instruction); }
void for_each_field(const IdEx& l, auto visit) {
  visit("", l.instruction);  visit("", l.read);  visit("cycles_done", l.cycles_done);
}
void for_each_field(const ExMem& l, auto visit) {
  visit("", l.instruction);  visit("alu_result", l.alu_result);  visit("store_data", l.store_data);
  visit("fpu_flags", l.fpu_flags);
}
void for_each_field(const MemWb& l, auto visit) {
  visit("", l.instruction);  visit("result", l.result);
}
void for_each_field(const InUnits& u, auto visit) { visit("count", u.count); }
void for_each_field(const ForwardedOperands& o, auto visit) { visit("", o.values); }
void for_each_field(const Forwarding& f, auto visit) {
  visit("a", f[0].path);  visit("b", f[1].path);  visit("c", f[2].path);
}
void for_each_field(const CacheAccess& a, auto visit) {
  visit("event", a.event);  visit("address", a.address);
}
void for_each_field(const CacheWires& c, auto visit) {
  visit("icache", c.icache);  visit("dcache", c.dcache);  visit("frozen", c.frozen);
}
void for_each_field(const Trap& t, auto visit) {
  visit("taken", t.taken);      visit("exception", t.exception);
  visit("syscall", t.syscall);  visit("resume", t.resume);
}
void for_each_field(const MemoryEffect& m, auto visit) {
  visit("size", m.access.size);        visit("write", m.access.write);
  visit("address", m.access.address);  visit("data", m.access.data);
}
void for_each_field(const StallEvent& s, auto visit) {
  visit("cause", s.cause);    visit("hazard", s.hazard);  visit("register", s.reg);
  visit("waiter", s.waiter);  visit("culprit", s.culprit);
}
void for_each_field(const Hazards& h, auto visit) { visit("", h.stall); }
void for_each_field(const Decisions& d, auto visit) {
  visit("stall", d.stall.cause);  visit("flush", d.flush.cause);
  visit("oldest_kept", d.youngest_kept);  // users' waveforms have it by that name
}
// clang-format on

template <class T>
concept HasFields = requires(const T& value) { for_each_field(value, 0); };

// Calls `visit(path, number)` for each number, however deep. An enumeration counts as one.
template <class T>
void for_each_number(const T& value, const std::string& path, auto visit) {
  if constexpr (HasFields<T>) {
    for_each_field(value, [&](const std::string& name, const auto& field) {
      for_each_number(field, path.empty() || name.empty() ? path + name : path + "." + name, visit);
    });
  } else if constexpr (std::is_enum_v<T>) {
    static_assert(sizeof value == 1);
    visit(path, reinterpret_cast<const unsigned char&>(value));
  } else {
    visit(path, value);
  }
}

template <HasFields T>
void sc_trace(sc_core::sc_trace_file* file, const T& value, const std::string& name) {
  for_each_number(value, name, [file](const std::string& path, const auto& number) {
    sc_core::sc_trace(file, number, path);
  });
}

template <HasFields T>
std::ostream& operator<<(std::ostream& out, const T& value) {
  const char* separator = "";
  for_each_number(value, "", [&](const std::string& path, uint64_t number) {
    out << std::exchange(separator, " ") << path << '=' << number;
  });
  return out;
}

}  // namespace mipsoc
