// The figures of a run.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace mipsoc {

// Why a cycle retired nothing. `none` is the pipeline filling, or fetch past the end of the text.
enum class Stall : uint8_t { none, data, control, structural, trap, icache, dcache };

constexpr std::array stall_causes = {Stall::data, Stall::control, Stall::structural,
                                     Stall::trap, Stall::icache,  Stall::dcache};

constexpr std::string_view name_of(Stall cause) {
  constexpr std::array<std::string_view, 7> names = {"none", "data",   "control", "structural",
                                                     "trap", "icache", "dcache"};
  return names[static_cast<size_t>(cause)];
}

struct CacheStatistics {
  uint64_t hits = 0;
  uint64_t misses = 0;
  uint64_t writebacks = 0;

  bool operator==(const CacheStatistics&) const = default;
};

// Conditional branches that retired.
struct BranchStatistics {
  uint64_t total = 0;
  uint64_t taken = 0;
  uint64_t mispredicted = 0;

  bool operator==(const BranchStatistics&) const = default;
};

struct Statistics {
  uint64_t cycles = 0;
  uint64_t instructions = 0;
  std::array<uint64_t, stall_causes.size() + 1> stalls_by_cause{};
  BranchStatistics branches;
  CacheStatistics icache;
  CacheStatistics dcache;

  uint64_t stalls(Stall cause) const { return stalls_by_cause[static_cast<size_t>(cause)]; }
  double cpi() const {
    return instructions == 0 ? 0 : static_cast<double>(cycles) / static_cast<double>(instructions);
  }
  bool operator==(const Statistics&) const = default;
};

}  // namespace mipsoc
