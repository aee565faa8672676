// Decides which cycles of a run are captured. It passes every cycle on, in order, but holds one
// back for as long as it cannot tell.
#pragma once

#include <functional>

#include "waves/cycle_queue.h"

namespace mipsoc {

struct TraceBound {
  enum class Kind : uint8_t { cycle, address, frame, key };

  Kind kind = Kind::cycle;
  uint64_t value = 0;
};

struct TraceBounds {
  TraceBound from{TraceBound::Kind::cycle, 1};  // an address counts from the fetch that retires
  TraceBound to{TraceBound::Kind::cycle, UINT64_MAX};
  uint64_t last = 0;  // if not 0, only this many cycles at the end of that stretch
};

class TraceWindow {
 public:
  using Output = std::function<void(const CycleRecord&, const SystemState&, bool captured)>;

  TraceWindow(const TraceBounds& bounds, Output output)
      : bounds_(bounds), output_(std::move(output)) {}

  void add(const CycleRecord& record, const SystemState& system);

  // Whether add() would do no more than pass that cycle on, captured.
  bool lets_through(uint64_t cycle) const {
    return state_ == State::open && bounds_.last == 0 && held_.size() == 0 &&
           bounds_.to.kind == TraceBound::Kind::cycle && cycle < bounds_.to.value;
  }

  // Starts or stops capture at once. Returns whether it is now on.
  bool toggle();

  // Whether the coming cycle is captured, as far as that can be known before it has run.
  bool takes(uint64_t cycle) const {
    return state_ == State::open ||
           (state_ == State::waiting && bounds_.from.kind == TraceBound::Kind::cycle &&
            cycle >= bounds_.from.value);
  }

  // Whether it may be open by that cycle or in that frame.
  bool is_near(uint64_t cycle, uint64_t frames_shown) const;

  // Whether its end has passed.
  bool closed() const { return state_ == State::closed; }

  // Passes on what it has held back.
  void finish() { release(0, state_ == State::open); }

 private:
  enum class State : uint8_t { waiting, open, closed };

  void release(size_t keep, bool captured);

  TraceBounds bounds_;
  Output output_;
  State state_ = State::waiting;
  CycleQueue held_;
};

}  // namespace mipsoc
