#include "waves/waveform.h"

#include <algorithm>
#include <utility>

#include "waves/fst_writer.h"
#include "waves/machine_signals.h"
#include "waves/vcd_writer.h"

namespace mipsoc {
namespace {

// Those that are looked at in every cycle.
template <class Visitor>
[[gnu::always_inline]] inline void for_each_core_signal(const Tracker& now,
                                                        const std::array<uint64_t, 2>& id_ex,
                                                        const Visitor& signal) {
  const CycleRecord& r = now.record();
  for_each_signal(r, signal);
#pragma GCC unroll 5
  for (size_t n = 0; n < stage_count; ++n) {
    signal(stage_scopes[n], "asm", asm_code_width,
           r.stages[n].stand_in ? stand_in_code
           : r.stages[n].valid  ? first_asm_code + now.number(r.stages[n])
                                : static_cast<uint32_t>(r.stages[n].bubble));
  }
  const auto low_word = [](uint64_t value) { return Varying(static_cast<uint32_t>(value)); };
  signal("ex_stage", "operand_a", 32, low_word(r.wires.operands[0]));
  signal("ex_stage", "operand_b", 32, low_word(r.wires.operands[1]));
  signal("ex_stage", "result", 32, low_word(r.wires.ex_result));
  signal("pipeline_registers", "id_ex_a", 32, low_word(id_ex[0]));
  signal("pipeline_registers", "id_ex_b", 32, low_word(id_ex[1]));
  signal("pipeline_registers", "ex_mem_result", 32, low_word(r.wires.ex_mem));
  signal("pipeline_registers", "mem_wb_result", 32, low_word(r.wires.mem_wb));
  signal("branch_predictor", "branch", 1, r.branch);
  signal("branch_predictor", "guessed_taken", 1, r.taken != r.mispredicted);
}

// Those that rest unless the core uses a device or the trap unit, or the system's state changes.
template <class Visitor>
void for_each_system_signal(const Tracker& now, bool on_bus, const Visitor& signal) {
  const SystemState& system = now.system();
  const MemoryAccess access = on_bus ? now.record().memory : MemoryAccess{};
  signal("core.cp0", "status", 32, system.cp0.status);
  signal("core.cp0", "cause", 32, system.cp0.cause);
  signal("core.cp0", "epc", 32, system.cp0.epc);
  signal("core.cp0", "bad_vaddr", 32, system.cp0.bad_vaddr);
  signal("core.cp0", "irq", 8, system.interrupt_lines >> 8);
  signal("soc.bus", "request", 1, on_bus);
  signal("soc.bus", "write", 1, access.write);
  signal("soc.bus", "address", 32, access.address);
  signal("soc.bus", "data", 64, access.data);
  signal("soc.trap_unit", "syscall", 1, now.record().syscall.has_value());
  signal("soc.trap_unit", "service", 32, now.record().syscall.value_or(0));
  signal("soc.keyboard", "ready", 1, system.key_ready);
  signal("soc.keyboard", "key", 8, system.key);
  signal("soc.display", "frame", 32, system.frame);
}

template <class Writer>
class Waveform final : public Trace {
 public:
  template <class Target>
  Waveform(const Tracker& start, const Target& target, uint64_t max_bytes)
      : writer_(waveform_signals(start), target),
        values_(waveform_signals(start).size()),
        machine_signals_(start.machine()),
        devices_(start.listing().program().image.map.devices),
        max_bytes_(max_bytes) {}

  bool add(const Tracker& now) override {
    if (writer_.bytes() >= max_bytes_) return false;
    const CycleRecord& record = now.record();
    const bool resumes = record.cycle != next_cycle_;
    next_cycle_ = record.cycle + 1;
    if (resumes) std::ranges::fill(values_, no_value);

    if (resumes || !record.stages[stage_ex].held) id_ex_ = record.wires.id_ex;

    const bool on_bus = record.memory.size != 0 && devices_.contains(record.memory.address);
    const bool was_busy = std::exchange(busy_, on_bus || record.syscall);
    const bool system_changes = resumes || busy_ || was_busy || now.system() != system_;
    if (system_changes) system_ = now.system();

    const bool waits = record.frozen() && record.icache.event == CacheEvent::none &&
                       record.dcache.event == CacheEvent::none;
    const bool still = std::exchange(waits_, waits) && waits && !system_changes;
    writer_.write_changes(record.cycle, [&](auto put) __attribute__((flatten)) {
      if (still) return put;
      if (resumes) pattern_ = 0;
      put = put_control(now, put);
      size_t next = put_core<true>(now, put);
      for (const RegisterWrite& write : record.writes) set(put, next + write.reg, 32, write.value);
      for (Reg r = 0; resumes && r < reg::count; ++r) set(put, next + r, 32, now.registers()[r]);
      next += reg::count;
      if (system_changes) {
        for_each_system_signal(now, on_bus,
                               [&](const char*, const char*, unsigned width, auto value) {
                                 set(put, next++, width, static_cast<uint64_t>(value));
                               });
      }
      const std::vector<Signal>& more = machine_signals_.signals();
      if (more.empty()) return put;
      const std::vector<uint64_t>& sampled = machine_signals_.sample(now);
      for (size_t n = 0; n < more.size(); ++n)
        set(put, values_.size() - more.size() + n, more[n].width, sampled[n]);
      return put;
    });
    return true;
  }

