// The textbook's chart of instructions against cycles, with the hazards that shaped it.
#pragma once

#include "waves/forwarding.h"
#include "waves/holdups.h"

namespace mipsoc {

class Chart : public Trace {
 public:
  struct Cell {
    Place place;            // as it is drawn
    bool stalled = false;   // it is only waiting
    bool receives = false;  // a forwarded value, as a branch does in its last cycle in ID

    bool operator==(const Cell&) const = default;
  };

  // One execution of an instruction.
  struct Row {
    InstructionId id = 0;
    uint32_t number = 0;  // in the listing
    uint64_t first_cycle = 0;
    std::vector<Cell> cells;
    bool flushed = false;
    std::optional<Place> named;  // where it was in its last cell that is no stall

    uint64_t end_cycle() const { return first_cycle + cells.size(); }
  };

  // A sentence about some cycles. One about forwarding has no cause.
  struct Note {
    uint64_t first_cycle = 0;
    uint64_t last_cycle = 0;
    Stall cause = Stall::none;
    uint64_t cycles_lost = 0;
    std::string text;
  };

  Chart(const Listing& listing, const MachineConfig& machine, uint64_t max_cycles)
      : listing_(listing), machine_(machine), max_cycles_(max_cycles) {}

  // A chart has no gaps: it is full at the first.
  bool add(const Tracker& now) override;
  void finish(bool halted) override;

  const Listing& listing() const { return listing_; }
  const MachineConfig& machine() const { return machine_; }
  uint64_t first_cycle() const { return first_cycle_; }
  uint64_t end_cycle() const { return end_cycle_; }

  // Each in order of time.
  const std::vector<Row>& rows() const { return rows_; }
  const std::vector<ForwardedValue>& forwards() const { return forwards_; }
  std::vector<Note> notes() const;

  size_t row_of(InstructionId id) const;

 private:
  void add_cell(const Tracker& now, const Occupant& occupant);

  const Listing& listing_;
  MachineConfig machine_;
  uint64_t max_cycles_;
  uint64_t first_cycle_ = 0;
  uint64_t end_cycle_ = 0;
  std::vector<Row> rows_;
  std::vector<ForwardedValue> forwards_;
  Holdups holdups_;
};

}  // namespace mipsoc
