// A program on the whole machine. All of its behaviour is here and in its parts. Soc puts those on
// a SystemC bus, and Standalone runs them without the kernel.
#pragma once

#include "soc/machine/processor.h"
#include "soc/machine/writable_text.h"

namespace mipsoc {

class Machine {
 public:
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;
  virtual ~Machine() = default;

  // To the end of the program, or to a limit.
  Ending run() { return run_until(UINT64_MAX).value(); }

  // Nothing if the run can go on. It rests after `last_cycle`, after the cycle that reaches
  // `last_time`, or before a syscall that awaits input.
  std::optional<Ending> run_until(uint64_t last_cycle, Time last_time = never);
  bool awaits_input() const { return processor_.awaits_input(); }  // as the last run found

  Core& core() const { return processor_.core(); }
  Panel& panel() { return panel_; }
  const Panel& panel() const { return panel_; }

  // Before the run, syscalls of your own can be added.
  Services& services() { return trap_unit_.services; }

  // In a Soc, once the run has started. Unmapped addresses read as zero.
  std::vector<uint8_t> read_memory(uint32_t address, size_t size);
  uint32_t read_word(uint32_t address);
  void write_memory(uint32_t address, std::span<uint8_t> bytes) {
    port_.transfer(address, bytes, true);
  }

  // Simulated.
  Time time() const { return processor_.bounded_time(); }
  double seconds() const;

  // Whether another seed could have given another result.
  bool used_seed() const { return state_.seed.used(); }
  bool start_was_chosen() const { return options_.entry || image_.entry; }
  const std::optional<Measure>& measure() const { return state_.measure; }
  const StaleReads& stale_reads() const { return state_.stale_reads; }
  const MachineState& state() const { return state_; }

 protected:
  // `image` and `console` must outlive it. The heir sets `port_.host` and fills `port_.decoder`.
  Machine(const Image& image, SocOptions options, Console& console, CanvasFactory make_canvas);

  // Calls `store` with what memory holds before the first cycle.
  void load(const std::function<void(uint32_t, std::span<const uint8_t>)>& store) const;

  virtual void after_run(bool ended) {
    if (ended) files_.close_all();
  }

  const Image& image_;
  SocOptions options_;
  MachineState state_;
  Ram ram_;
  std::vector<TextBlock> wrapping_text_;  // what the core runs, if overflow does not trap
  std::optional<WritableText> writable_text_;
  BusPort port_;
  ConsoleInput input_;
  FileTable host_files_;
  FileSystem& files_ = options_.files != nullptr ? *options_.files : host_files_;
  FrontPanel panel_;
  TrapUnit trap_unit_;
  Processor processor_;

 private:
  CoreSetup assemble_parts();
  std::optional<Ending> ending();
};

}  // namespace mipsoc
