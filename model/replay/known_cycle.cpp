#include "model/replay/known_cycle.h"

#include "model/pipeline/recorder.h"
#include "model/replay/shape.h"

namespace mipsoc::replay {
namespace {

Values numbers_from(size_t first) {
  return {Datapath::numbers_of(first), Datapath::numbers_of(first + 1),
          Datapath::numbers_of(first + 2)};
}

void put_numbers(Latches& now, Wires& wires, const MachineConfig& config) {
  now.id_ex.read = numbers_from(Datapath::id_ex);
  now.ex_mem.alu_result = Datapath::numbers_of(Datapath::ex_mem);
  now.mem_wb.result = Datapath::numbers_of(Datapath::mem_wb);
  wires.next.mem_wb.result = Datapath::numbers_of(Datapath::memory);
  wires.next.ex_mem.alu_result = Datapath::numbers_of(Datapath::alu);
  wires.operands = numbers_from(Datapath::operands);

  // The units see MEM's and EX's instructions before a stall or a flush has taken them away.
  const MemWb memory{now.ex_mem.instruction, wires.next.mem_wb.result};
  forward_to_ex(now, memory, config, wires.to_ex);
  forward_to_id(now, memory, {now.id_ex.instruction, wires.next.ex_mem.alu_result}, config,
                wires.to_id);
}

}  // namespace

Routes::Routes(const Latches& now, const Wires& wires, const MachineConfig& config) {
  Latches latches = now;
  Wires numbered = wires;
  put_numbers(latches, numbered, config);
  std::ranges::transform(multiplex(numbered.to_ex, latches.id_ex.read), to_ex.begin(),
                         Datapath::Route::of);
  const Values compared = multiplex(numbered.to_id, numbers_from(Datapath::read));
  to_id = {Datapath::Route::of(compared[0]), Datapath::Route::of(compared[1])};
}

KnownRecord::KnownRecord(CoreState& state, const Wires& wires, const MachineConfig& config,
                         uint32_t pattern)
    : next_id_(next_id_of(state.latches)) {
  const Latches latches = state.latches;
  const RegisterFile registers = state.registers;
  Wires numbered = wires;
  put_numbers(state.latches, numbered, config);
  for (uint32_t word = 2 * Datapath::read; const Source source : latches.in(stage_id).sources) {
    state.registers[source.low] = word++;
    state.registers[source.high] = word++;
  }
  state.registers[reg::zero] = 0;
  record_cycle(state, numbered, registers, config, record_);
  record_.pattern = {pattern};
  state.latches = latches;
  state.registers = registers;

  const auto note_id = [&](InstructionId& id) {
    if (id != 0) ids_.push_back(&id);
  };
  const auto note_value = [&](uint64_t& value) {
    if (value != 0) values_.emplace_back(&value, Datapath::Route::of(value));
  };
  const auto note_forward = [&](Forward& forward) {
    note_id(forward.writer);
    note_value(forward.value);
  };

  // It does not compile if the wires gain a member.
  auto& [id_ex, ex_mem, mem_wb, read, operands, ex_result, mem_result, has_operands, has_ex_result,
         has_ex_mem] = record_.wires;
  for (uint64_t* value : {&ex_mem, &mem_wb, &ex_result, &mem_result}) note_value(*value);
  for (auto* both : {&id_ex, &read, &operands}) std::ranges::for_each(*both, note_value);
  std::ranges::for_each(record_.forward_id, note_forward);
  std::ranges::for_each(record_.forward_ex, note_forward);
  for (Occupant& stage : record_.stages) note_id(stage.id);
  for (InstructionId* id : {&record_.stall.waiter, &record_.stall.culprit, &record_.flush.culprit,
                            &record_.resolution.branch})
    note_id(*id);
  for (size_t n = 0; n < record_.writes.size(); ++n)
    writes_.at(n) = static_cast<uint8_t>(record_.writes[n].value);
}

}  // namespace mipsoc::replay
