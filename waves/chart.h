// The textbook's chart of instructions against cycles, with the hazards that shaped it.
#pragma once

#include <unordered_map>

#include "waves/hazard.h"

namespace mipsoc {

class Chart : public Trace {
 public:
  struct Cell {
    Stage stage = stage_if;
    bool stalled = false;  // it is only waiting

    bool operator==(const Cell&) const = default;
  };

  // One execution of an instruction.
  struct Row {
    uint64_t id = 0;
    uint32_t number = 0;  // in the listing
    uint64_t first_cycle = 0;
    std::vector<Cell> cells;
    bool flushed = false;
    bool named = false;  // a cell has the name of the stage that it is in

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
  uint64_t first_cycle() const { return first_cycle_; }
  uint64_t end_cycle() const { return end_cycle_; }

  // Each in order of time.
  const std::vector<Row>& rows() const { return rows_; }
  const std::vector<Forward>& forwards() const { return forwards_; }
  std::vector<Note> notes() const;

  size_t row_of(uint64_t id) const;

 private:
  void add_cells(const Tracker& now);
  void add_hazards(const Tracker& now);
  void add_flush(const Tracker& now);
  Hazard& hazard(const Tracker& now, Stage stage, Stall cause);
  Hazard* find_hazard(uint64_t id, Stall cause);

  const Listing& listing_;
  MachineConfig machine_;
  uint64_t max_cycles_;
  uint64_t first_cycle_ = 0;
  uint64_t end_cycle_ = 0;
  std::vector<Row> rows_;
  std::vector<Forward> forwards_;
  std::vector<Hazard> hazards_;
  std::unordered_map<uint64_t, size_t> hazard_index_;
  Occupants in_flight_;  // after the last cycle
  Stall last_stall_ = Stall::none;
  uint64_t staller_ = 0;
};

}  // namespace mipsoc