  void finish(bool /*halted*/) override { writer_.finish(); }

 private:
  // Only a 64-bit signal could have it, and hardly in the one cycle in which it matters.
  static constexpr uint64_t no_value = 0x9e3779b97f4a7c15;

  void set(auto& put, size_t index, unsigned width, uint64_t value) {
    if (std::exchange(values_[index], value) != value) put(index, width, value);
  }

  // Those that vary, or the others. Returns how many there are of both.
  template <bool varying>
  size_t put_core(const Tracker& now, auto& put) {
    size_t next = 0;
    for_each_core_signal(now, id_ex_,
                         [&]<class Value>(const char*, const char*, unsigned width, Value value) {
                           if (std::is_same_v<Value, Varying> == varying)
                             set(put, next, width, static_cast<uint64_t>(value));
                           ++next;
                         });
    return next;
  }

  // From one pattern to another, a VCD's text for the signals that they fix is always the same.
  template <class Put>
  Put put_control(const Tracker& now, Put put) {
    if constexpr (std::is_same_v<Writer, VcdWriter>) {
      const uint32_t number = now.record().pattern.number, before = std::exchange(pattern_, number);
      if (number >= patterns_.size()) patterns_.resize(number + 1);
      Pattern& pattern = patterns_[number];
      if (before != 0 && pattern.before == before) {
        put.text(pattern.text);
        behind_ = true;
        return put;
      }
      if (std::exchange(behind_, false) && before != 0) {
        for (const auto& [index, value] : patterns_[before].values) values_[index] = value;
      }
      const char* const start = put.out;
      put_core<false>(now, put);
      if (number != 0 && before != 0) remember(pattern, before, {start, put.out}, now);
    } else {
      put_core<false>(now, put);
    }
    return put;
  }

  struct Pattern {
    uint32_t before = 0;
    std::string text;
    std::vector<std::pair<uint32_t, uint32_t>> values;  // by their places in values_
  };

  [[gnu::noinline]] void remember(Pattern& pattern, uint32_t before, std::string_view text,
                                  const Tracker& now) {
    pattern.before = before;
    pattern.text = text;
    if (!pattern.values.empty()) return;
    uint32_t next = 0;
    for_each_core_signal(now, {}, [&]<class Value>(const char*, const char*, unsigned, Value) {
      if (!std::is_same_v<Value, Varying>)
        pattern.values.emplace_back(next, static_cast<uint32_t>(values_[next]));
      ++next;
    });
  }

  Writer writer_;
  std::vector<uint64_t> values_;
  MachineSignals machine_signals_;
  AddressRange devices_;
  uint64_t max_bytes_;
  uint64_t next_cycle_ = 0;
  std::array<uint64_t, 2> id_ex_{};  // as the register file gave them, however long EX takes
  SystemState system_;
  std::vector<Pattern> patterns_;  // by number
  uint32_t pattern_ = 0;
  bool behind_ = false;  // values_ lacks that pattern's
  bool busy_ = false;
  bool waits_ = false;  // in the middle of a miss, where only the clock changes
};

}  // namespace

std::vector<Signal> waveform_signals(const Tracker& run) {
  const Tracker start(run.listing(), run.machine(), {});
  std::vector<Signal> signals;
  std::string top = "core.";
  const auto declare = [&](const char* scope, const std::string& name, unsigned width, auto) {
    signals.push_back({top + scope, name, width});
  };
  for_each_core_signal(start, {}, declare);
  for (Reg r = 0; r < reg::count; ++r) {
    std::string name = register_name(r);
    std::erase_if(name, [](char c) { return c == '$' || c == ' '; });
    declare("register_file", name, 32, 0);
  }
  top.clear();
  for_each_system_signal(start, false, declare);
  std::ranges::copy(MachineSignals(run.machine()).signals(), std::back_inserter(signals));
  return signals;
}

std::unique_ptr<Trace> make_vcd_trace(const Tracker& start, const TextSink& sink,
                                      uint64_t max_bytes) {
  return std::make_unique<Waveform<VcdWriter>>(start, sink, max_bytes);
}

std::unique_ptr<Trace> make_fst_trace(const Tracker& start, const std::string& path,
                                      const std::string& name_in_errors, uint64_t max_bytes) {
  return std::make_unique<Waveform<FstWriter>>(start, FstWriter::File{path, name_in_errors},
                                               max_bytes);
}

}  // namespace mipsoc
