// Everything that decides a run, apart from the program and its input.
#pragma once

#include <atomic>
#include <optional>
#include <string>
#include <vector>

#include "model/core.h"
#include "soc/file_system.h"
#include "soc/panel.h"
#include "soc/run_observer.h"

namespace mipsoc {

// Time is picoseconds in 64 bits, which is a little over 200 days.
constexpr uint64_t longest_run_ms = uint64_t{150} * 24 * 60 * 60 * 1000;

// Syscall 30 starts at this date, in 2022, plus the seed in milliseconds.
constexpr uint64_t epoch_ms = uint64_t{0x180} << 32;

struct SocOptions {
  MachineConfig machine;
  CoreFactory make_core = make_model_core;
  uint64_t clock_hz = 10'000'000;

  std::optional<uint32_t> entry;  // or else the first text address
  std::vector<RegisterWrite> registers;
  std::vector<std::string> arguments;
  uint64_t seed = 0;
  std::vector<std::string> allowed_dirs;  // for file syscalls, beside the working directory
  FileSystem* files = nullptr;            // in place of the host's
  bool lenient_bus = false;               // outside memory, loads give 0 and stores do nothing

  WritingRules writing;
  bool self_modifying = false;
  bool overflow_traps = true;  // or else add, addi and sub wrap round

  DeviceOptions devices;
  std::string input;                               // comes before the console's
  std::function<void(std::string_view)> on_input;  // gets all that syscalls read

  std::optional<std::pair<uint32_t, uint32_t>> measure;  // two addresses: see measure.h
  RunObserver* observer = nullptr;

  uint64_t max_cycles = UINT64_MAX;
  uint64_t max_time_ms = longest_run_ms;
  const std::atomic<bool>* stop = nullptr;  // a signal handler or another thread may set it

  // The most cycles that the core runs without looking up. No result depends on it.
  uint64_t quantum = 1 << 18;
};

}  // namespace mipsoc
