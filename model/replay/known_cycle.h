// A cycle that the pipeline has run, with its values taken out.
//
// Every value in a record is a copy of one of a few words. Which one is learned by giving each word
// its own number as its value, and asking the forwarding unit and the recorder what they make of
// it.
#pragma once

#include <cstring>
#include <utility>

#include "model/pipeline/pipeline.h"

namespace mipsoc::replay {

// The values of one cycle, each of two words.
class Datapath {
 public:
  // clang-format off
  enum Value : uint8_t {
    nothing,
    id_ex, ex_mem = id_ex + 3, mem_wb,  // in the latches
    memory, operands, alu = operands + 3, read,  // worked out in the cycle
    count = read + 3
  };
  // clang-format on

  // The numbers of a value's two words.
  struct Route {
    uint8_t low = 0;
    uint8_t high = 0;

    static Route of(uint64_t numbers) {
      return {static_cast<uint8_t>(numbers), static_cast<uint8_t>(numbers >> 32)};
    }
  };

  static uint64_t numbers_of(size_t value) { return (2 * uint64_t{value} + 1) << 32 | 2 * value; }

  void set(size_t value, uint64_t to) { std::memcpy(&words_[2 * value], &to, sizeof to); }
  uint32_t word(uint8_t number) const { return words_[number]; }
  uint64_t operator[](Route route) const {
    return uint64_t{words_[route.high]} << 32 | words_[route.low];
  }

 private:
  std::array<uint32_t, 2 * count> words_{};
};

// Where the operands of EX, and of a branch in ID, come from.
struct Routes {
  Routes(const Latches& now, const Wires& wires, const MachineConfig& config);

  std::array<Datapath::Route, 3> to_ex;
  std::array<Datapath::Route, 2> to_id;
};

class KnownRecord {
 public:
  // Of the cycle that `wires` has settled. `state` is put back as it was.
  KnownRecord(CoreState& state, const Wires& wires, const MachineConfig& config, uint32_t pattern);
  KnownRecord(const KnownRecord&) = delete;
  KnownRecord& operator=(const KnownRecord&) = delete;

  // All but its cycle and its accesses are then right.
  CycleRecord& with(const Datapath& values, InstructionId next_id) {
    const InstructionId later = next_id - std::exchange(next_id_, next_id);
    for (InstructionId* id : ids_) *id += later;
    for (const auto& [field, route] : values_) *field = values[route];
    for (size_t n = 0; n < record_.writes.size(); ++n)
      record_.writes[n].value = values.word(writes_[n]);
    return record_;
  }

 private:
  CycleRecord record_;
  InstructionId next_id_;
  std::vector<InstructionId*> ids_;
  std::vector<std::pair<uint64_t*, Datapath::Route>> values_;
  std::array<uint8_t, 3> writes_{};
};

}  // namespace mipsoc::replay
