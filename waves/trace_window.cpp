#include "waves/trace_window.h"

#include <algorithm>

namespace mipsoc {
namespace {

using Kind = TraceBound::Kind;

bool reached(const TraceBound& bound, const CycleRecord& record, uint64_t frame) {
  if (bound.kind == Kind::cycle) return record.cycle >= bound.value;
  if (bound.kind == Kind::frame) return frame >= bound.value;
  return bound.kind == Kind::address && record.stages[stage_wb].pc == bound.value &&
         (record.retired || record.exception != Exception::none);
}

// It may be on a wrong path, so the window cannot open yet.
bool on_its_way(const TraceBound& bound, const CycleRecord& record) {
  return bound.kind == Kind::address && std::ranges::any_of(record.stages, [&](const auto& stage) {
           return stage.valid && stage.pc == bound.value;
         });
}

}  // namespace

void TraceWindow::add(const CycleRecord& record, const SystemState& system) {
  // Frame n is being drawn while n - 1 have been shown.
  const bool opens = state_ == State::waiting && reached(bounds_.from, record, system.frame + 1);
  if (opens) state_ = State::open;

  if (state_ == State::waiting && on_its_way(bounds_.from, record)) {
    held_.push(record, system);
  } else if (state_ == State::open && bounds_.last != 0) {
    held_.push(record, system);
    release(bounds_.last, false);
  } else {
    if (held_.size() != 0) release(0, state_ == State::open);
    output_(record, system, state_ == State::open);
  }

  // From a label to the same label is one trip round a loop.
  if (state_ != State::open || (opens && bounds_.to.kind == Kind::address)) return;
  if (reached(bounds_.to, record, system.frame)) toggle();
}

bool TraceWindow::is_near(uint64_t cycle, uint64_t frames_shown) const {
  constexpr uint64_t frames_ahead = 2;
  if (state_ != State::waiting) return state_ == State::open;
  if (bounds_.from.kind == Kind::cycle) return cycle >= bounds_.from.value;
  return bounds_.from.kind != Kind::frame || frames_shown + frames_ahead >= bounds_.from.value;
}

bool TraceWindow::toggle() {
  finish();
  if (state_ == State::closed) bounds_.to = TraceBounds{}.to;
  state_ = state_ == State::open ? State::closed : State::open;
  return state_ == State::open;
}

void TraceWindow::release(size_t keep, bool captured) {
  while (held_.size() > keep) {
    const auto& [record, system] = held_.pop();
    output_(record, system, captured);
  }
}

}  // namespace mipsoc
