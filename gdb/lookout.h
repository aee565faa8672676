// Finds the cycles in which a breakpoint is reached, or watched memory is used.
#pragma once

#include <set>

#include "model/cycle_sieve.h"
#include "soc/machine/machine.h"

namespace mipsoc::gdb {

struct Watchpoint {
  enum Kind : uint8_t { write, read, access };

  Kind kind = write;
  uint32_t address = 0;
  uint32_t size = 0;

  auto operator<=>(const Watchpoint&) const = default;
};

struct StopPoints {
  std::set<uint32_t> breakpoints;
  std::set<Watchpoint> watchpoints;
};

class Lookout final : public CycleSieve {
 public:
  // From where `machine` is now.
  Lookout(const StopPoints& points, Machine& machine);

  bool catches(const CycleRecord& record) const override;
  std::vector<uint32_t> addresses() const override;
  bool catches_loads() const override;

  bool at_breakpoint(const CycleRecord& record) const;

  // It must be asked of each record. A syscall sets one off only by changing what is watched.
  std::optional<Watchpoint> set_off(const CycleRecord& record);

 private:
  bool comes_to_syscall(const CycleRecord& record) const;
  void remember_contents();

  const StopPoints& points_;
  Machine& machine_;
  std::map<Watchpoint, std::vector<uint8_t>> before_syscall_;
};

}  // namespace mipsoc::gdb
