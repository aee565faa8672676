// One clock cycle of the five-stage pipeline. Read cycle() beside the textbook's figure.
//
// The stages run from WB back to ID, so that each sees what the older instructions did in this
// cycle, and then the clock edge moves every latch. The parts that leave the straight path are in
// pipeline_control.h (branches), pipeline_memory.h (caches and devices) and pipeline_traps.h.
#pragma once

#include "model/alu.h"
#include "model/core_state.h"
#include "model/cycle_record.h"
#include "model/hazard_unit.h"

namespace mipsoc {

// `Probe` is a Recorder, or a NoRecorder whose calls compile to nothing.
template <class Probe>
class Pipeline : Latches {
 public:
  Pipeline(CoreState& state, Probe& probe, uint64_t cycles)
      : Latches(state.latches), s_(state), probe_(probe), cycles_left_(cycles) {}

  void run() {
    last_cycle_ = s_.cycles + cycles_left_;
    sit_out_miss();
    while (cycles_left_ > 0) cycle();
    s_.cycles = last_cycle_;
    s_.latches = *this;
  }

 private:
  void cycle() {
    probe_.begin(*this);
    if (!fetch()) return;
    if (mem_wb.slot->has(control::exception | control::drain)) [[unlikely]]
      return trap();

    MemWb mem_out{ex_mem.slot, ex_mem.result};
    if (!access_memory(mem_out)) return;
    write_back();

    if (id_ex.slot->has(control::long_operation) && !finish_long_operation(mem_out)) {
      probe_.stall(Stall::structural);
      return clock_edge_holding_id({structural_bubble, 0}, mem_out, id_ex);
    }
    const ExMem ex_out = execute(mem_out);

    if (!decode(ex_out, mem_out)) {
      probe_.stall(Stall::data);
      return clock_edge_holding_id(ex_out, mem_out, {data_bubble});
    }
    clock_edge(ex_out, mem_out);
  }

  // IF. Returns false if a miss has used up this run's cycles.
  bool fetch() {
    if (pc->has(control::bubble | control::predict)) {
      if (!pc->is_instruction()) {
        if (pc->tally == Tally::empty) [[unlikely]]
          halt_if_drained();
        return true;
      }
      predict();
    }
    return s_.fetched || access_icache();
  }

  // ID. Returns false if the instruction must wait.
  bool decode(ExMem ex_out, MemWb mem_out) {
    constexpr uint32_t acts_in_id =
        control::reads_early | control::resolve_in_id | control::has_delay_slot | control::drain;
    const bool plain = !if_id.slot->has(acts_in_id) && s_.interrupt_lines == 0;
    if (plain && !load_use_hazard(*this)) [[likely]]
      return true;

    if (data_hazard(*this)) {
      if (s_.config.interlocks) return false;
      s_.stale_operands.latch(amend(if_id.slot), ex_out, mem_out, *mem_wb.slot, s_.registers);
    }
    if (s_.interrupt_lines != 0) [[unlikely]]
      attach_interrupt();
    if (if_id.slot->has(control::has_delay_slot)) enter_delay_slot();
    if (if_id.slot->has(control::resolve_in_id)) {
      probe_.forward_to_id(*this);
      const IdForwarding from{ex_out.slot, ex_out.result, forwarding(mem_out)};
      resolve<stage_id>(if_id.slot, branch_outcome(Operands<IdForwarding>{*if_id.slot, from}));
    } else if (if_id.slot->has(control::drain)) {
      flush<stage_id>(trap_bubble);
    }
    return true;
  }

  // EX.
  ExMem execute(MemWb mem_out) {
    struct Requests {
      Pipeline& pipeline;
      void raise(Exception code) { pipeline.raise(pipeline.id_ex.slot, code, 0); }
      void cancel_write() { pipeline.cancel_write(pipeline.amend(pipeline.id_ex.slot)); }
      void carry(uint64_t operand) { pipeline.s_.store_data = operand; }
    };

    const Operands<ExForwarding> in{*id_ex.slot, forwarding(mem_out)};
    if (id_ex.slot->has(control::resolve_in_ex | control::resolve_in_mem)) {
      s_.branch_outcome = branch_outcome(in);
      if (id_ex.slot->has(control::resolve_in_ex)) resolve<stage_ex>(id_ex.slot, s_.branch_outcome);
    }
    const uint64_t result = alu(in, s_.cp0, Requests{*this});
    return {id_ex.slot, result};
  }

