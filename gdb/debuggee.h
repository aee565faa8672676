// A run that moves from one instruction boundary to another, in either direction.
//
// Nothing is planted in the program, and the pipeline is never drained. The run goes on until a
// record shows that it has just passed a stop. It is then replayed from a snapshot, to rest one
// cycle sooner. So however it is stopped, it is the same run.
#pragma once

#include <chrono>

#include "gdb/boundary.h"
#include "gdb/lookout.h"
#include "run/setup.h"
#include "workbench/checkpoints.h"

namespace mipsoc::gdb {

struct Stop {
  enum Reason : uint8_t {
    stepped,
    breakpoint,
    watchpoint,  // before the access; in reverse, after it. GDB steps across by itself
    interrupted,
    beginning,     // of what can be replayed
    cannot_go_on,  // before a fault, a limit or abort()
    ended
  };

  Reason reason = stepped;
  Watchpoint watch = {};
};

class Debuggee final : private CycleListener {
 public:
  // It is before the first instruction. The arguments must outlive it. `console` may throw
  // InputAwaited, which interrupts it. Throws UsageError.
  Debuggee(const Program& program, const Settings& settings, Console& console,
           CanvasFactory make_canvas = nullptr);

  StopPoints points;
  std::function<bool()> interrupted = [] { return false; };  // asked every few milliseconds

  // A branch and its delay slot are one step.
  Stop forward(bool step);
  Stop backward(bool step);

  const Registers& registers() const { return edited_ ? *edited_ : boundary_.registers; }

  // As far as there is memory.
  std::string read(uint32_t address, uint32_t size) const;

  // These change the run, and the first two forget all before it. They throw std::runtime_error.
  void set_registers(const Registers& registers);
  void write(uint32_t address, std::string bytes);
  void press(char key);

  // Up to the boundary; or of the whole run, if it has ended or cannot go on.
  RunResult result();

  // Why it cannot go on.
  const Halt& halt() const { return halt_; }
  int own_signal() const { return own_signal_; }  // that the program has raised, or 0

  Standalone& machine() const { return *machine_; }

 private:
  using Clock = std::chrono::steady_clock;
  using Visit = std::function<void(const CycleRecord&)>;

  struct Hit {
    uint64_t cycle;  // the one before that in which it was seen
    Stop stop;
    bool in_syscall = false;
  };

  std::optional<Hit> search_on(uint64_t from, bool step);
  std::optional<Hit> search_back(uint64_t limit, bool step, const StopPoints& wanted);
  Stop meet_ending(uint64_t from);

  void rest_at(uint64_t cycle);
  void rest_before(uint64_t limit);
  void rest_from(uint64_t first, uint64_t limit);
  void leave_delay_slot();

  void scan(uint64_t last_cycle, const CycleSieve* sieve, Visit visit, bool may_pause = false);
  void seek(uint64_t cycle);
  void save();
  uint64_t cycles() const { return machine_->core().cycles(); }
  RunResult result_with(Ending ending) const;

  void check_changeable() const;
  void begin_anew();
  bool apply_registers();

  void on_cycle(const CycleRecord& record) override;
  bool wants_until(uint64_t /*cycle*/) const override { return visit_ != nullptr; }
  const CycleSieve* sieve() const override { return sieve_; }

  const Program& program_;
  const Settings& settings_;
  std::unique_ptr<Standalone> machine_;
  Checkpoints checkpoints_{settings_.soc.machine};
  Clock::duration unsaved_{};

  uint64_t origin_ = 0;  // of the earliest snapshot
  uint64_t first_ = 0;   // the earliest cycle at which it can rest
  uint64_t cycle_ = 0;
  Boundary boundary_;
  std::optional<Registers> edited_;  // GDB sets them one by one, so they wait until it moves on
  std::optional<RunResult> final_;
  Halt halt_;
  int own_signal_ = 0;

  // Of a scan.
  Visit visit_;
  const CycleSieve* sieve_ = nullptr;
  std::optional<Ending> ending_;
};

}  // namespace mipsoc::gdb
