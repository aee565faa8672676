// What a pipeline stage holds: a decoded instruction, or a bubble.
#pragma once

#include "model/cp0.h"
#include "model/isa/instruction_table.h"
#include "model/statistics.h"

namespace mipsoc {

class RegisterSet {
 public:
  constexpr void insert(Reg r) { words_[r / 64] |= uint64_t{1} << (r % 64); }
  constexpr bool contains(Reg r) const { return (words_[r / 64] >> (r % 64) & 1) != 0; }
  constexpr bool overlaps(const RegisterSet& other) const {
    return ((words_[0] & other.words_[0]) | (words_[1] & other.words_[1])) != 0;
  }

 private:
  std::array<uint64_t, 2> words_{};
};

// The counter that a slot adds to when it reaches WB. A bubble's is its cause.
enum class Tally : uint8_t {
  empty = static_cast<uint8_t>(Stall::none),
  data,
  control,
  structural,
  trap,
  icache,
  dcache,
  instruction,
  not_taken,  // conditional branches
  taken,
  not_taken_mispredicted,
  taken_mispredicted,
  count
};

// Control signals, grouped by the stage that obeys them. A stage with none set takes its short
// path.
namespace control {
enum : uint32_t {
  // IF
  bubble = 1U << 0,
  predict = 1U << 1,  // consults the predictor
  // ID
  reads_early = 1U << 2,  // needs its operands before forwarding to EX could bring them
  resolve_in_id = 1U << 3,
  has_delay_slot = 1U << 4,
  drain = 1U << 5,  // stops fetch until it reaches WB
  // EX
  long_operation = 1U << 6,
  resolve_in_ex = 1U << 7,
  // MEM
  mem_read = 1U << 8,
  mem_write = 1U << 9,
  resolve_in_mem = 1U << 10,
  late_store_data = 1U << 11,  // arrives by the load-store bypass
  // WB
  write_pair = 1U << 12,
  call = 1U << 13,
  jump_register = 1U << 14,
  unguarded = 1U << 15,  // interlocks are off
  exception = 1U << 16,

  // Notes on one passage through the pipeline.
  guessed_taken = 1U << 17,
  not_guessed = 1U << 18,  // fetch waits for the outcome
  in_delay_slot = 1U << 19,
  in_taken_slot = 1U << 20,
  stale_a = 1U << 21,  // and the next two bits, for operands B and C
  amended = 1U << 24,  // this is a private copy

  resolve = resolve_in_id | resolve_in_ex | resolve_in_mem,
};
}  // namespace control

struct Slot {
  const Slot* next = nullptr;  // what IF holds after this one
  uint32_t signals = control::bubble;
  uint32_t pc = 0;
  uint32_t word = 0;
  uint32_t immediate = 0;  // or a target address; after an exception, its detail
  Op op = 0;
  Tally tally = Tally::empty;
  Type type = Type::alu;
  Exception exception = Exception::none;

  std::array<Reg, 3> source{};  // operands A, B and C
  Reg dest = reg::none;         // takes the result's low word
  Reg dest_pair = reg::none;    // takes all 64 bits

  // For the hazard unit.
  bool loads = false;              // the result is known only at the end of MEM
  std::array<uint8_t, 2> waits{};  // stalls right behind an ALU result, and behind a load
  uint8_t alignment_mask = 0;
  uint16_t latency = 1;
  RegisterSet reads;
  RegisterSet writes;

  bool has(uint32_t any_signal) const { return (signals & any_signal) != 0; }
  bool is_instruction() const { return !has(control::bubble); }
  bool can_wait_for(size_t operand) const { return operand != 1 || !has(control::late_store_data); }
  const Instruction& row() const { return instruction_table[op]; }
};

// Bubbles are shared. One that stands in IF stays there, because it is its own `next`.
template <Tally cause>
inline constexpr Slot bubble_slot{
    .next = &bubble_slot<cause>, .tally = cause, .reads = {}, .writes = {}};

constexpr const Slot* data_bubble = &bubble_slot<Tally::data>;
constexpr const Slot* control_bubble = &bubble_slot<Tally::control>;
constexpr const Slot* structural_bubble = &bubble_slot<Tally::structural>;
constexpr const Slot* trap_bubble = &bubble_slot<Tally::trap>;
constexpr const Slot* empty_bubble = &bubble_slot<Tally::empty>;

// All passages of an instruction share one read-only Slot. When something happens to just one of
// them (a guess, an outcome, a fault), that passage gets a private copy to write it on.
class SlotCopies {
 public:
  Slot& amend(const Slot*& slot) {
    if (slot->has(control::amended)) return copies_[static_cast<size_t>(slot - copies_.data())];
    Slot& copy = copies_[used_++ % copies_.size()];
    copy = *slot;
    copy.signals |= control::amended;
    slot = &copy;
    return copy;
  }

 private:
  std::array<Slot, 16> copies_;  // reused in turn, long after their instructions have left
  size_t used_ = 0;
};

}  // namespace mipsoc
