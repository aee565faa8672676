// MARS's command line: bare words, in any order and any case.
#pragma once

#include <string>
#include <vector>

#include "model/isa/memory_map.h"
#include "model/isa/registers.h"

namespace mipsoc {

struct MarsWords {
  enum class Format : uint8_t { hex, decimal, ascii };

  struct Dump {
    std::string segment, format, file;
  };

  std::string remarks;  // lines about words that are ignored
  std::vector<std::string> files;
  std::vector<std::string> flags;  // mipsoc's own options, and the words that stand for one

  bool assemble_only = false;
  bool start_at_main = false;
  bool self_modifying = false;
  bool warnings_are_errors = false;
  bool no_pseudo = false;
  bool no_banner = false;
  bool messages_to_stderr = false;
  bool count_instructions = false;
  bool brief = false;
  bool project = false;
  bool help = false;
  int assembly_error_status = 0;
  int run_error_status = 0;
  uint64_t step_limit = 0;  // 0 is none

  Format format = Format::hex;
  std::vector<std::pair<std::string, Reg>> registers;  // as typed, with a $
  std::vector<AddressRange> memory;
  std::vector<Dump> dumps;

  std::vector<std::string> complaints;  // in MARS's words; with any, nothing runs
};

MarsWords read_mars_words(const std::vector<std::string>& arguments);

}  // namespace mipsoc
