// A five-stage MIPS32 core, seen from outside.
#pragma once

#include <any>
#include <functional>
#include <memory>

#include "model/breakpoints.h"
#include "model/cycle_record.h"
#include "model/isa/text_block.h"
#include "model/machine_config.h"
#include "model/platform.h"

namespace mipsoc {

// Text that can change during a run.
class LiveText {
 public:
  virtual ~LiveText() = default;
  virtual std::optional<uint32_t> fetch(uint32_t pc) = 0;

  // Whether it may have changed since the last call.
  virtual bool take_change() = 0;
};

// What a core starts from.
struct CoreSetup {
  MachineConfig machine;
  std::span<const TextBlock> text;
  uint32_t entry = 0;
  uint32_t exception_handler = 0;
  RegisterFile registers;
  LiveText* live_text = nullptr;  // in place of `text`; only the model takes it
  Breakpoints breakpoints = {};
  Isa isa = Isa::mars;

  // For a core that keeps in step with its host. The call returns at the time when the next cycle
  // starts.
  uint64_t clock_hz = 1;
  std::function<void()> wait_for_cycle = nullptr;
};

class BranchPredictor;
class Cache;

struct CoreTables {
  const Cache& icache;
  const Cache& dcache;
  const Cache& l2;
  const BranchPredictor& predictor;
};

class Core {
 public:
  virtual ~Core() = default;

  // Between runs. Drops all that Platform::ram() has granted.
  virtual void forget_ram() = 0;

  // Between runs, at any cycle: all that the core remembers, apart from its listener and its
  // grants. It can be restored to any core of the same kind that has the same CoreSetup.
  virtual std::any save() const = 0;
  virtual void restore(const std::any& saved) = 0;

  // From now on `listener` gets the record of every cycle.
  virtual void listen(CycleListener& listener) = 0;

  // Levels, at their positions in Cause.
  virtual void set_interrupt_lines(uint32_t lines) = 0;

  // Runs up to `cycles` cycles. Returns early after a cycle that used the platform, or halted.
  // An instruction at a breakpoint can retire only in a run's first cycle.

  virtual void run(uint64_t cycles) = 0;

  // The side port. Something other than a load or store has just read `bytes` from RAM, or written
  // them to it. A core whose cache holds data corrects them, or its copy.
  virtual void snoop(uint32_t address, std::span<uint8_t> bytes, bool write) = 0;

  // Cycles finished. During a call to the platform, the current one is not among them.
  virtual uint64_t cycles() const = 0;
  virtual Halt halt() const = 0;
  virtual RegisterFile registers() const = 0;
  virtual Cp0 cp0() const = 0;
  virtual Statistics statistics() const = 0;

  // The oldest instruction that has not retired.
  virtual uint32_t next_pc() const = 0;

  // For a person to look at. Only the model has them to show.
  virtual std::optional<CoreTables> tables() const { return std::nullopt; }

  bool halted() const { return halt().reason != Halt::Reason::running; }
};

using CoreFactory = std::function<std::unique_ptr<Core>(const CoreSetup&, Platform&)>;

// The C++ model. It learns from model/pipeline what each block of instructions costs, and replays
// that.
std::unique_ptr<Core> make_model_core(const CoreSetup& setup, Platform& platform);

// The same machine without the replay: every stage is clocked in every cycle.
std::unique_ptr<Core> make_pipeline_core(const CoreSetup& setup, Platform& platform);

}  // namespace mipsoc
