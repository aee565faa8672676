// Replay for a run whose every cycle is recorded. What a cycle does is fixed by the shape that it
// starts from, a comparison and a guess. So once the pipeline has run it, only its values need be
// worked out again. A miss, a device or a trap goes back to the pipeline.
#pragma once

#include <list>
#include <memory>
#include <unordered_map>

#include "model/pipeline/operands.h"
#include "model/replay/known_cycle.h"
#include "model/replay/shape.h"

namespace mipsoc::replay {

class Retracer {
 public:
  Retracer(CoreState& state, Connections& connections, const Breakpoints& breakpoints);

  // When something else may have changed the latches.
  void lose_track() { here_ = nullptr; }

  // Runs the cycles that it knows, up to `last_cycle` at most.
  void run(uint64_t last_cycle, CycleListener& listener);

  // Before the edge of the cycle that run() has left to the pipeline.
  void learn(const Wires& wires);

  // For that cycle's record. Only a frozen one has a pattern.
  RecordPattern pattern_of(const Wires& wires);

  // While it runs, the latches have the right values but not the right instructions.
  void fill_latches();

 private:
  struct Start;

  struct Outcome {
    uint32_t compared = 0;  // whether the branch is taken, or where the jump goes
    Guess guess = Guess::not_taken;
    uint32_t guessed_target = 0;

    bool operator==(const Outcome&) const = default;
  };

  struct Cycle {
    Cycle(CoreState& state, const Wires& wires, const MachineConfig& config, uint32_t number)
        : record(state, wires, config, number) {}

    Outcome outcome;
    Start* next = nullptr;
    uint32_t ids = 0;
    bool executes = false;  // EX's instruction goes on to MEM
    bool holds_ex = false;
    std::vector<std::pair<BranchPredictor::Entry, bool>> lessons;
    KnownRecord record;
  };

  // What is the same in every cycle that has this start.
  struct Work {
    Work(const Latches& now, const Wires& wires, const MachineConfig& config)
        : in_id(now.in(stage_id)),
          in_ex(now.in(stage_ex)),
          in_mem(now.in(stage_mem)),
          in_wb(now.mem_wb),
          routes(now, wires, config) {}

    InFlight in_id, in_ex, in_mem;
    MemWb in_wb;
    Routes routes;
    Tally tally;
    std::optional<uint32_t> fetch;
    std::optional<Stage> compares;
    std::optional<BranchPredictor::Entry> guesses;
    std::list<Cycle> cycles;
    std::array<RecordPattern, 2> frozen;  // by the instruction cache, and by the data cache
  };

  struct Start {
    const Shape* shape = nullptr;
    bool met = false;  // a cycle that runs only once is not worth learning
    std::unique_ptr<Work> work;
  };

  struct Hash {
    size_t operator()(const Shape& shape) const { return shape.hash(); }
  };

  Start* start_of(const Latches& latches);
  bool can_learn(const Wires& wires) const;
  bool in_latest_line(uint32_t pc) const {
    return latest_fetch_ && (*latest_fetch_ ^ pc) < config_.icache.block;
  }
  bool would_miss(const Work& work, uint32_t address) const;
  Outcome outcome_of(const Work& work, const Operands& compared) const;
  CycleRecord* run_cycle(Work& work);

  CoreState& state_;
  Connections& connections_;
  const MachineConfig& config_;
  const Breakpoints& breakpoints_;
  bool possible_;

  std::unordered_map<Shape, Start, Hash> starts_;
  uint32_t learned_ = 0;
  uint32_t patterns_ = 0;
  Start* here_ = nullptr;  // of the coming cycle, if that is known
  InstructionId next_id_ = 0;
  bool filled_ = true;
  std::optional<uint32_t> latest_fetch_;
  Datapath values_;
};

}  // namespace mipsoc::replay
