#include <fmt/core.h>

#include <filesystem>

#include "app/command_line.h"
#include "course/lms/autograder.h"
#include "course/lms/bundle.h"
#include "support/failure.h"
#include "support/output_file.h"
#include "support/streams.h"

namespace mipsoc {

int autograder_command(const Arguments& arguments) {
  CommandLine line(
      arguments,
      {"mipsoc autograder [OPTIONS] SPEC",
       "Makes a zip to upload to Gradescope, of the spec, its files and the bundle of mipsoc.",
       {{"output", CommandOption::value, "FILE", "the zip [autograder.zip]"},
        {"bundle", CommandOption::value, "DIR", "the unpacked bundle [the one that is running]"}},
       {"none"}});
  if (line.files().size() != 1) throw UsageError("autograder takes one spec");
  const std::optional<std::string> bundle =
      line.has("bundle") ? line.value("bundle") : own_bundle();
  if (!bundle || !std::filesystem::exists(*bundle + "/lib/ld.so")) {
    throw UsageError(
        "this needs the bundle that './dev package' makes: run its bin/mipsoc, or name its folder "
        "with --bundle");
  }

  const Autograder autograder = make_autograder(line.files()[0], *bundle);
  tell(autograder.warnings);
  const std::string output = line.value("output").value_or("autograder.zip");
  line.outputs().add(output);
  line.check_outputs(autograder.inputs);
  write_file(output, autograder.zip);
  tell(fmt::format("Wrote {}; upload it to Gradescope as the assignment's autograder.\n", output));
  return 0;
}

}  // namespace mipsoc
