// A grading spec: the machine, and the tests. docs/grading.md has the format.
#pragma once

#include <set>

#include "assembler/program.h"
#include "peripherals/frame.h"
#include "run/settings.h"

namespace mipsoc {

struct NamedFile {
  std::string name;  // as the program sees it
  std::string bytes;
};

struct MemoryWords {
  std::string place;  // a label or an address
  std::vector<uint32_t> words;
  std::optional<uint32_t> address = {};  // unless it is a label

  std::optional<uint32_t> address_in(const Program& program) const {
    return address ? address : program.address_of(place);
  }
};

struct DrawRange {
  int64_t low = 0;
  int64_t high = 0;
};

// The instructor's solution, which says what is right, and the data that is drawn to try it on.
struct Reference {
  std::string path;              // empty if there is none
  bool by_student = false;       // or else the draws follow from the program
  std::vector<DrawRange> input;  // a line each
  std::vector<std::pair<Reg, DrawRange>> registers;
  std::vector<Reg> matched_registers;

  // Of these words, only the number counts.
  std::vector<std::pair<MemoryWords, DrawRange>> memory;
  std::vector<MemoryWords> matched;

  bool matches() const { return !matched.empty() || !matched_registers.empty(); }
  bool draws() const {
    return by_student || !input.empty() || !registers.empty() || !memory.empty();
  }
};

// At most so many cycles earn this share of the points.
struct Tier {
  uint64_t cycles = 0;
  double share = 0;
  double ratio = 0;  // of the reference's cycles, in place of `cycles`
};

// Each name is a mnemonic, or one of `groups`.
struct InstructionRules {
  static constexpr std::array<std::string_view, 4> groups = {"multiplication", "division",
                                                             "floating-point", "pseudo"};
  std::set<std::string, std::less<>> forbidden;
  std::set<std::string, std::less<>> allowed;  // if it is empty, all others are

  bool any() const { return !forbidden.empty() || !allowed.empty(); }
};

enum class Convention : uint8_t { unchecked, callee, callee_and_caller };

struct TestSpec {
  enum class Compare : uint8_t { lines, exact, ending };

  std::string name;
  double points = 1;
  std::vector<Tier> tiers;
  bool hidden = false;  // its feedback gives nothing away

  Settings settings;
  std::vector<std::string> harness;  // paths
  std::vector<NamedFile> files;
  std::vector<MemoryWords> given_memory;  // stored when the count starts
  uint64_t max_output = 1 << 20;
  std::optional<uint64_t> max_size;
  InstructionRules instructions;
  Convention convention = Convention::unchecked;

  Compare compare = Compare::lines;
  std::optional<std::string> output;
  std::string output_as_saved;  // before its files were made plain text; this is right too
  std::optional<int> exit_status;
  std::vector<NamedFile> expected_files;
  std::vector<RegisterWrite> registers;
  std::vector<MemoryWords> memory;
  std::optional<Frame> frame;
  Reference reference;

  // An exit status alone does not count: most wrong programs have the right one.
  bool expects_values() const;
};

// With `choices`, a submission is a configuration file that sets some of them.
struct DesignRules {
  std::vector<std::string> choices;
  uint64_t budget = UINT64_MAX;
  uint64_t first_level_price = 1;  // of a byte, where one of the second level costs 1
  uint64_t max_ways = UINT64_MAX;
};

struct Spec {
  std::string title;
  std::vector<std::string> sources;    // the names of a submission's files
  std::vector<std::string> provided;   // paths of files that a submission may include
  std::vector<std::string> testbench;  // paths; with these, a submission is SystemVerilog
  std::vector<std::string> cflags;
  DesignRules design;
  std::vector<TestSpec> tests;
  std::vector<std::string> inputs;  // every file that was read for it

  double points() const;
  bool is_c() const;  // or C++

  // The course's own copy of a file, which wins over a student's. Null if there is none.
  const std::string* provided_as(const std::string& path) const;
};

// `overrides` are flags. Throws UsageError.
Spec read_spec(const std::string& path, const std::vector<IniEntry>& overrides);

}  // namespace mipsoc
