// Follows instructions and bubbles from one cycle record to the next. A record says what each stage
// holds; this adds which execution that is, what it carries, and who is to blame for a bubble.
#pragma once

#include "model/cycle_record.h"
#include "model/machine_config.h"
#include "waves/listing.h"

namespace mipsoc {

// What a cycle record does not have, as the cycle ends.
struct SystemState {
  Cp0 cp0;
  uint32_t interrupt_lines = 0;  // at their positions in Cause
  uint32_t frame = 0;            // how many the display has shown
  uint32_t key = 0;
  uint32_t key_ready = 0;

  bool operator==(const SystemState&) const = default;
};

// What a stage holds.
struct Occupant {
  // Of the instruction, or of the one that caused the bubble.
  uint64_t id = 0;      // counts fetches, from 1
  uint32_t number = 0;  // in the listing

  uint32_t read_a = 0;  // from the register file, in ID
  uint32_t read_b = 0;
  uint32_t result = 0;  // of the last stage that it has finished

  bool valid = false;
  bool arrived = false;  // in this cycle
  Stall bubble = Stall::none;
};

using Occupants = std::array<Occupant, stage_count>;

class Tracker {
 public:
  Tracker(const Listing& listing, const MachineConfig& machine, const RegisterFile& registers)
      : listing_(&listing), machine_(machine), registers_(registers) {}

  void advance(const CycleRecord& record, const SystemState& system);

  const Listing& listing() const { return *listing_; }
  const MachineConfig& machine() const { return machine_; }
  const CycleRecord& record() const { return record_; }
  const SystemState& system() const { return system_; }
  const Occupants& stages() const { return stages_; }
  const Listing::Entry& entry(Stage stage) const { return (*listing_)[stages_[stage].number]; }

  // With this cycle's writes.
  const RegisterFile& registers() const { return registers_; }

  bool frozen() const { return record_.frozen(); }

  // The stage of the instruction that stalls the pipeline in this cycle, if one does.
  Stage staller() const;

  // The same for a flush.
  Stage flusher() const;

  // Whether a conditional branch turns out in this cycle to have been guessed wrongly.
  bool mispredicts() const;

  // The service that a syscall in WB asks for in this cycle.
  std::optional<uint32_t> syscall() const { return syscall_; }

  // What the stages will hold in the next cycle, but for IF, which may fetch anew.
  Occupants after_edge() const;

 private:
  void clock_edge(Occupants& stages) const;
  Stage youngest_transfer(size_t from) const;

  const Listing* listing_;
  MachineConfig machine_;
  RegisterFile registers_;
  CycleRecord record_;
  SystemState system_;
  Occupants stages_;
  std::optional<uint32_t> syscall_;
  uint64_t fetches_ = 0;
};

// Whatever is made from a stretch of cycles.
class Trace {
 public:
  virtual ~Trace() = default;

  // Cycles come in order, but there may be gaps. Returns false once it has no room for more.
  virtual bool add(const Tracker& now) = 0;

  // `halted` if the program ended in the last of them.
  virtual void finish(bool halted) = 0;
};

}  // namespace mipsoc
