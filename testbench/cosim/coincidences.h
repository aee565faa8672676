// Counts the cycles in which two causes of a stall or a flush meet, since that is where pipelines
// go wrong.
#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace mipsoc {

// In the order of the bits of RtlCore::requests().
enum class Cause : uint8_t {
  data_hazard,
  long_operation,
  wrong_guess_in_id,
  wrong_guess_later,
  drain,
  interrupt,
  exception,
  icache_miss,
  dcache_miss,
  count
};

class Coincidences {
 public:
  static constexpr size_t causes = static_cast<size_t>(Cause::count);

  void add(uint32_t requests) { ++cycles_[requests]; }
  void add(const Coincidences& other);

  uint64_t between(Cause a, Cause b) const;
  static bool can_meet(Cause a, Cause b);

  size_t pairs_met() const;
  static size_t pairs_possible();

  std::string table() const;

 private:
  std::array<uint64_t, size_t{1} << causes> cycles_{};  // by the set of causes
};

}  // namespace mipsoc
