// What each instruction wrote, in program order: the trace by which courses check a student's core.
#pragma once

#include <deque>
#include <functional>

#include "model/cycle_record.h"
#include "support/text.h"
#include "waves/listing.h"

namespace mipsoc {

// To a general register other than $zero, or to memory.
struct Write {
  uint64_t cycle = 0;  // WB's for a register, and MEM's for a store
  uint32_t pc = 0;
  bool store = false;
  uint32_t place = 0;  // the register's number, or the address of the aligned word
  uint32_t value = 0;  // the whole word

  bool operator==(const Write&) const = default;
};

// "@00003010: $ 8 <= 0000002a", without the cycle.
std::string write_text(const Write& write);

struct Retired {
  InstructionId id = 0;
  const Decoded* instruction = nullptr;  // in the listing
  uint64_t cycle = 0;
  std::vector<RegisterWrite> registers = {};  // of every kind
  std::vector<Write> stores = {};
  bool unmoved = false;  // a conditional move, which wrote the old value back

  // With an unmoved one's.
  template <class Visitor>
  void for_each_write(const Visitor& visit) const {
    for (const Write& store : stores) visit(store);
    for (const RegisterWrite& write : registers) {
      if (write.reg != reg::zero && write.reg < reg::f0)
        visit(Write{cycle, instruction->pc, false, write.reg, write.value});
    }
  }
};

// Whether it is a conditional move to a general register, and its condition fails.
bool stays_unmoved(const Decoded& instruction, const RegisterFile& before);

using WordReader = std::function<uint32_t(uint32_t address)>;

// It needs every cycle of a run, as it happens.
class Retirements : public CycleListener {
 public:
  Retirements(const Listing& listing, const RegisterFile& registers, WordReader read_word,
              std::function<void(Retired&&)> output)
      : listing_(listing),
        registers_(registers),
        read_word_(std::move(read_word)),
        output_(std::move(output)) {}

  void on_cycle(const CycleRecord& record) override;

  // Passes on what a run that was cut short left waiting.
  void finish();

 private:
  struct Waiting {
    Retired retired;
    bool complete = false;  // an overlapped operation is not, until its own WB
  };

  const Decoded& decoded(const Occupant& occupant) const;
  void note_store(const CycleRecord& record);
  void pass_on();

  const Listing& listing_;
  RegisterFile registers_;  // after all that has been passed on
  WordReader read_word_;
  std::function<void(Retired&&)> output_;
  std::deque<Waiting> waiting_;
  Retired storing_;  // between its MEM and its WB
};

// The text of --writes.
class WriteLog final : public Retirements {
 public:
  WriteLog(const Listing& listing, const RegisterFile& registers, WordReader read_word,
           TextSink sink, uint64_t max_bytes);

  bool wants_until(uint64_t /*cycle*/) const override { return !full_; }
  bool full() const { return full_; }

 private:
  void add(const Write& write);

  TextSink sink_;
  uint64_t room_;
  bool full_ = false;
};

}  // namespace mipsoc
