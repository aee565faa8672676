// The Verilated core of rtl/, behind the same interface as the model.
#pragma once

#include <stdexcept>
#include <string>

#include "model/core.h"

namespace mipsoc {

// The sizes of the arrays, from rtl/config_pkg.svh and rtl/units_pkg.svh.
constexpr uint32_t rtl_max_cache_size = 64 * 1024;
constexpr uint32_t rtl_max_l2_size = 256 * 1024;
constexpr uint32_t rtl_max_ways = 16;
constexpr uint32_t rtl_max_overlapped_latency = 100;

struct BeyondTheRtl : std::invalid_argument {
  using invalid_argument::invalid_argument;
};

// Edited RTL can wait for ever. This is thrown instead.
struct RtlStuck : std::runtime_error {
  using runtime_error::runtime_error;
};

class RtlCore : public Core {
 public:
  // The stalls and flushes that units asked for in the last recorded cycle, before the oldest
  // instruction overruled the rest. A bit for each of cosim/coincidences.h. It is 0
  // until record_requests().
  virtual void record_requests() = 0;
  virtual uint32_t requests() const = 0;

  // The RTL's assertions are off until check_assertions(). Then this is the name of one that has
  // failed, or else empty.
  virtual void check_assertions() = 0;
  virtual std::string failed_assertion() const = 0;

  // Clocks that were no cycle, because the core waited for something that takes no time.
  virtual uint64_t wait_clocks() const = 0;
};

// These two throw BeyondTheRtl if the machine is beyond the limits above.
void check_rtl_limits(const MachineConfig& machine);

std::unique_ptr<RtlCore> make_rtl_core(const CoreSetup& setup, Platform& platform);

struct RtlDumpTarget {
  std::function<void(std::string_view)> write;
  std::function<bool(uint64_t cycle)> wanted;
};

// The same core, several times slower, which can write a VCD of all the signals inside it.
std::unique_ptr<RtlCore> make_dumping_rtl_core(const CoreSetup& setup, Platform& platform);

// `core` is one of those. Returns the function that completes the VCD.
std::function<void()> start_rtl_dump(Core& core, RtlDumpTarget target);

}  // namespace mipsoc
