// The PC and the four pipeline registers, as in the textbook's figure.
#pragma once

#include <utility>
#include <vector>

#include "model/pipeline/in_flight.h"

namespace mipsoc {

constexpr Stage stage_after(Stage stage) { return static_cast<Stage>(stage + 1); }
constexpr Stage stage_before(Stage stage) { return static_cast<Stage>(stage - 1); }

// Operands A, B and C. A double, or HI:LO, fills all 64 bits of one.
using Values = std::array<uint64_t, 3>;

struct Pc {
  uint32_t address = 0;
  InstructionId id = 1;  // for the instruction there

  // What stays in IF, if anything does: an instruction that waits, or the bubble that IF passes on
  // while fetch is stopped.
  InFlight kept;
  bool accessed = false;  // the instruction has had its turn at the memory

  void go_to(uint32_t new_address, InstructionId new_id) {
    address = new_address;
    id = new_id;
    kept = nothing_in_flight;
    accessed = false;
  }

  bool keeps() const { return kept.valid || kept.bubble != Stall::none; }
  bool operator==(const Pc&) const = default;
};

struct IfId {
  InFlight instruction;

  bool operator==(const IfId&) const = default;
};

struct IdEx {
  InFlight instruction;
  Values read{};             // from the register file
  uint32_t cycles_done = 0;  // by a long operation that blocks EX

  bool operator==(const IdEx&) const = default;
};

struct ExMem {
  InFlight instruction;
  uint64_t alu_result = 0;  // of a load or store, the address
  uint64_t store_data = 0;
  uint8_t fpu_flags = 0;  // that it raised

  bool operator==(const ExMem&) const = default;
};

struct MemWb {
  InFlight instruction;
  uint64_t result = 0;  // after a fault in MEM, the bad address

  bool operator==(const MemWb&) const = default;
};

// An operation in the adder, the multiplier or a divider, or in MEM or WB after it.
struct LongOperation {
  InFlight instruction;
  int latency = 0;
  int age = 1;  // its cycles since ID, this one included
  uint64_t result = 0;

  // Ahead of ID, as the hazard unit counts: 1 in the unit's last cycle, 2 in MEM and 3 in WB.
  int distance() const { return age - latency + 1; }
  bool operator==(const LongOperation&) const = default;
};

using LongOperations = std::vector<LongOperation>;  // the oldest first

struct Latches {
  Pc pc;
  IfId if_id;
  IdEx id_ex;
  ExMem ex_mem;
  MemWb mem_wb;
  LongOperations units;  // empty unless they overlap

  // What `stage` starts its cycle with.
  const InFlight& in(Stage stage) const {
    switch (stage) {
      case stage_if: return pc.kept;
      case stage_id: return if_id.instruction;
      case stage_ex: return id_ex.instruction;
      case stage_mem: return ex_mem.instruction;
      default: return mem_wb.instruction;
    }
  }
  InFlight& in(Stage stage) { return const_cast<InFlight&>(std::as_const(*this).in(stage)); }

  bool operator==(const Latches&) const = default;
};

}  // namespace mipsoc
