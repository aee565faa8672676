#include "waves/hazard.h"

#include <fmt/core.h>

#include "model/hazard_unit.h"
#include "waves/text.h"

namespace mipsoc {
namespace {

// Of the writers that the instruction in ID waits for, the one that keeps it longest.
void find_writer(const Tracker& now, Hazard& hazard) {
  const Slot& reader = now.entry(stage_id).slot;
  for (const Stage stage : {stage_ex, stage_mem, stage_wb}) {
    const Slot& writer = now.entry(stage).slot;
    const unsigned distance = stage - stage_id;
    if (!now.stages()[stage].valid || !data_hazard(reader, writer, distance, now.machine()))
      continue;
    const unsigned wait = stalls_behind(writer, reader, now.machine()) + 1 - distance;
    if (wait <= hazard.wait) continue;
    hazard.wait = wait;
    hazard.writer = now.stages()[stage].number;
    hazard.reg = now.entry(stage_id).reads[dependence(reader, writer, now.machine()).value()];
  }
}

// The words of a pseudo-instruction share a line, so there the line alone would say nothing.
std::string other_place(const Listing& listing, uint32_t other, uint32_t self) {
  if (other == self || listing.place(other) != listing.place(self)) return listing.place(other);
  return fmt::format("its own {}", listing[other].slot.row().name);
}

std::string data_sentence(const Hazard& hazard, const Listing& listing,
                          const MachineConfig& machine) {
  const std::string writer = other_place(listing, hazard.writer, hazard.number);
  if (!machine.interlocks) {
    return fmt::format("reads {} before {} has it ready, as interlocks are off",
                       listing.register_text(hazard.number, hazard.reg), writer);
  }
  const Slot alu_reader;
  const Slot& reader = listing[hazard.number].slot;
  const Slot& written_by = listing[hazard.writer].slot;
  const bool early =
      stalls_behind(written_by, reader, machine) > stalls_behind(written_by, alu_reader, machine);
  return fmt::format("waits {} for {}, {} by {}{}",
                     counted(hazard.goes_on ? hazard.wait : hazard.cycles, "cycle"),
                     listing.register_text(hazard.number, hazard.reg),
                     written_by.loads() ? "loaded" : "computed", writer,
                     !machine.forwarding ? ", as forwarding is off"
                     : early             ? ", as it needs the value in ID"
                                         : "");
}

std::string control_reason(const Hazard& hazard, const Slot& slot, const MachineConfig& machine) {
  const std::string_view stage = stage_names[stage_id + static_cast<size_t>(machine.branch_stage)];
  if (slot.is(Type::jump)) return "jumps, and its target is known in ID";
  if (slot.is(Type::jump_register))
    return fmt::format("jumps, and its target is known in {}", stage);
  if (machine.predictor == Predictor::stall) {
    return fmt::format("is a branch, and fetch waits until {} has decided it", stage);
  }
  return hazard.taken ? "is taken, but was predicted not taken"
                      : "is not taken, but was predicted taken";
}

std::string trap_reason(const Hazard& hazard, const Slot& slot) {
  switch (hazard.exception) {
    case Exception::none: return fmt::format("({}) drains the pipeline", slot.row().name);
    case Exception::interrupt: return "is interrupted";
    case Exception::load_address: return "loads from a bad address and raises an exception";
    case Exception::store_address: return "stores to a bad address and raises an exception";
    case Exception::overflow: return "overflows and raises an exception";
    default: return fmt::format("raises exception {}", static_cast<int>(hazard.exception));
  }
}

// ": 1 cycle lost, line 6 flushed"
std::string cost(const Hazard& hazard, const Listing& listing) {
  std::string text;
  if (hazard.cycles != 0)
    text = fmt::format(": {} lost{}", counted(hazard.cycles, "cycle"),
                       hazard.goes_on ? " so far" : "");
  if (hazard.flushed.empty()) return text;
  return fmt::format("{}{} {} flushed", text, text.empty() ? ":" : ",",
                     hazard.flushed.size() == 1
                         ? other_place(listing, hazard.flushed[0], hazard.number)
                         : counted(hazard.flushed.size(), "instruction"));
}

std::string predicate(const Hazard& hazard, const Listing& listing, const MachineConfig& machine) {
  const Slot& slot = listing[hazard.number].slot;
  const std::string cycles = counted(hazard.cycles, "cycle") + (hazard.goes_on ? " so far" : "");
  switch (hazard.cause) {
    case Stall::data: return data_sentence(hazard, listing, machine);
    case Stall::control: return control_reason(hazard, slot, machine) + cost(hazard, listing);
    case Stall::trap: return trap_reason(hazard, slot) + cost(hazard, listing);
    case Stall::structural:
      return fmt::format("({}) keeps EX busy, so all behind it wait {}", slot.row().name, cycles);
    default:
      return fmt::format("misses the {} cache at {:#010x}{}: the pipeline freezes for {}",
                         hazard.cause == Stall::icache ? "instruction" : "data", hazard.address,
                         hazard.writes_back ? " and evicts a dirty block" : "", cycles);
  }
}

}  // namespace

Hazard hazard_in(const Tracker& now, Stage stage, Stall cause) {
  const Occupant& culprit = now.stages()[stage];
  Hazard hazard;
  hazard.cause = cause;
  hazard.id = culprit.id;
  hazard.number = culprit.number;
  hazard.first_cycle = hazard.last_cycle = now.record().cycle;
  hazard.address = cause == Stall::icache ? now.entry(stage).slot.pc : culprit.result;
  hazard.writes_back = now.record().dcache == CacheEvent::miss_and_writeback;
  if (cause == Stall::data) find_writer(now, hazard);
  return hazard;
}

std::vector<Forward> forwards_in(const Tracker& now) {
  const CycleRecord& record = now.record();
  std::vector<Forward> forwards;
  const auto add = [&](Stage to, size_t operand, Bypass path) {
    if (path == Bypass::regfile) return;
    const Stage from = path == Bypass::mem_wb       ? stage_wb
                       : path == Bypass::alu_output ? stage_ex
                                                    : stage_mem;
    const Occupant& writer = now.stages()[from];
    const uint32_t value = path == Bypass::alu_output      ? record.wires.ex_result
                           : path == Bypass::memory_output ? record.wires.mem_result
                                                           : writer.result;
    forwards.push_back({record.cycle, path, from, to, operand, now.entry(to).reads[operand], value,
                        writer, now.stages()[to]});
  };
  // A branch that ID has resolved makes no use of what reaches it in EX.
  const bool resolved =
      now.machine().branch_stage == BranchStage::id && now.entry(stage_ex).slot.transfers();
  for (size_t n = 0; n < record.forward_ex.size(); ++n) {
    if (!resolved) add(stage_ex, n, record.forward_ex[n]);
    add(stage_id, n, record.forward_id[n]);
  }
  return forwards;
}

std::string explain(const Hazard& hazard, const Listing& listing, const MachineConfig& machine) {
  return listing.place(hazard.number) + " " + predicate(hazard, listing, machine);
}

std::string explain(const Forward& forward, const Listing& listing) {
  return fmt::format("{} gets {} from {}, forwarded from {} to {}",
                     listing.place(forward.reader.number),
                     listing.register_text(forward.reader.number, forward.reg),
                     other_place(listing, forward.writer.number, forward.reader.number),
                     path_name(forward.path), stage_names[forward.to]);
}

std::string_view path_name(Bypass path) {
  constexpr std::array<std::string_view, 5> names = {"registers", "MEM/WB", "EX/MEM", "the ALU",
                                                     "data memory"};
  return names.at(static_cast<size_t>(path));
}

}  // namespace mipsoc
