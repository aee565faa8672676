// Text that can be written is replayed like any other, and that changes no result.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "soc/machine/standalone.h"
#include "testbench/tests/assembled.h"

namespace mipsoc {
namespace {

// The loop is learned while its store goes to the stack. In one trip it goes to the text instead,
// and puts `addiu $s1, $s1, 100` in the place of an instruction that may be in flight.
std::string patching_loop(int patched, int branch_at) {
  std::string source = fmt::format(
      "li $s0, 40\nli $s2, 0x26310064\nla $s3, at{}\n"
      "loop: xori $t0, $s0, 20\nmove $t1, $sp\nmovz $t1, $s3, $t0\nsw $s2, 0($t1)\n",
      patched);
  for (int n = 0; n < 6; ++n) {
    if (n == branch_at) source += "bltz $s0, loop\n";
    source += fmt::format("at{}: addiu $s1, $s1, 1\n", n);
  }
  return source + "addiu $s0, $s0, -1\nbnez $s0, loop\n";
}

TEST(Replay, ChangesNothingWhenALearnedBlockWritesTheText) {
  for (int patched = 0; patched < 6; ++patched) {
    for (int branch_at = 0; branch_at < 6; ++branch_at) {
      SCOPED_TRACE(fmt::format("{} {}", patched, branch_at));
      const Program program = assembled(patching_loop(patched, branch_at));
      const auto run_on = [&](const CoreFactory& make_core) {
        SocOptions options;
        options.self_modifying = true;
        options.make_core = make_core;
        Standalone machine(program.image, options);
        machine.run();
        return std::pair(machine.core().registers()[17], machine.core().cycles());
      };
      const auto expected = run_on(make_pipeline_core);
      EXPECT_GE(expected.first, 6 * 40 + 19 * 99);
      EXPECT_EQ(run_on(make_model_core), expected);
    }
  }
}

}  // namespace
}  // namespace mipsoc
