#include "waves/kanata.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "waves/forwarding.h"

namespace mipsoc {
namespace {

constexpr size_t log_buffer_size = 1 << 16, most_digits = 20;

size_t most_bytes(std::string_view field) { return field.size(); }
size_t most_bytes(uint64_t /*number*/) { return most_digits; }
char* append(char* out, std::string_view field) { return std::ranges::copy(field, out).out; }
char* append(char* out, uint64_t number) {
  return std::to_chars(out, out + most_digits, number).ptr;
}

// The usual kind of each cause goes by the name of the cause.
std::string_view name_of(const StallEvent& stall) {
  const bool usual =
      stall.hazard == Hazard::none || stall.hazard == Hazard::raw || stall.hazard == Hazard::busy;
  return usual ? name_of(stall.cause) : name_of(stall.hazard);
}

}  // namespace

template <class... Fields>
[[gnu::always_inline]] inline void KanataTrace::command(std::string_view name,
                                                        const Fields&... fields) {
  const size_t most = name.size() + (... + (most_bytes(fields) + 1)) + 1;
  if (used_ + most > text_.size()) text_.resize(used_ + most + log_buffer_size);
  char* out = append(&text_[used_], name);
  ((*out++ = '\t', out = append(out, fields)), ...);
  *out++ = '\n';
  used_ = static_cast<size_t>(out - text_.data());
}

KanataTrace::KanataTrace(const Listing& listing, TextSink sink, uint64_t max_bytes)
    : listing_(listing), sink_(std::move(sink)), max_bytes_(max_bytes), labels_(listing.size()) {
  command("Kanata", "0004");
}

bool KanataTrace::add(const Tracker& now) {
  if (bytes_ + used_ >= max_bytes_) return false;
  start_cycle(now.record().cycle);
  now.record().for_each_instruction(
      [&](const Occupant& occupant) { add_instruction(now, occupant); });
  for_each_forward(now, [&](const Forward& forward, Stage to, size_t /*operand*/) {
    command("W", find(now.record().stages[to].id)->id_in_file, find(forward.writer)->id_in_file,
            "0");
  });
  if (used_ > log_buffer_size) flush();
  return true;
}

// An instruction ends as the cycle after its last begins. At a gap, all do.
void KanataTrace::start_cycle(uint64_t cycle) {
  if (cycle_ == 0) {
    command("C=", cycle);
  } else {
    command("C", "1");
    std::erase_if(open_, [&](const Open& open) {
      if (!open.retired && cycle == cycle_ + 1) return false;
      const bool retired = open.retired.value_or(false);
      command("R", open.id_in_file, retired ? retired_++ : retired_, retired ? "0" : "1");
      return true;
    });
    if (cycle != cycle_ + 1) command("C", cycle - cycle_ - 1);
  }
  cycle_ = cycle;
}

void KanataTrace::add_instruction(const Tracker& now, const Occupant& occupant) {
  const CycleRecord& record = now.record();
  const Place place = as_drawn(occupant.place);
  Open* open = find(occupant.id);
  const bool is_new = open == nullptr;
  if (is_new) {
    open = &open_.emplace_back(Open{occupant.id, started_++, place, {}, {}});
    const uint32_t number = now.number(occupant);
    std::string& label = labels_[number];
    if (label.empty()) label = listing_.place(number) + ": " + listing_.text(number);
    command("I", open->id_in_file, occupant.id, "0");
    command("L", open->id_in_file, "0", label);
  }
  if (is_new || place != open->place) {
    open->place = place;
    if (place.unit == Unit::none) {  // which needs no string made
      command("S", open->id_in_file, "0", stage_names[place.stage]);
    } else {
      command("S", open->id_in_file, "0", place.name());
    }
  }

  // The second lane shows the cause, on the instruction that has it.
  const std::string_view stall = occupant.id == record.stall.waiter ? name_of(record.stall) : "";
  if (stall != open->stall) {
    if (!open->stall.empty()) command("E", open->id_in_file, "1", open->stall);
    if (!stall.empty()) command("S", open->id_in_file, "1", stall);
    open->stall = stall;
  }
  if (occupant.flush != Stall::none) {
    open->retired = false;
  } else if (place.stage == stage_wb && !record.frozen()) {
    open->retired = record.retired || occupant.place.unit != Unit::none;
  }
}

KanataTrace::Open* KanataTrace::find(InstructionId id) {
  const auto at = std::ranges::find(open_, id, &Open::id);
  return at == open_.end() ? nullptr : &*at;
}

void KanataTrace::finish(bool /*halted*/) {
  if (cycle_ != 0) start_cycle(cycle_ + 1);
  flush();
}

void KanataTrace::flush() {
  sink_({text_.data(), used_});
  bytes_ += std::exchange(used_, 0);
}

}  // namespace mipsoc
