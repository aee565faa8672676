#include "model/pipeline/stages.h"

#include "model/pipeline/alu.h"
#include "model/pipeline/long_operations.h"

namespace mipsoc {

// IF reads the instruction at the PC, and guesses where a branch or jump will go.
void fetch(const Pc& pc, const InstructionMemory& text, const BranchPredictor& predictor,
           const MachineConfig& config, IfId& out) {
  InFlight& instruction = out.instruction;
  if (pc.keeps()) {
    instruction = pc.kept;
  } else {
    instruction.start(text.at(pc.address), pc.id);
  }
  if (!instruction.transfers()) return;

  const Prediction prediction =
      predictor.predict(predictor.entry_of(instruction), instruction.reading);
  if (config.delay_slot) {
    // Fetch follows one guess at a time, so it goes straight on through a branch in a delay slot.
    const Decoded* delay_slot = text.at(pc.address + 4);
    if (delay_slot == nullptr || delay_slot->transfers()) return;
  }
  instruction.guess = prediction.guess;
  instruction.target = prediction.target;
}

// ID reads the registers, and settles a branch if this is the stage for that.
void decode(const IfId& if_id, const RegisterFile& registers, const Forwarding& forwarding,
            uint32_t interrupt_lines, const MachineConfig& config, IdEx& out) {
  InFlight& instruction = out.instruction = if_id.instruction;
  out.read = read_operands(instruction, registers);
  out.cycles_done = 0;
  instruction.held_in_id = false;
  for (size_t n = 0; n < forwarding.size(); ++n) {
    if (!forwarding[n].stale) continue;
    out.read[n] = forwarding[n].output(out.read[n]);
    instruction.stale_operands |= static_cast<uint8_t>(1 << n);
  }

  if (interrupt_lines != 0 && instruction.valid && !instruction.in_delay_slot) {
    instruction.exception = Exception::interrupt;
    instruction.interrupt_lines = static_cast<uint16_t>(interrupt_lines);
  }
  if (instruction.transfers() && resolving_stage(instruction, config) == stage_id) {
    compare(instruction, {multiplex(forwarding, out.read), 0, link_address(instruction, config)},
            config);
  }
  instruction.stand_in = config.units == Units::overlapped && latency_of(instruction, config) > 1;
}

// EX computes a result or an address.
void execute(const IdEx& id_ex, const Values& operands, const Cp0& cp0, const MachineConfig& config,
             ExMem& out) {
  InFlight& instruction = out.instruction = id_ex.instruction;
  out.alu_result = 0;
  out.fpu_flags = 0;
  out.store_data = operands[1];
  if (!instruction.acts()) return;

  const Operands in{operands, instruction.immediate, link_address(instruction, config)};
  const AluOutput output = alu(instruction.op, in, cp0);
  out.alu_result = output.result;
  out.fpu_flags = output.fpu_flags;
  instruction.exception = output.exception;
  instruction.write_cancelled = output.write_cancelled;
  if (instruction.transfers() && resolving_stage(instruction, config) != stage_id) {
    compare(instruction, in, config);
  }
}

// MEM loads or stores. Any time that the cache takes for it has passed already.
void access_memory(const ExMem& ex_mem, DataMemory& ram, Platform& platform, MemoryEffect& effect,
                   MemWb& out) {
  InFlight& instruction = out.instruction = ex_mem.instruction;
  out.result = ex_mem.alu_result;
  effect = {};
  if (!instruction.accesses_memory()) return;

  const auto address = static_cast<uint32_t>(ex_mem.alu_result);
  if (const auto result =
          transfer(instruction.op, address, ex_mem.store_data, ram, platform, effect)) {
    out.result = *result;
  } else {
    instruction.exception =
        instruction.type == Type::store ? Exception::store_address : Exception::load_address;
  }
}

// WB writes the result to the register file.
void write_back(const MemWb& mem_wb, const LongOperations& units, RegisterFile& registers) {
  for_each_write(mem_wb, units, [&](Reg r, uint32_t value) { registers[r] = value; });
}

Values read_operands(const Decoded& instruction, const RegisterFile& registers) {
  const auto read = [&](Source source) {
    return registers[source.low] | uint64_t{registers[source.high]} << 32;
  };
  return {read(instruction.sources[0]), read(instruction.sources[1]), read(instruction.sources[2])};
}

}  // namespace mipsoc
