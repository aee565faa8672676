// A grading spec: the machine, and the tests. docs/grading.md has the format.
#pragma once

#include "app/settings.h"
#include "assembler/source.h"
#include "peripherals/frame.h"

namespace mipsoc {

struct NamedFile {
  std::string name;  // as the program sees it
  std::string bytes;
};

struct ExpectedWords {
  std::string place;  // a label or an address
  std::vector<uint32_t> words;
  std::optional<uint32_t> address = {};  // unless it is a label
};

// At most so many cycles earn this share of the points.
struct Tier {
  uint64_t cycles = 0;
  double share = 0;
};

struct TestSpec {
  enum class Compare : uint8_t { lines, exact, ending };

  std::string name;
  double points = 1;
  std::vector<Tier> tiers;  // fastest first
  bool hidden = false;      // its feedback gives nothing away

  Settings settings;
  std::vector<std::string> harness;  // paths
  std::vector<NamedFile> files;
  uint64_t max_output = 1 << 20;

  Compare compare = Compare::lines;
  std::optional<std::string> output;
  std::optional<int> exit_status;
  std::vector<NamedFile> expected_files;
  std::vector<RegisterWrite> registers;
  std::vector<ExpectedWords> memory;
  std::optional<Frame> frame;
};

struct Spec {
  std::string title;
  std::vector<std::string> sources;    // the names of a submission's files
  std::vector<std::string> provided;   // paths of files that a submission may include
  std::vector<std::string> testbench;  // paths; with these, a submission is SystemVerilog
  std::vector<TestSpec> tests;
  std::vector<std::string> inputs;  // every file that was read for it

  double points() const;
};

// `overrides` are flags. Throws UsageError.
Spec read_spec(const std::string& path, const std::vector<IniEntry>& overrides);

}  // namespace mipsoc
