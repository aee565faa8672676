#include "gdb/debuggee.h"

#include <utility>

#include "support/failure.h"
#include "workbench/history.h"

namespace mipsoc::gdb {
namespace {

constexpr uint64_t stretch_cycles = 1 << 18;
constexpr std::chrono::milliseconds between_snapshots(25);

// Linux's kill, tkill and tgkill, as in abort(). They end a run with this plus the signal.
constexpr std::array<uint32_t, 3> kill_calls = {4037, 4236, 4266};
constexpr int by_signal = 128;

}  // namespace

Debuggee::Debuggee(const Program& program, const Settings& settings, Console& console,
                   CanvasFactory make_canvas)
    : program_(program),
      settings_(settings),
      machine_(make_machine(program, settings, make_canvas)) {
  if (!machine_->core().tables()) throw UsageError("--gdb cannot look into --core rtl");
  for (const std::string& note : machine_->journal().position.warnings) console.warn(note);
  machine_->journal().connect(console);
  machine_->core().listen(*this);
  machine_->run_until(0);
  save();
  rest_from(0, UINT64_MAX);
  first_ = cycle_;
}

Stop Debuggee::forward(bool step) {
  if (apply_registers() && points.breakpoints.contains(registers()[pc_number]))
    return {Stop::breakpoint};
  if (final_) {
    seek(final_->whole_run_cycles);
    return {Stop::ended};
  }
  for (bool pausing = false;;) {
    const uint64_t from = cycle_;
    std::optional<Hit> hit = search_on(from, step || pausing);
    if (!hit && !ending_ && !machine_->awaits_input()) {
      pausing = true;
      hit = search_on(from, true);
    }
    if (!hit && ending_) return meet_ending(from);
    if (!hit || hit->in_syscall) {
      rest_before(hit ? hit->cycle : cycles());
    } else {
      rest_at(hit->cycle);
    }
    const Stop stop = hit ? hit->stop : Stop{Stop::interrupted};
    if (stop.reason == Stop::stepped && boundary_.in_delay_slot) continue;
    if (stop.reason != Stop::breakpoint) leave_delay_slot();
    return stop.reason == Stop::stepped && pausing ? Stop{Stop::interrupted} : stop;
  }
}

Stop Debuggee::backward(bool step) {
  apply_registers();
  final_.reset();
  for (const uint64_t from = cycle_;;) {
    const std::optional<Hit> hit = search_back(cycle_, step, points);
    if (!hit) {
      rest_at(first_);
      return {Stop::beginning};
    }
    const Stop::Reason reason = hit->stop.reason;
    if (reason == Stop::watchpoint || reason == Stop::interrupted) {
      rest_from(hit->cycle + 1, from);
    } else {
      rest_at(hit->cycle);
    }
    if (reason != Stop::stepped || !boundary_.in_delay_slot) return hit->stop;
  }
}

// From where the machine is. The instruction at `from` may set off a watchpoint, but is not reached
// again.
std::optional<Debuggee::Hit> Debuggee::search_on(uint64_t from, bool step) {
  Lookout lookout(points, *machine_);
  const Visit visit = [&](const CycleRecord& record) {
    const uint64_t cycle = record.cycle - 1;
    if (cycle > from && lookout.at_breakpoint(record)) throw Hit{cycle, {Stop::breakpoint}};
    if (cycle > from && step && reaches_instruction(record)) throw Hit{cycle, {Stop::stepped}};
    if (const std::optional<Watchpoint> watch = lookout.set_off(record))
      throw Hit{cycle, {Stop::watchpoint, *watch}, record.syscall.has_value()};
  };
  const bool free_run = !step && points.breakpoints.empty() && points.watchpoints.empty();
  try {
    scan(UINT64_MAX, step ? nullptr : &lookout, free_run ? nullptr : visit, !step);
  } catch (const Hit& hit) {
    return hit;
  }
  return std::nullopt;
}

// The last before `limit`. It looks at ever longer stretches, each of them forwards.
std::optional<Debuggee::Hit> Debuggee::search_back(uint64_t limit, bool step,
                                                   const StopPoints& wanted) {
  if (!step && wanted.breakpoints.empty() && wanted.watchpoints.empty()) return std::nullopt;
  for (uint64_t length = 64; limit > first_; length = std::min<uint64_t>(4 * length, 1 << 26)) {
    const uint64_t start = limit - std::min(length, limit - first_);
    seek(start);
    Lookout lookout(wanted, *machine_);
    std::optional<Hit> last;
    scan(limit, step ? nullptr : &lookout, [&](const CycleRecord& record) {
      const uint64_t cycle = record.cycle - 1;
      if (step && reaches_instruction(record)) last = {cycle, {Stop::stepped}};
      if (lookout.at_breakpoint(record)) last = {cycle, {Stop::breakpoint}};
      if (const auto watch = lookout.set_off(record)) last = {cycle, {Stop::watchpoint, *watch}};
    });
    if (last) return last;
    if (!step && interrupted()) return Hit{start, {Stop::interrupted}};
    limit = start;
  }
  return std::nullopt;
}

Stop Debuggee::meet_ending(uint64_t from) {
  halt_ = machine_->core().halt();
  // A function that GDB has called returns to a breakpoint on the stack.
  const bool lost = halt_.reason == Halt::Reason::no_instruction;
  if (lost && cycles() > from && points.breakpoints.contains(halt_.detail)) {
    rest_at(cycles());
    return {Stop::breakpoint};
  }
  const RunResult& result = final_.emplace(result_with(ending_.value()));
  const bool failed = result.ending.reason == Ending::Reason::fault || result.ending.cut_short();
  own_signal_ = 0;
  if (!failed && !(program_.compiled() && result.ending.code > by_signal)) return {Stop::ended};
  rest_before(cycles());
  if (!failed) {
    if (std::ranges::count(kill_calls, registers()[reg::v0]) == 0) return forward(false);
    own_signal_ = result.ending.code - by_signal;
  }
  if (halt_.reason != Halt::Reason::exception) leave_delay_slot();
  return {Stop::cannot_go_on};
}

void Debuggee::rest_at(uint64_t cycle) {
  seek(cycle);
  save();
  cycle_ = cycle;
  boundary_ = boundary_of(machine_->core());
  if (boundary_.early_flags == 0) return;

  // It left EX in the latest cycle that moved, and FCSR is wanted as it was before that.
  const std::optional<Hit> previous = search_back(cycle, true, {});
  seek(previous ? previous->cycle : origin_);
  uint32_t now = machine_->core().cp0().fcsr.bits, before = now;
  scan(cycle, nullptr, [&](const CycleRecord& record) {
    if (!record.frozen()) before = std::exchange(now, machine_->core().cp0().fcsr.bits);
  });
  boundary_.registers[fcsr_number] &= before | ~uint32_t{boundary_.early_flags};
}

void Debuggee::rest_before(uint64_t limit) {
  const std::optional<Hit> hit = search_back(limit, true, {});
  rest_at(hit ? hit->cycle : first_);
}

// At the first boundary from `first` on that is not in a delay slot, or else at `limit` or the end.
void Debuggee::rest_from(uint64_t first, uint64_t limit) {
  for (;; first = cycle_ + 1) {
    seek(std::min(first, limit));
    try {
      scan(limit, nullptr, [](const CycleRecord& record) {
        if (reaches_instruction(record)) throw Hit{record.cycle - 1, {}};
      });
      return rest_at(cycles());
    } catch (const Hit& hit) {
      rest_at(hit.cycle);
    }
    if (!boundary_.in_delay_slot) return;
  }
}

// Back to the branch, as a processor reports it. From the slot, GDB could not tell what comes next.
void Debuggee::leave_delay_slot() {
  while (boundary_.in_delay_slot && cycle_ > first_) rest_before(cycle_);
}

// If `visit` throws, the machine is of no use until the next seek.
void Debuggee::scan(uint64_t last_cycle, const CycleSieve* sieve, Visit visit, bool may_pause) {
  visit_ = std::move(visit);
  sieve_ = sieve;
  do {
    const auto start = Clock::now();
    ending_ = machine_->run_until(std::min(last_cycle, cycles() + stretch_cycles));
    unsaved_ += Clock::now() - start;
    if (unsaved_ > between_snapshots) save();
  } while (cycles() < last_cycle && !ending_ && !machine_->awaits_input() &&
           !(may_pause && interrupted()));
  visit_ = nullptr;
}

// To a cycle that has been reached before.
void Debuggee::seek(uint64_t cycle) {
  machine_->restore(checkpoints_.at_or_before(cycle).snapshot);
  unsaved_ = {};
  scan(cycle, nullptr, nullptr);
}

// Where much memory changes, a snapshot takes long, and so the next must wait longer.
void Debuggee::save() {
  const auto start = Clock::now();
  if (!checkpoints_.has(cycles())) checkpoints_.add({machine_->save()});
  unsaved_ = -8 * (Clock::now() - start);
}

void Debuggee::on_cycle(const CycleRecord& record) {
  if (visit_) visit_(record);
}

RunResult Debuggee::result_with(Ending ending) const {
  return result_of(*machine_, std::move(ending), machine_->journal().position.warnings);
}

// The instruction before the boundary retires in the next cycle.
RunResult Debuggee::result() {
  if (final_) return *final_;
  scan(cycle_ + 1, nullptr, nullptr);
  RunResult result = result_with({Ending::Reason::interrupted, 0, registers()[pc_number]});
  seek(cycle_);
  return result;
}

std::string Debuggee::read(uint32_t address, uint32_t size) const {
  const Image& image = program_.image;
  const bool text_in_ram = settings_.soc.self_modifying || image.text_holds_data;
  const std::vector<uint8_t> ram = machine_->read_memory(address, size);
  std::string bytes;
  for (const uint8_t byte : ram) {
    if (image.map.is_data(address) || (text_in_ram && image.map.text.contains(address))) {
      bytes += static_cast<char>(byte);
    } else if (image.map.is_text(address)) {  // all of it, as GDB reads code 64 bytes at a time
      bytes += static_cast<char>(image.word_at(address & ~3U).value_or(0) >> address % 4 * 8);
    } else {
      break;
    }
    ++address;
  }
  return bytes;
}

void Debuggee::check_changeable() const {
  if (machine_->journal().has_later_file_calls()) {
    throw std::runtime_error(
        "the program has already used files beyond this point, and that cannot be undone");
  }
}

void Debuggee::set_registers(const Registers& registers) {
  if (registers == boundary_.registers) return edited_.reset();
  check_changeable();
  if (boundary_.in_delay_slot)
    throw std::runtime_error("registers cannot be set in a delay slot; reverse-stepi leaves it");
  edited_ = registers;
  (*edited_)[reg::zero] = 0;
}

// No load has yet been done that should see it, so the pipeline can stay as it is.
void Debuggee::write(uint32_t address, std::string bytes) {
  const auto size = static_cast<uint32_t>(bytes.size());
  const std::string old = read(address, size);
  if (old == bytes) return;
  check_changeable();
  if (old.size() != size) throw std::runtime_error("there is no memory there");
  for (uint32_t n = 0; n < size; ++n) {
    if (program_.image.word_at((address + n) & ~3U))
      throw std::runtime_error("instructions cannot be changed");
  }
  machine_->write_memory(address, {reinterpret_cast<uint8_t*>(bytes.data()), size});
  if (read(address, size) == bytes) return begin_anew();
  seek(cycle_);
  throw std::runtime_error("only the program can write there");
}

void Debuggee::press(char key) {
  check_changeable();
  machine_->press(key);
  checkpoints_.forget_after(cycle_);
  machine_->journal().forget_later_output();
  final_.reset();
}

void Debuggee::begin_anew() {
  checkpoints_ = Checkpoints(settings_.soc.machine);
  save();
  machine_->journal().forget_later_output();
  first_ = origin_ = cycle_;
  final_.reset();
}

// Returns whether they move the pc.
bool Debuggee::apply_registers() {
  if (!edited_) return false;
  const Registers registers = *edited_;
  edited_.reset();
  const bool jumps = registers[pc_number] != boundary_.registers[pc_number];
  restart_with(machine_->core(), registers);
  begin_anew();
  rest_from(cycle_, UINT64_MAX);
  first_ = cycle_;
  return jumps;
}

}  // namespace mipsoc::gdb
