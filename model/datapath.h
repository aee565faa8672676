// One clock cycle of the five-stage datapath. Read cycle() beside the textbook's figure.
//
// The control unit (control_unit.h) supplies the signals: which operation, which forwarding path,
// which register to write. A stall or a flush is just a cycle in which a stage is told to do
// nothing. When the datapath learns something that control depends on, such as a branch's outcome,
// it reports an event, and the rest of the cycle follows the revised signals.
//
// Caches and devices are in datapath_memory.h, and exceptions and syscalls in datapath_traps.h.
#pragma once

#include "model/alu.h"
#include "model/core_state.h"

namespace mipsoc {

// Where a run has got to.
struct Progress {
  ControlStore::Entry* control = nullptr;
  uint64_t cycles_left = 0;  // counting the current one
};

// `Probe` is a Recorder or one of probes.h. Signals outside `possible` are known to be off, so that
// their tests compile to nothing.
template <class Probe, uint32_t possible = ~0U>
class Datapath {
 public:
  Datapath(CoreState& state, Probe& probe, Progress& progress)
      : s_(state), probe_(probe), control_(progress.control), cycles_left_(progress.cycles_left) {}

  // The stages run from WB back to ID. Each then overwrites a latch that has just been read, and
  // forwarding finds this cycle's results.
  void cycle() {
    if (!fetch()) return;
    if (has(control::trap)) [[unlikely]]
      return trap();

    uint64_t mem_out = s_.registers.pair(reg::ex_mem);
    if (!access_memory(mem_out)) return;
    write_back(s_.registers.pair(reg::mem_wb));
    s_.registers.set_pair(reg::mem_wb, mem_out);
    const uint64_t ex_out = execute();
    probe_.executed({signals().ex, s_.registers}, ex_out, mem_out);
    s_.registers.set_pair(reg::ex_mem, ex_out);
    decode();
    clock_edge();
  }

  // The rest of a miss, if the last run stopped inside one.
  void sit_out_miss();

 private:
  // IF. Returns false if a miss has used up this run's cycles.
  bool fetch() {
    s_.icache_accesses += signals().fetches;
    if (has(control::predict | control::drained)) [[unlikely]] {
      if (has(control::drained)) halt_drained();
      predict();
    }
    return !has(control::access_icache) || access_icache();
  }

  void predict() {
    if (has(control::predict) && s_.predictor.guess_taken(signals().guessed)) {
      report(Event::guess_taken);
    }
  }

  // ID.
  void decode() {
    constexpr uint32_t unusual =
        control::interruptible | control::latch_operands | control::train_jump;
    if (has(unusual) && has(unusual & s_.watched_signals)) [[unlikely]] {
      if (has(control::interruptible & s_.watched_signals))
        report(Event::interrupt, s_.interrupt_lines);
      if (has(control::latch_operands)) latch_operands();
      if (has(control::train_jump)) s_.predictor.train(signals().jump_in_id, true);
    }
    if (has(control::resolve_in_id)) resolve(branch_outcome({signals().id, s_.registers}));
  }

  void latch_operands() {
    Reg latch = reg::latched;
    for (const Reg cell : signals().early_operands) s_.registers[latch++] = s_.registers[cell];
  }

  // EX.
  uint64_t execute() {
    struct Requests {
      Datapath& datapath;
      void raise() { datapath.report(Event::ex_fault); }
      void cancel_write() { datapath.report(Event::write_cancelled); }
      void carry(uint64_t operand) { datapath.s_.store_data = operand; }
    };

    if (has(control::long_operation | control::compare_in_ex)) [[unlikely]] {
      if (has(control::long_operation)) {
        count_long_operation();
      } else {
        s_.branch_outcome = branch_outcome({signals().ex, s_.registers});
        if (has(control::resolve_in_ex)) resolve(s_.branch_outcome);
      }
    }
    return alu({signals().ex, s_.registers}, s_.cp0, Requests{*this});
  }

  void count_long_operation() {
    const uint32_t to_go = (signals().latency != 0 ? signals().latency : s_.ex_cycles_left) - 1;
    s_.ex_cycles_left = to_go;
    if (to_go == 0 || skip_to_last_cycle(to_go)) report(Event::ex_finishes);
  }

  // While EX is busy, usually all that happens is that the instruction ahead retires and bubbles
  // follow it. Unless each is recorded, those cycles are counted in one step.
  bool skip_to_last_cycle(uint32_t to_go) {
    if (Probe::records || to_go >= cycles_left_) return false;
    ControlStore::Entry* const next = s_.control_store.next_cycle(control_);
    constexpr uint32_t more = control::trap | control::access_icache | control::breakpoint;
    if ((next->decision.signals.bits & more) != 0) return false;
    probe_.end(control_->decision);
    control_ = next;
    write_back(s_.registers.pair(reg::mem_wb));
    s_.tally(Stall::structural) += to_go - 1;
    cycles_left_ -= to_go;
    if (to_go > 1) {
      probe_.end(control_->decision);
      control_ = s_.control_store.next_cycle(control_);
      probe_.skipped(control_->decision, to_go - 2);
    }
    predict();
    return true;
  }

  // MEM. Returns false if a miss has used up this run's cycles.
  bool access_memory(uint64_t& result) {
    if (!has(control::mem_read | control::mem_write | control::resolve_in_mem)) [[likely]]
      return true;
    if (has(control::mem_read)) return load_or_store<false>(result);
    if (has(control::mem_write)) return load_or_store<true>(result);
    resolve(s_.branch_outcome);
    return true;
  }

  // WB.
  void write_back(uint64_t result) {
    if (has(control::write_pair | control::call | control::jump_register | control::unguarded))
        [[unlikely]] {
      if (has(control::unguarded)) [[unlikely]]
        note_stale_reads();
      if (has(control::write_pair)) s_.registers.set_pair(signals().dest_pair, result);
      if (has(control::call)) s_.call_level.call(static_cast<uint32_t>(result));
      if (has(control::jump_register)) s_.call_level.jump(static_cast<uint32_t>(result >> 32));
    }
    s_.registers[signals().dest] = static_cast<uint32_t>(result);
    ++s_.tallies[signals().tally];
  }

  void resolve(BranchOutcome outcome) {
    if (outcome.through_register) return report(Event::jump, outcome.target);
    if (has(control::train)) s_.predictor.train(signals().trained, outcome.taken);
    if (outcome.taken) report(Event::taken);
  }

  void clock_edge() {
    probe_.end(control_->decision);
    control_ = s_.control_store.next_cycle(control_);
    --cycles_left_;
  }

  const ControlSignals& signals() const { return control_->decision.signals; }
  const Slot& slot_in(Stage stage) const { return control_->key->state.stages[stage]; }
  bool has(uint32_t any_signal) const { return (signals().bits & possible & any_signal) != 0; }

  void report(Event event) { control_ = s_.control_store.after(control_, event); }
  void report(Event event, uint32_t value) {
    control_ = s_.control_store.after(control_, event, value);
  }

  // datapath_memory.h
  bool access_icache();
  template <bool write>
  bool load_or_store(uint64_t& result);
  void access_device(uint64_t& result, bool write);
  bool freeze(Stall cache, uint32_t cycles);

  // datapath_traps.h
  void trap();
  void halt_drained();
  void note_stale_reads();
  void yield();

  CoreState& s_;
  Probe& probe_;
  ControlStore::Entry*& control_;
  uint64_t& cycles_left_;
};

}  // namespace mipsoc

#include "model/datapath_memory.h"
#include "model/datapath_traps.h"
