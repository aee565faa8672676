// How a run ended, in words for its author.
#pragma once

#include <string>
#include <vector>

#include "model/isa/image.h"
#include "model/platform.h"

namespace mipsoc {

struct Ending {
  enum class Reason : uint8_t {
    exit,
    end_of_text,
    main_returned,
    fault,
    max_cycles,
    max_time,
    interrupted,
    window_closed
  };

  Reason reason = Reason::exit;
  int code = 0;            // that the program gave to its exit syscall
  uint32_t pc = 0;         // of the last instruction; at a limit, of the next to retire
  std::string cause = {};  // of a fault
  std::string hint = {};
  uint32_t word = 0;                 // the instruction at `pc`, if the core raised the fault
  std::vector<uint32_t> calls = {};  // that led to a compiled program's fault, the latest first

  // By something other than the program.
  bool cut_short() const { return reason >= Reason::max_cycles; }
};

std::string_view name_of(Ending::Reason reason);

// `word` is the instruction at `halt.pc`.
bool ended_in_syscall(const Halt& halt, uint32_t word);

// For every other halt.
Ending explain(const Halt& halt, uint32_t word, const RegisterFile& registers, const Image& image);

}  // namespace mipsoc
