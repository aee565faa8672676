#include "course/grade/spec_checks.h"

#include <fmt/core.h>

#include "course/grade/c_program.h"
#include "course/grade/submission.h"
#include "soc/rtl_core.h"
#include "support/failure.h"

namespace mipsoc {
namespace {

// A harness that cannot be assembled would fail the whole class, so it is the instructor's error.
void check_harnesses(const Spec& spec) {
  for (const TestSpec& test : spec.tests) {
    Assembly assembly = assemble_harness(test);
    std::erase_if(assembly.diagnostics, [](const Diagnostic& d) {
      return d.severity != Diagnostic::Severity::error || d.message.starts_with("undefined label");
    });
    if (!assembly.diagnostics.empty())
      throw Failure(status::assembly_error,
                    "the harness does not assemble\n" + assembly.messages());
  }
}

// The same goes for a machine that the RTL cannot be.
void check_machines(const Spec& spec) {
  for (const TestSpec& test : spec.tests) {
    const auto* const maker = test.settings.soc.make_core.target<decltype(&make_rtl_core)>();
    if (maker == nullptr) continue;  // the model can be any machine
    try {
      check_rtl_limits(test.settings.soc.machine);
    } catch (const BeyondTheRtl& error) {
      throw UsageError(
          fmt::format("{}: test {}: {}", spec.inputs[0], in_quotes(test.name), error.what()));
    }
  }
}

}  // namespace

void check_spec(const Spec& spec) {
  spec.is_c() ? check_c_spec(spec) : check_harnesses(spec);
  check_machines(spec);
}

}  // namespace mipsoc
