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

  [[gnu::flatten]] bool add(const Tracker& now) override {
    if (writer_.bytes() >= max_bytes_) return false;
    const CycleRecord& record = now.record();
    const bool resumes = record.cycle != std::exchange(next_cycle_, record.cycle + 1);
    const bool on_bus = record.memory.size != 0 && devices_.contains(record.memory.address);
    const bool was_busy = std::exchange(busy_, on_bus || record.syscall);
    const bool system_changes = resumes || busy_ || was_busy || now.system() != system_;
    const bool waits = record.frozen() && record.icache.event == CacheEvent::none &&
                       record.dcache.event == CacheEvent::none;
    if (std::exchange(waits_, waits) && waits && !system_changes) {
      writer_.write_changes(record.cycle, [](auto put) { return put; });
      return true;
    }

    if (resumes) forget();
    if (resumes || !record.stages[stage_ex].held) id_ex_ = record.wires.id_ex;
    writer_.write_changes(record.cycle, [&](auto put) {
      Changes<decltype(put)> changes{put_control(now, put), values_.data()};
      const size_t registers = put_core<true>(now, changes);
      for (const RegisterWrite& write : record.writes)
        changes.set(registers + write.reg, 32, write.value);
      if (system_changes) changes.put = put_system(now, on_bus, resumes, registers, changes);
      if (!machine_signals_.signals().empty()) changes.put = put_machine(now, changes);
      return changes.put;
    });
    return true;
  }

  void finish(bool /*halted*/) override { writer_.finish(); }

 private:
  // A copy of these stays in the host's registers, where writing text cannot be taken to change it.
  template <class Put>
  struct Changes {
    Put put;
    uint64_t* values;

    void set(size_t index, unsigned width, uint64_t value) {
      if (values[index] == value) return;
      values[index] = value;
      put(index, width, value);
    }
  };

  [[gnu::noinline]] void forget() {
    // Only a 64-bit signal could have it, and hardly in the one cycle in which it matters.
    constexpr uint64_t no_value = 0x9e3779b97f4a7c15;
    std::ranges::fill(values_, no_value);
    pattern_ = 0;
  }

  // Those that vary, or the others. Returns how many there are of both.
  template <bool varying>
  size_t put_core(const Tracker& now, auto& changes) {
    size_t next = 0;
    for_each_core_signal(now, id_ex_,
                         [&]<class Value>(const char*, const char*, unsigned width, Value value) {
                           if (std::is_same_v<Value, Varying> == varying)
                             changes.set(next, width, static_cast<uint64_t>(value));
                           ++next;
                         });
    return next;
  }

  // `next` is the first register's place.
  template <class Put>
  [[gnu::noinline]] Put put_system(const Tracker& now, bool on_bus, bool all_registers, size_t next,
                                   Changes<Put> changes) {
    system_ = now.system();
    for (Reg r = 0; all_registers && r < reg::count; ++r)
      changes.set(next + r, 32, now.registers()[r]);
    next += reg::count;
    for_each_system_signal(now, on_bus, [&](const char*, const char*, unsigned width, auto value) {
      changes.set(next++, width, static_cast<uint64_t>(value));
    });
    return changes.put;
  }

  template <class Put>
  [[gnu::noinline]] Put put_machine(const Tracker& now, Changes<Put> changes) {
    const std::vector<Signal>& signals = machine_signals_.signals();
    const std::vector<uint64_t>& sampled = machine_signals_.sample(now);
    for (size_t n = 0; n < signals.size(); ++n)
      changes.set(values_.size() - signals.size() + n, signals[n].width, sampled[n]);
    return changes.put;
  }

  // From one pattern to another, a VCD's text for the signals that they fix is always the same.
  template <class Put>
  Put put_control(const Tracker& now, Put put) {
    if constexpr (std::is_same_v<Writer, VcdWriter>) {
      const uint32_t number = now.record().pattern.number, before = std::exchange(pattern_, number);
      if (number < patterns_.size()) {
        for (const auto& [from, text] : patterns_[number].texts) {
          if (from != before) continue;
          behind_ = true;
          put.text(text.data(), text.size() - Put::piece);
          return put;
        }
      }
      return put_new_control(now, before, put);
    } else {
      Changes<Put> changes{put, values_.data()};
      put_core<false>(now, changes);
      return changes.put;
    }
  }

  [[gnu::flatten, gnu::noinline]] VcdWriter::Put put_new_control(const Tracker& now,
                                                                 uint32_t before,
                                                                 VcdWriter::Put put) {
    if (std::exchange(behind_, false) && before != 0) {
      for (const auto& [index, value] : patterns_[before].values) values_[index] = value;
    }
    Changes<VcdWriter::Put> changes{put, values_.data()};
    put_core<false>(now, changes);
    if (pattern_ != 0) remember(before, {put.out, changes.put.out}, now);
    return changes.put;
  }

  struct Pattern {
    std::vector<std::pair<uint32_t, std::string>> texts;  // by the pattern before it
    std::vector<std::pair<uint32_t, uint32_t>> values;    // by their places in values_
  };

  [[gnu::noinline]] void remember(uint32_t before, std::string_view text, const Tracker& now) {
    if (pattern_ >= patterns_.size()) patterns_.resize(pattern_ + 1);
    Pattern& pattern = patterns_[pattern_];
    constexpr size_t most_texts = 8;
    if (before != 0 && pattern.texts.size() < most_texts)
      pattern.texts.emplace_back(before, std::string(text).append(VcdWriter::Put::piece, ' '));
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
