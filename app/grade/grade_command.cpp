#include <filesystem>

#include "app/batch.h"
#include "app/failure.h"
#include "app/grade/marker.h"
#include "app/grade/reports.h"
#include "app/output_file.h"
#include "assembler/assembler.h"

namespace mipsoc {
namespace {

using Report = std::string (*)(const Spec&, ClassMarks);

constexpr auto reports =
    std::to_array<std::pair<const char*, Report>>({{"csv", marks_as_csv},
                                                   {"json", marks_as_json},
                                                   {"junit", marks_as_junit},
                                                   {"gradescope", marks_for_gradescope}});

// A harness that cannot be assembled would fail the whole class, so it is the instructor's error.
void check_harnesses(const Spec& spec) {
  for (const TestSpec& test : spec.tests) {
    Sources sources;
    for (const std::string& path : test.harness) sources.push_back(SourceFile::read(path));
    Assembly assembly =
        assemble(std::move(sources), {test.settings.map, test.settings.soc.machine.delay_slot});
    std::erase_if(assembly.diagnostics, [](const Diagnostic& d) {
      return d.severity != Diagnostic::Severity::error || d.message.starts_with("undefined label");
    });
    if (!assembly.diagnostics.empty())
      throw Failure(status::assembly_error,
                    "the harness does not assemble\n" + assembly.messages());
  }
}

}  // namespace

int grade_command(const Arguments& arguments) {
  const CommandLine line(
      arguments,
      {"mipsoc grade [OPTIONS] SPEC SUBMISSION...",
       "Marks each submission, a file or a folder, by the tests of an INI spec (docs/grading.md).\n"
       "A setting given here overrides the spec's.",
       {{"csv", CommandOption::output, "FILE",
         "write a row for each submission; - is standard output"},
        {"json", CommandOption::output, "FILE", "write every mark and its feedback"},
        {"junit", CommandOption::output, "FILE", "write them as JUnit XML"},
        {"gradescope", CommandOption::output, "FILE", "write one submission's results.json"},
        {"quiet", CommandOption::flag, "", "print no marks and no progress"},
        jobs_option}});
  if (line.files().size() < 2) throw UsageError("grade takes a spec and at least one submission");
  const Spec spec = read_spec(line.files()[0], line.setting_entries());
  check_harnesses(spec);

  std::vector<std::string> submissions(line.files().begin() + 1, line.files().end());
  for (std::string& path : submissions) {
    while (path.size() > 1 && path.ends_with('/')) path.pop_back();  // which would follow a link
    if (!exists(std::filesystem::symlink_status(path)))
      throw UsageError("there is no submission called " + in_quotes(path));
  }
  if (line.has("gradescope") && submissions.size() > 1)
    throw UsageError("--gradescope takes one submission");
  line.refuse_to_overwrite(spec.inputs);
  line.refuse_to_overwrite(submissions);

  std::vector<Marks> all;
  const auto mark_one = [&](size_t n, const std::string& scratch) {
    return pack(mark(spec, submissions[n], scratch));
  };
  for (const std::string& packed : run_batch(line, submissions.size(), mark_one))
    all.push_back(unpack_marks(packed));

  const auto to_standard_output = [&](const auto& report) {
    return line.value(report.first) == "-";
  };
  if (!line.has("quiet") && std::none_of(reports.begin(), reports.end(), to_standard_output)) {
    write_file("-", marks_as_text(spec, all));
  }
  for (const auto& [option, report] : reports) {
    if (const auto path = line.value(option)) write_file(*path, report(spec, all));
  }
  return 0;
}

}  // namespace mipsoc
