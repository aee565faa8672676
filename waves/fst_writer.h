// Writes GTKWave's compressed format, with the times and the interface of VcdWriter.
#pragma once

#include <cstdio>
#include <system_error>

#include "waves/signals.h"

namespace mipsoc {

class FstWriter {
 public:
  struct File {
    std::string path, name_in_errors;
  };

  // These throw std::system_error if the file cannot be written.
  FstWriter(const std::vector<Signal>& signals, File file);

  void finish();

  template <class Changes>
  void write_changes(uint64_t cycle, const Changes& changes) {
    call_library([&] {
      start_cycle(cycle);
      changes([this](size_t signal, unsigned, uint64_t value) { put(signal, value); });
      end_cycle();
    });
  }

  // As of the last block that it has compressed.
  uint64_t bytes() const { return bytes_; }

 private:
  struct Variable {
    uint32_t handle = 0;
    unsigned width = 1;
  };

  // Closing writes, so an unfinished file is never closed, and its side file would stay behind.
  struct SideFile {
    std::string path;
    ~SideFile() { std::remove(path.c_str()); }
  };

  // The library throws through fst_checks.h, which does not know the file's name.
  template <class Calls>
  void call_library(const Calls& calls) const {
    try {
      calls();
    } catch (const std::system_error& error) {
      throw std::system_error(error.code(), "cannot write " + file_.name_in_errors);
    }
  }

  void start_cycle(uint64_t cycle);
  void put(size_t signal, uint64_t value);
  void end_cycle();

  File file_;
  SideFile hierarchy_{file_.path + ".hier"};
  void* context_ = nullptr;
  Variable clock_;
  std::vector<Variable> variables_;
  uint64_t cycle_ = 0;
  uint64_t cycles_written_ = 0;
  uint64_t bytes_ = 0;
};

}  // namespace mipsoc