  // MEM. Returns false if a miss has used up this run's cycles.
  bool access_memory(MemWb& out) {
    if (!ex_mem.slot->has(control::mem_read | control::mem_write | control::resolve_in_mem)) {
      return true;
    }
    if (ex_mem.slot->has(control::resolve_in_mem)) {
      resolve<stage_mem>(ex_mem.slot, s_.branch_outcome);
    } else if (!load_or_store(out.result)) {
      return false;
    }
    out.slot = ex_mem.slot;
    return true;
  }

  // WB.
  void write_back() {
    const Slot& slot = *mem_wb.slot;
    if (slot.has(control::write_pair | control::call | control::jump_register |
                 control::unguarded)) {
      if (slot.has(control::unguarded)) [[unlikely]]
        note_stale_reads(slot);
      if (slot.has(control::write_pair)) s_.registers.set_pair(slot.dest_pair, mem_wb.result);
      if (slot.has(control::call)) s_.call_level.call(static_cast<uint32_t>(mem_wb.result));
      if (slot.has(control::jump_register))
        s_.call_level.jump(static_cast<uint32_t>(mem_wb.result >> 32));
    }
    s_.registers[slot.dest] = static_cast<uint32_t>(mem_wb.result);
    ++s_.tally(slot.tally);
    probe_.retire(slot);
  }

  void clock_edge(ExMem ex_out, MemWb mem_out) {
    mem_wb = mem_out;
    ex_mem = ex_out;
    id_ex = {if_id.slot};
    if_id = {pc};
    advance_pc();
    end_cycle();
  }

  // The edge of a stalled cycle. Only a redirect may change the PC.
  void clock_edge_holding_id(ExMem ex_out, MemWb mem_out, IdEx id_out) {
    mem_wb = mem_out;
    ex_mem = ex_out;
    id_ex = id_out;
    s_.fetched = true;
    if (pc == &s_.redirect) advance_pc();
    end_cycle();
  }

  void advance_pc() {
    pc = pc->next;
    s_.fetched = false;
  }

  void end_cycle() {
    probe_.end();
    --cycles_left_;
  }

  // Counts one cycle of the long operation in EX. Returns true if it is the last.
  bool finish_long_operation(MemWb& mem_out) {
    const uint32_t to_go = id_ex.slot->latency - ++s_.ex_cycles;
    // While EX is busy, all that happens is that MEM's instruction retires and bubbles follow it.
    // Unless somebody watches, those cycles are counted in one step.
    const bool uneventful =
        !Probe::watching && to_go >= 2 && to_go < cycles_left_ &&
        !mem_out.slot->has(control::exception | control::drain | control::resolve_in_mem);
    if (uneventful) {
      mem_wb = mem_out;
      write_back();
      s_.tally(Tally::structural) += to_go - 1;
      cycles_left_ -= to_go;
      mem_wb = mem_out = {structural_bubble, 0};
      ex_mem = {structural_bubble, 0};
    } else if (to_go > 0) {
      return false;
    }
    s_.ex_cycles = 0;
    return true;
  }

  ExForwarding forwarding(MemWb mem_out) const {
    return {mem_out.slot, mem_out.result, {s_.registers}};
  }

  Slot& amend(const Slot*& slot) { return s_.copies.amend(slot); }

  // pipeline_control.h
  void predict();
  void enter_delay_slot();
  const Slot* guessed_path(const Slot& branch, const Slot* straight_on);
  template <Stage stage>
  void resolve(const Slot*& branch, BranchOutcome outcome);
  template <Stage stage>
  void settle_delay_slot(const Slot*& slot, const Slot& branch, BranchOutcome outcome, bool wrong);
  template <Stage stage>
  void redirect(uint32_t target);
  template <Stage stage>
  void flush(const Slot* bubble);

  // pipeline_memory.h
  bool access_icache();
  bool load_or_store(uint64_t& result);
  void access_device(uint64_t& result);
  bool freeze(Tally cache, uint32_t cycles);
  void sit_out_miss();

  // pipeline_traps.h
  void trap();
  void raise(const Slot*& slot, Exception code, uint32_t detail);
  void attach_interrupt();
  void halt_if_drained();
  void note_stale_reads(const Slot& slot);
  void yield();
  static void cancel_write(Slot& slot);

  CoreState& s_;
  Probe& probe_;
  uint64_t cycles_left_;     // in this run, counting the current one
  uint64_t last_cycle_ = 0;  // the cycle count when none are left
};

}  // namespace mipsoc

#include "model/pipeline_control.h"
#include "model/pipeline_memory.h"
#include "model/pipeline_traps.h"
