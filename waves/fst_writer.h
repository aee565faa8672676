// Writes GTKWave's compressed format, with the times and the interface of VcdWriter.
//
// No distribution packages a library for it. The two that Verilator has carried differ from one
// version to the next, and both ignore a failed write.
#pragma once

#include <fstream>

#include "waves/signals.h"

namespace mipsoc {

class FstWriter {
 public:
  struct File {
    std::string path, name_in_errors;
  };

  // These throw std::system_error if the file cannot be written.
  FstWriter(const std::vector<Signal>& signals, const File& file);

  void finish();

  template <class Changes>
  void write_changes(uint64_t cycle, const Changes& changes) {
    start_cycle(cycle);
    changes(Put{this});
    end_cycle();
  }

  // As of the last block that it has compressed.
  uint64_t bytes() const { return bytes_; }

 private:
  struct Put {
    FstWriter* writer;

    void operator()(size_t signal, unsigned /*width*/, uint64_t value) const {
      writer->put(writer->handles_[signal], value);
    }
  };

  struct Variable {
    unsigned width = 1;
    std::optional<uint64_t> value;  // none is 'x'
    std::string changes;            // in this block
    uint64_t last_change = 0;       // an index into `times_`
  };

  void start_cycle(uint64_t cycle);
  void put(size_t handle, uint64_t value);
  void put_unknown(Variable& variable) const;
  void end_cycle();

  std::string values_as_text() const;
  void write_header();
  void write_changes_block();
  void write_block(char type, const std::string& body);

  std::ofstream file_;
  std::string name_in_errors_;
  std::string hierarchy_;
  uint64_t scopes_ = 0;
  std::vector<Variable> variables_;  // by handle: in the hierarchy's order, so the clock is first
  std::vector<size_t> handles_;      // of the signals

  std::string first_values_;     // as this block starts
  std::vector<uint64_t> times_;  // in this block
  uint64_t blocks_ = 0;
  uint64_t first_cycle_ = 0;
  uint64_t cycle_ = 0;
  uint64_t bytes_ = 0;
};

}  // namespace mipsoc
