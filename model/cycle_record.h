// What happened in one clock cycle. Traces read this and recompute nothing.
#pragma once

#include "model/cp0.h"
#include "model/isa/registers.h"
#include "model/statistics.h"

namespace mipsoc {

enum Stage : uint8_t { stage_if, stage_id, stage_ex, stage_mem, stage_wb, stage_count };

constexpr std::array<std::string_view, stage_count> stage_names = {"IF", "ID", "EX", "MEM", "WB"};

struct StageRecord {
  bool valid = false;          // an instruction, not a bubble
  Stall bubble = Stall::none;  // a bubble's cause
  Stall flush = Stall::none;   // why the contents are removed at the end of this cycle
  uint32_t pc = 0;
  uint32_t word = 0;

  bool operator==(const StageRecord&) const = default;
};

// Where an operand came from. The first three are the textbook's ForwardA and ForwardB values.
enum class Bypass : uint8_t { regfile, mem_wb, ex_mem, alu_output, memory_output };

enum class CacheEvent : uint8_t { none, hit, miss, miss_and_writeback };

struct RegisterWrite {
  Reg reg = reg::zero;  // $zero is no write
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

// The low words on the datapath's wires, for people to look at. Each is 0 unless its stage finishes
// an instruction in this cycle. Cores are compared by what they write, so these never differ.
struct WireValues {
  uint32_t operand_a = 0;  // after forwarding
  uint32_t operand_b = 0;
  uint32_t ex_result = 0;  // of a load or store, the address
  uint32_t mem_result = 0;
  uint32_t dcache_address = 0;  // but this is set whenever the cache has an event

  bool operator==(const WireValues&) const { return true; }
};

struct CycleRecord {
  uint64_t cycle = 0;  // from 1
  std::array<StageRecord, stage_count> stages;

  // data holds ID and IF; structural holds EX too; icache and dcache hold every stage.
  Stall stall = Stall::none;

  // For operands A, B and C.
  std::array<Bypass, 3> forward_id{};  // of a branch that is resolved in ID in this cycle
  std::array<Bypass, 3> forward_ex{};  // of an instruction in its first EX cycle

  CacheEvent icache = CacheEvent::none;
  CacheEvent dcache = CacheEvent::none;
  MemoryAccess memory;

  bool retired = false;
  bool taken = false;  // these two describe a conditional branch that retires
  bool mispredicted = false;
  Exception exception = Exception::none;  // taken in WB
  std::array<RegisterWrite, 3> writes;    // in register order; mul has three
  WireValues wires;

  bool frozen() const { return stall >= Stall::icache; }
  bool operator==(const CycleRecord&) const = default;
};

class CycleCounter;

class CycleListener {
 public:
  virtual ~CycleListener() = default;
  virtual void on_cycle(const CycleRecord& record) = 0;

  // A core may ask before it runs as far as `cycle`, and keep no record of cycles that nobody
  // wants. Those go to the counter instead, if there is one.
  virtual bool wants_until(uint64_t /*cycle*/) const { return true; }
  virtual CycleCounter* counter() const { return nullptr; }
};

}  // namespace mipsoc
