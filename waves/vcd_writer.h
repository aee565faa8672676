// Writes a Value Change Dump. Cycle n starts at n ns, so a viewer's cursor shows the cycle.
#pragma once

#include <functional>

#include "waves/signals.h"

namespace mipsoc {

using TextSink = std::function<void(std::string_view)>;

class VcdWriter {
 public:
  // Signals of one scope are neighbours. The writer adds the clock.
  VcdWriter(const std::vector<Signal>& signals, TextSink sink);

  // One value for each signal.
  void write_cycle(uint64_t cycle, std::span<const uint64_t> values);

  void finish();

 private:
  struct Variable {
    uint64_t value = 0;
    std::array<char, 4>
        ending{};  // the identifier and the line end; a vector's starts with a space
    uint8_t ending_size = 0;
    bool vector = false;
  };

  void flush();

  TextSink sink_;
  std::vector<Variable> variables_;
  std::vector<char> buffer_;
  size_t used_ = 0;
  uint64_t cycle_ = 0;
};

}  // namespace mipsoc
