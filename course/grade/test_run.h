// One run of one test, in a process and a folder of its own.
#pragma once

#include <filesystem>

#include "assembler/program.h"
#include "course/grade/marks.h"
#include "course/grade/own_code.h"
#include "course/grade/spec.h"

namespace mipsoc {

// Each runs in `folder`, and leaves nothing there. They throw std::runtime_error if the host fails.

// The cycles, and what was wrong if anything was. It gives no score.
TestMark run_test(const TestSpec& test, const OwnCode& own, const std::filesystem::path& folder);

// What a reference did, of the things that a test expects.
struct ReferenceRun {
  std::string fault;  // if it ended badly; there is then nothing else
  uint64_t cycles = 0;
  std::vector<std::string> parts = {};

  bool printed() const { return !parts.empty() && !parts[0].empty(); }

  // The same test, with these values.
  TestSpec expected_by(TestSpec test) const;
};
ReferenceRun run_reference(const TestSpec& test, const Program& reference,
                           const std::filesystem::path& folder);

// In words, the first label that `test` names and `program` lacks. Empty if there is none.
std::string missing_label(const TestSpec& test, const Program& program);

}  // namespace mipsoc
