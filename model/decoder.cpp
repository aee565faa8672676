#include "model/decoder.h"

#include "model/hazard_unit.h"
#include "model/isa/encoding.h"

namespace mipsoc {
namespace {

void insert(RegisterSet& set, Field field, Reg first) {
  if (first == reg::zero) return;  // never a hazard
  set.insert(first);
  if (is_pair(field)) set.insert(first + 1);
}

void decode_registers(Slot& slot, const MachineConfig& config) {
  const Instruction& row = slot.row();
  if (row.type == Type::store && config.forwarding && config.load_store_bypass) {
    slot.signals |= control::late_store_data;
  }
  for (size_t n = 0; n < row.reads.size(); ++n) {
    slot.source[n] = register_in(slot.word, row.reads[n]);
    if (slot.can_wait_for(n)) insert(slot.reads, row.reads[n], slot.source[n]);
  }
  for (const Field field : row.writes) {
    const Reg r = register_in(slot.word, field);
    insert(slot.writes, field, r);
    if (r != reg::zero) (is_pair(field) ? slot.dest_pair : slot.dest) = r;
  }
  if (slot.dest_pair != reg::none) slot.signals |= control::write_pair;
}

uint32_t latency_of(Type type, const MachineConfig& config) {
  switch (type) {
    case Type::mul: return config.mul_latency;
    case Type::div: return config.div_latency;
    case Type::fadd: return config.fadd_latency;
    case Type::fmul: return config.fmul_latency;
    case Type::fdiv: return config.fdiv_latency;
    default: return 1;
  }
}

uint32_t transfer_signals(const Slot& slot, const MachineConfig& config) {
  uint32_t signals = control::resolve_in_id;
  if (slot.type != Type::jump && config.branch_stage != BranchStage::id) {
    signals =
        config.branch_stage == BranchStage::ex ? control::resolve_in_ex : control::resolve_in_mem;
  }
  const bool guessed = slot.type == Type::branch
                           ? config.predictor != Predictor::not_taken
                           : slot.type == Type::jump && config.btb_entries > 0;
  if (guessed) signals |= control::predict;
  if (config.delay_slot) signals |= control::has_delay_slot;
  if (slot.dest != reg::none) signals |= control::call;
  if (slot.type == Type::jump_register) signals |= control::jump_register;
  return signals;
}

uint32_t signals_of(const Slot& slot, const MachineConfig& config) {
  switch (slot.type) {
    case Type::load: return control::mem_read;
    case Type::store: return control::mem_write;
    case Type::branch:
    case Type::jump:
    case Type::jump_register: return transfer_signals(slot, config);
    case Type::system: return control::drain;
    default: return slot.latency > 1 ? uint32_t{control::long_operation} : 0;
  }
}

}  // namespace

Slot decode(uint32_t word, uint32_t pc, const MachineConfig& config) {
  Slot slot;
  slot.signals = 0;
  slot.pc = pc;
  slot.word = word;
  slot.tally = Tally::instruction;

  const Instruction* row = identify(word);
  if (row == nullptr || has_odd_pair(*row, word)) {
    slot.signals = control::exception;
    slot.exception = Exception::reserved_instruction;
    return slot;
  }

  slot.op = static_cast<Op>(row - instruction_table.data());
  slot.type = row->type;
  slot.immediate = immediate(*row, word, pc);
  slot.alignment_mask = row->alignment - 1;
  slot.latency = static_cast<uint16_t>(latency_of(row->type, config));
  if (row->type == Type::branch) slot.tally = Tally::not_taken;
  decode_registers(slot, config);
  slot.signals |= signals_of(slot, config);
  slot.loads = slot.has(control::mem_read | control::mem_write) && row->writes[0] != Field::none;
  slot.waits = stalls_behind_writer(slot.has(control::resolve_in_id), config);
  if (slot.waits[0] > 0) slot.signals |= control::reads_early;
  if (!config.interlocks) slot.signals |= control::unguarded;
  return slot;
}

}  // namespace mipsoc
