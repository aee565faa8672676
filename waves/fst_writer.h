// Writes GTKWave's compressed format, with the times and the interface of VcdWriter.
#pragma once

#include <memory>

#include "waves/signals.h"

namespace mipsoc {

class FstWriter {
 public:
  // These throw std::system_error if the file cannot be written.
  FstWriter(const std::vector<Signal>& signals, std::string path);
  void finish();

  template <class Changes>
  void write_changes(uint64_t cycle, const Changes& changes) {
    start_cycle(cycle);
    changes([this](size_t signal, unsigned, uint64_t value) { put(signal, value); });
    end_cycle();
  }

  // As of the last block that it has compressed.
  uint64_t bytes() const { return bytes_; }

 private:
  struct Variable {
    uint32_t handle = 0;
    unsigned width = 1;
  };

  void start_cycle(uint64_t cycle);
  void put(size_t signal, uint64_t value);
  void end_cycle();
  [[noreturn]] void fail() const;

  std::string path_;
  std::unique_ptr<void, void (*)(void*)> file_;
  Variable clock_;
  std::vector<Variable> variables_;
  uint64_t cycle_ = 0;
  uint64_t cycles_written_ = 0;
  uint64_t bytes_ = 0;
};

}  // namespace mipsoc
