// What happened in one clock cycle. It says where each instruction is, and states each stall,
// flush, forward and misprediction as an event. Whatever shows a run reads this and infers nothing.
#pragma once

#include <string>
#include <vector>

#include "model/isa/cp0.h"
#include "model/isa/registers.h"
#include "model/statistics.h"

namespace mipsoc {

enum Stage : uint8_t { stage_if, stage_id, stage_ex, stage_mem, stage_wb, stage_count };

constexpr std::array<std::string_view, stage_count> stage_names = {"IF", "ID", "EX", "MEM", "WB"};

// Where a long operation runs when units overlap.
enum class Unit : uint8_t { none, adder, multiplier, divider };

struct Place {
  Stage stage = stage_if;
  Unit unit = Unit::none;  // of an overlapped operation, in MEM and WB too
  uint16_t step = 0;       // in EX, its cycle there or in the unit, from 1

  // "ID", "A3", "DIV"
  std::string name() const;
  bool operator==(const Place&) const = default;
};

// Names one execution of an instruction. It counts fetches, from 1, wrong paths included.
using InstructionId = uint64_t;

// An instruction in flight, or a bubble.
struct Occupant {
  // A bubble has these two of the instruction that waited, flushed or (for `drain` at the end of a
  // run) finishes last. One without a cause has 0.
  InstructionId id = 0;
  uint32_t pc = 0;

  uint32_t word = 0;
  Place place;
  bool valid = false;  // an instruction
  bool held = false;   // a stall kept it in this stage at the last clock edge

  // An overlapped operation is among the `units`. This only keeps its turn in program order, from
  // EX to WB, where it is counted.
  bool stand_in = false;

  Stall bubble = Stall::none;  // a bubble's cause, and its kind
  Hazard hazard = Hazard::none;
  Stall flush = Stall::none;  // why it is removed at the end of this cycle

  bool operator==(const Occupant&) const = default;
};

// Data stalls hold ID and IF, and so do the structural ones but for two: `busy` holds EX too, and
// `fetch` holds IF alone unless a branch waits for its delay slot. A cache holds everything.
struct StallEvent {
  Stall cause = Stall::none;
  Hazard hazard = Hazard::none;
  Reg reg = reg::zero;  // of raw and waw: the waiter's operand or destination, a pair by its first
  uint32_t cycles = 0;  // that the culprit will still hold it up, this one included
  InstructionId waiter = 0;

  // Who holds it up longest, and of several the youngest. For `busy` and a miss, the waiter itself.
  InstructionId culprit = 0;

  bool operator==(const StallEvent&) const = default;
};

// Each occupant that is removed has the cause too.
struct FlushEvent {
  Stall cause = Stall::none;  // control or trap
  InstructionId culprit = 0;

  bool operator==(const FlushEvent&) const = default;
};

// A conditional branch, jr or jalr leaves the stage that resolves it. It may yet be flushed, by an
// older exception.
struct Resolution {
  InstructionId branch = 0;  // 0 if none does
  bool taken = false;
  bool mispredicted = false;  // it was guessed, and wrongly; a delay slot may hide the cost

  bool operator==(const Resolution&) const = default;
};

// Where an operand came from. The first three are the textbook's ForwardA and ForwardB values. A
// long result takes the name of the same path from its own last cycle, MEM and WB.
enum class Bypass : uint8_t { regfile, mem_wb, ex_mem, alu_output, memory_output };

// The setting of one forwarding multiplexer. If a pair has two writers, this is the younger.
struct Forward {
  Bypass path = Bypass::regfile;
  InstructionId writer = 0;
  uint64_t value = 0;  // the whole operand; 0 if nothing is forwarded

  bool operator==(const Forward&) const = default;
};

enum class CacheEvent : uint8_t { none, hit, miss, miss_and_writeback };

// An access shows in the first cycle that it freezes, or else in the next that is recorded.
struct CacheAccess {
  CacheEvent event = CacheEvent::none;
  uint8_t l2_hits = 0;  // that it caused
  uint8_t l2_misses = 0;
  uint32_t address = 0;

  bool missed() const { return event > CacheEvent::hit; }
  bool operator==(const CacheAccess&) const = default;
};

struct RegisterWrite {
  Reg reg = reg::zero;
  uint32_t value = 0;

  bool operator==(const RegisterWrite&) const = default;
};

struct MemoryAccess {
  uint8_t size = 0;  // 0 is no access
  bool write = false;
  uint32_t address = 0;
  uint64_t data = 0;

