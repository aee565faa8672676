// What most tests do: run mipsoc on a small program, and look at what came out.
#pragma once

#include <gmock/gmock.h>

#include <map>
#include <optional>

#include "testbench/process.h"

namespace mipsoc {

using testing::HasSubstr;
using testing::Not;

// A build without Verilator has no RTL core, and one without SDL2 has no window.
constexpr bool has_rtl = MIPSOC_HAS_RTL;
constexpr bool has_sdl = MIPSOC_HAS_SDL;

#define SKIP_WITHOUT_RTL() \
  if (!has_rtl) GTEST_SKIP() << "built without Verilator"

// What --core takes in this build.
inline Words cores() { return split(has_rtl ? "model systemc rtl" : "model systemc"); }

// Runs a program, in lockstep with the RTL if there is one.
inline std::string checked_run() { return has_rtl ? "cosim" : "run"; }

// A JSON document's values as text, under dotted keys such as "stalls.data".
using Flat = std::map<std::string, std::string>;
Flat flatten_json(const std::string& text);

struct Outcome : ProcessResult {
  Flat stats;  // empty if the program did not run

  uint64_t operator[](const std::string& key) const { return std::stoull(stats.at(key)); }
};

// The rows of a table under testbench/cases, without comments. Empty cells stay.
std::vector<Words> read_table(const std::string& name);

class CommandTest : public testing::Test {
 protected:
  // Splits `words` at spaces.
  ProcessResult mipsoc(const std::string& words, const std::string& input = "") const;

  Outcome run_file(const std::string& path, const std::string& flags = "",
                   const std::string& input = "") const;

  // Saves `source` as test.asm first.
  Outcome run(const std::string& source, const std::string& flags = "",
              const std::string& input = "") const;

  ScratchDir dir;
};

// What `job` returned. Nothing if it crashed, or threw; then the error is printed.
std::optional<std::string> run_in_child(const std::function<std::string()>& job);

// Polls for up to 20 seconds.
bool eventually(const std::function<bool()>& condition);

}  // namespace mipsoc
