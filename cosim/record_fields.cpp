#include "cosim/record_fields.h"

#include <fmt/core.h>

#include <algorithm>

namespace mipsoc {
namespace {

// A struct as a list of names and values. Each is taken apart by a structured binding, so that a
// new field does not compile until it is listed.
class FieldList {
 public:
  template <class Struct>
  explicit FieldList(const Struct& whole) {
    list(whole);
  }

  std::vector<Disagreement> differences(const FieldList& rtl) const {
    std::vector<Disagreement> found;
    for (const auto& [name, value] : fields_) {
      const auto other = std::ranges::find(rtl.fields_, name, &Field::first);
      if (other != rtl.fields_.end() && other->second != value) {
        found.push_back({name, value, other->second});
      }
    }
    return found;
  }

 private:
  using Field = std::pair<std::string, std::string>;

  void text(std::string_view name, std::string value) {
    fields_.emplace_back(prefix_ + std::string(name), std::move(value));
  }
  void bits(std::string_view name, uint64_t value) { text(name, fmt::format("{:#x}", value)); }

  // A code from edited RTL may be out of range.
  template <class Enum>
  void code(std::string_view name, Enum value, Enum last) {
    text(name, value <= last ? std::string(name_of(value)) : "?");
  }

  template <class Value>
  void add(std::string_view name, const Value& value) {
    if constexpr (std::is_same_v<Value, Stall>) {
      code(name, value, Stall::dcache);
    } else if constexpr (std::is_same_v<Value, Hazard>) {
      code(name, value, Hazard::busy);
    } else if constexpr (std::is_scalar_v<Value>) {
      text(name, std::to_string(static_cast<uint64_t>(value)));
    } else if constexpr (std::ranges::range<Value>) {
      add(fmt::format("{}.size", name), value.size());
      for (size_t n = 0; n < value.size(); ++n) add(fmt::format("{}[{}]", name, n), value[n]);
    } else {
      const std::string outer = prefix_;
      prefix_.append(name) += '.';
      list(value);
      prefix_ = outer;
    }
  }

  void list(const Occupant& occupant) {
    const auto& [id, pc, word, place, valid, held, stand_in, bubble, hazard, flush] = occupant;
    const auto& [stage, unit, step] = place;
    add("id", id);
    bits("pc", pc);
    bits("word", word);
    add("place.stage", stage);
    add("place.unit", unit);
    add("place.step", step);
    add("valid", valid);
    add("held", held);
    add("stand_in", stand_in);
    add("bubble", bubble);
    add("hazard", hazard);
    add("flush", flush);
  }

  void list(const StallEvent& stall) {
    const auto& [cause, hazard, r, cycles, waiter, culprit] = stall;
    add("cause", cause);
    add("hazard", hazard);
    add("reg", r);
    add("cycles", cycles);
    add("waiter", waiter);
    add("culprit", culprit);
  }

  void list(const FlushEvent& flush) {
    const auto& [cause, culprit] = flush;
    add("cause", cause);
    add("culprit", culprit);
  }

  void list(const Resolution& resolution) {
    const auto& [branch, taken, mispredicted] = resolution;
    add("branch", branch);
    add("taken", taken);
    add("mispredicted", mispredicted);
  }

  void list(const Forward& forward) {
    const auto& [path, writer, value] = forward;
    add("path", path);
    add("writer", writer);
    bits("value", value);
  }

  void list(const CacheAccess& access) {
    const auto& [event, l2_hits, l2_misses, address] = access;
    add("event", event);
    add("l2_hits", l2_hits);
    add("l2_misses", l2_misses);
    bits("address", address);
  }

  void list(const MemoryAccess& access) {
    const auto& [size, write, address, data] = access;
    add("size", size);
    add("write", write);
    bits("address", address);
    bits("data", data);
  }

  void list(const RegisterWrite& write) {
    const auto& [r, value] = write;
    add("reg", r);
    bits("value", value);
  }

  void list(const WireValues& wires) {
    const auto& [id_ex, ex_mem, mem_wb, read, operands, ex_result, mem_result, has_operands,
                 has_ex_result, has_ex_mem] = wires;
    for (size_t n = 0; n < 2; ++n) {
      bits(fmt::format("id_ex[{}]", n), id_ex[n]);
      bits(fmt::format("read[{}]", n), read[n]);
      bits(fmt::format("operands[{}]", n), operands[n]);
    }
    bits("ex_mem", ex_mem);
    bits("mem_wb", mem_wb);
    bits("ex_result", ex_result);
    bits("mem_result", mem_result);
    add("has_operands", has_operands);
    add("has_ex_result", has_ex_result);
    add("has_ex_mem", has_ex_mem);
  }

  void list(const CycleRecord& record) {
    const auto& [cycle, stages, units, stall, ignored, flush, resolution, forward_id, forward_ex,
                 icache, dcache, memory, wires, retired, branch, taken, mispredicted, callee,
                 exception, syscall, writes, pattern] = record;
    add("cycle", cycle);
    for (size_t n = 0; n < stage_count; ++n) {
      add(fmt::format("stages[{}]", stage_names[n]), stages[n]);
    }
    add("units", units);
    add("stall", stall);
    add("ignored", ignored);
    add("flush", flush);
    add("resolution", resolution);
    add("forward_id", forward_id);
    add("forward_ex", forward_ex);
    add("icache", icache);
    add("dcache", dcache);
    add("memory", memory);
    add("wires", wires);
    add("retired", retired);
    add("branch", branch);
    add("taken", taken);
    add("mispredicted", mispredicted);
    bits("callee", callee);
    add("exception", exception);
    text("syscall", syscall ? std::to_string(*syscall) : "none");
    add("writes", writes);
  }

  void list(const CacheStatistics& cache) {
    const auto& [hits, misses, writebacks, writes, write_misses] = cache;
    add("hits", hits);
    add("misses", misses);
    add("writebacks", writebacks);
    add("writes", writes);
    add("write_misses", write_misses);
  }

  void list(const Statistics& statistics) {
    const auto& [cycles, instructions, by_cause, by_hazard, branches, icache, dcache, l2] =
        statistics;
    const auto& [total, taken, mispredicted] = branches;
    add("cycles", cycles);
    add("instructions", instructions);
    for (uint8_t n = 0; const uint64_t count : by_cause) {
      add(fmt::format("stalls.{}", name_of(Stall{n++})), count);
    }
    for (uint8_t n = 0; const uint64_t count : by_hazard) {
      add(fmt::format("hazards.{}", name_of(Hazard{n++})), count);
    }
    add("branches.total", total);
    add("branches.taken", taken);
    add("branches.mispredicted", mispredicted);
    add("icache", icache);
    add("dcache", dcache);
    add("l2", l2);
  }

  std::string prefix_;
  std::vector<Field> fields_;
};

}  // namespace

std::vector<Disagreement> compare_fields(const CycleRecord& model, const CycleRecord& rtl) {
  return FieldList(model).differences(FieldList(rtl));
}

std::vector<Disagreement> compare_fields(const Statistics& model, const Statistics& rtl) {
  return FieldList(model).differences(FieldList(rtl));
}

}  // namespace mipsoc