  bool operator==(const MemoryAccess&) const = default;
};

// The values on the datapath's wires. A double, or HI:LO, fills all 64 bits. An operand that the
// instruction does not have is 0, and so is everything of a bubble, or of an instruction that has
// an exception. A result is 0 unless it will be written to a register, or is an address in EX or
// EX/MEM. A stand-in has operands, and no result.
struct WireValues {
  // What the latches hold as the cycle begins. A long operation that blocks EX keeps its forwarded
  // operands in ID/EX.
  std::array<uint64_t, 2> id_ex{};
  uint64_t ex_mem = 0;
  uint64_t mem_wb = 0;

  // The rest are 0 while a miss freezes the pipeline, and in a stage that is flushed.
  std::array<uint64_t, 2> read{};      // from the register file, in ID
  std::array<uint64_t, 2> operands{};  // after forwarding; with the result, in EX's last cycle
  uint64_t ex_result = 0;
  uint64_t mem_result = 0;

  // Whether a 0 there is a value.
  bool has_operands = false;
  bool has_ex_result = false;
  bool has_ex_mem = false;

  bool operator==(const WireValues&) const = default;
};

// A core may give one number to records that differ only in their cycle, ids, values, accesses and
// the cycles left of a miss, so that a listener can reuse its work. 0 promises nothing. It is no
// part of what happened.
struct RecordPattern {
  uint32_t number = 0;

  bool operator==(const RecordPattern& /*other*/) const { return true; }
};

// A frozen cycle has its occupants, latches, stall and cache accesses, and nothing else.
struct CycleRecord {
  uint64_t cycle = 0;  // from 1
  std::array<Occupant, stage_count> stages;
  std::vector<Occupant> units;  // overlapped operations until their own WB, the oldest first

  StallEvent stall;
  StallEvent
      ignored;  // with interlocks off, the raw or waw hazard of an instruction that leaves ID
  FlushEvent flush;
  Resolution resolution;

  // For operands A, B and C. An instruction that is flushed in this cycle gets none, nor does an
  // operand that ID read too early.
  std::array<Forward, 2> forward_id;  // of a branch or jump that is resolved in ID in this cycle
  std::array<Forward, 3> forward_ex;  // of an instruction in its first EX cycle

  CacheAccess icache;
  CacheAccess dcache;
  MemoryAccess memory;
  WireValues wires;

  // Of the instruction in WB.
  bool retired = false;
  bool branch = false;  // it retires, and counts as a conditional branch; the next two describe it
  bool taken = false;
  bool mispredicted = false;
  uint32_t callee = 0;  // where it goes, if it retires and is a jalr that was resolved
  Exception exception = Exception::none;
  std::optional<uint32_t> syscall;  // the service that it asks the trap unit for

  // Oldest instruction first. Within one, a word comes before a pair, and a syscall's are the
  // registers that it changed, in their order.
  std::vector<RegisterWrite> writes;

  RecordPattern pattern;

  // What ctc1 writes.
  void add_conditions(const RegisterFile& registers) {
    for (Reg r = reg::flag0; r < reg::flag0 + Fcsr::conditions; ++r)
      writes.push_back({r, registers[r]});
  }

  bool frozen() const { return stall.cause >= Stall::icache; }

  // Visits each instruction in flight once, where it really is, the oldest first.
  template <class Visitor>
  void for_each_instruction(Visitor visit) const {
    auto operation = units.begin();
    for (size_t n = stage_count; n-- > 0;) {
      const Occupant& stage = stages[n];
      if (!stage.valid) continue;
      for (; operation != units.end() && operation->id <= stage.id; ++operation) visit(*operation);
      if (!stage.stand_in) visit(stage);
    }
    for (; operation != units.end(); ++operation) visit(*operation);
  }

  // Null if it is not in flight. Whoever an event names is.
  const Occupant* find(InstructionId id) const;

  bool operator==(const CycleRecord&) const = default;
};

class CycleCounter;
class CycleSieve;

class CycleListener {
 public:
  virtual ~CycleListener() = default;
  virtual void on_cycle(const CycleRecord& record) = 0;

  // A core may ask before it runs as far as `cycle`, and keep no record of cycles that nobody
  // wants. Those go to the counter instead, if there is one.
  virtual bool wants_until(uint64_t /*cycle*/) const { return true; }
  virtual CycleCounter* counter() const { return nullptr; }

  // Of the cycles that are wanted, a core may leave out those that this lets through.
  virtual const CycleSieve* sieve() const { return nullptr; }
};

}  // namespace mipsoc
