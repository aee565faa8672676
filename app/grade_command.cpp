#include <fmt/core.h>

#include <filesystem>
#include <map>

#include "app/batch.h"
#include "app/feedback_folder.h"
#include "app/terminal.h"
#include "course/grade/marker.h"
#include "course/grade/reports.h"
#include "course/grade/spec_checks.h"
#include "course/lms/class_list.h"
#include "soc/file_system.h"
#include "support/failure.h"
#include "support/output_file.h"
#include "support/streams.h"
#include "support/text.h"

namespace mipsoc {
namespace {

using Report = std::string (*)(const Spec&, ClassMarks);

constexpr auto reports =
    std::to_array<std::pair<const char*, Report>>({{"csv", marks_as_csv},
                                                   {"json", marks_as_json},
                                                   {"junit", marks_as_junit},
                                                   {"gradescope", marks_for_gradescope}});

// A label may be the students' to define, so only the whole class can show that it is misspelt.
void warn_of_missing_labels(const Spec& spec, ClassMarks all) {
  for (size_t n = 0; n < spec.tests.size(); ++n) {
    std::string missing;
    bool found = false;
    for (const Marks& marks : all) {
      const TestMark& mark = marks.tests[n];
      if (missing.empty()) missing = mark.missing_label;
      found = found || mark.score > 0 || mark.feedback.empty();
    }
    if (found || missing.empty()) continue;
    tell(fmt::format("mipsoc: warning: nobody passed test {}; is the spec right? {}\n",
                     in_quotes(spec.tests[n].name), one_line(missing)));
  }
}

// In a submission's folder, or in the class's as after "--csv class/*", only an earlier report may
// be replaced.
void refuse_to_overwrite_work(const CommandLine& line,
                              const std::vector<std::string>& submissions) {
  for (const auto& [option, report] : reports) {
    const Destination output(line.value(option).value_or("-"));
    const std::string extension = output.file.extension(), start = start_of_file(output.file, 16);
    if (start.empty() || extension == ".csv" || extension == ".json" || extension == ".xml")
      continue;
    if (resolve_inside(submissions, output.file))
      throw UsageError(fmt::format("will not write {}: it is part of a submission", output.path));

    const std::filesystem::path folder = std::filesystem::path(output.path).parent_path();
    const bool is_report = start.starts_with("submission,") || start.starts_with("<?xml") ||
                           start.starts_with("{\n  \"");
    const auto beside = [&](const std::filesystem::path& submission) {
      return submission.parent_path() == folder;
    };
    if (!is_report && !folder.empty() && std::ranges::any_of(submissions, beside))
      throw UsageError(fmt::format("will not write {}: it is among the submissions", output.path));
  }
}

std::vector<std::string> submissions_of(const CommandLine& line) {
  std::vector<std::string> submissions(line.files().begin() + 1, line.files().end());
  for (std::string& path : submissions) {
    while (path.size() > 1 && path.ends_with('/')) path.pop_back();  // which would follow a link
    std::error_code unreadable;  // which is that submission's trouble alone
    if (std::filesystem::symlink_status(path, unreadable).type() ==
        std::filesystem::file_type::not_found)
      throw UsageError("there is no submission called " + in_quotes(path));
  }
  return submissions;
}

ClassList class_of(const CommandLine& line, const Spec& spec,
                   const std::vector<std::string>& submissions) {
  ClassList list(spec);
  for (const std::string& path : submissions) {
    const size_t first = list.rows.size();
    // Among several, a folder is one student's, whatever its files are called.
    if (submissions.size() > 1 || !list.add_if_class(path)) list.add(path);
    for (ClassList::Row& row : std::span(list.rows).subspan(first)) {
      if (row.student && submissions.size() > 1) row.handin.name.insert(0, path + "/");
    }
  }
  for (const char* option : {"gradescope", "student"}) {
    if (line.has(option) && list.rows.size() > 1)
      throw UsageError(fmt::format("--{} takes one submission", option));
  }
  if (const auto id = line.value("student")) list.rows.at(0).handin.id = *id;
  return list;
}

std::vector<Marks> mark_all(const CommandLine& line, const ClassList& list, const Marker& marker) {
  std::vector<std::string> names;
  names.reserve(list.rows.size());
  for (const ClassList::Row& row : list.rows) names.push_back(row.handin.name);
  const auto mark_one = [&](size_t n, const std::string& scratch) {
    return pack(ClassList::mark(list.rows[n], marker, scratch));
  };
  std::vector<Marks> all;
  for (const std::string& packed : run_batch(line, names.size(), mark_one, names)) {
    const ClassList::Row& row = list.rows[all.size()];
    all.emplace_back(unpack_marks(packed)).student = row.student;
  }
  return all;
}

}  // namespace

int grade_command(const Arguments& arguments) {
  const CommandLine line(
      arguments,
      {"mipsoc grade [OPTIONS] SPEC SUBMISSION...",
       "Marks each submission by the tests of an INI spec (docs/grading.md). It is a file, a "
       "folder\n"
       "or a zip, or the zip that Canvas or Moodle makes of a whole class.\n"
       "A setting given here overrides the spec's.",
       {{"csv", CommandOption::output, "FILE",
         "write a row for each submission; - is standard output"},
        {"json", CommandOption::output, "FILE", "write every mark and its feedback"},
        {"junit", CommandOption::output, "FILE", "write them as JUnit XML"},
        {"gradescope", CommandOption::output, "FILE", "write one submission's results.json"},
        {"feedback", CommandOption::value, "DIR", "write a file of feedback for each submission"},
        {"student", CommandOption::value, "ID", "whose one submission it is [its name]"},
        {"quiet", CommandOption::flag, "", "print no marks and no progress"},
        jobs_option}});
  if (line.files().size() < 2) throw UsageError("grade takes a spec and at least one submission");
  const Spec spec = read_spec(line.files()[0], line.setting_entries());
  check_spec(spec);
  stop_flag();  // from here on, Ctrl-C leaves no scratch folder behind
  const Marker marker(spec);
  tell(marker.warnings());

  const std::vector<std::string> submissions = submissions_of(line);
  refuse_to_overwrite_work(line, submissions);
  std::vector<std::string> inputs = spec.inputs;
  inputs.insert(inputs.end(), submissions.begin(), submissions.end());
  line.check_outputs(std::move(inputs));
  std::map<Report, OutputFile> files;  // opened now, so that a bad path costs no marking
  for (const auto& [option, report] : reports) {
    if (const auto path = line.value(option)) files.try_emplace(report, *path);
  }

  const ClassList list = class_of(line, spec, submissions);
  std::optional<FeedbackFolder> feedback;
  if (const auto folder = line.value("feedback")) feedback.emplace(*folder, list);
  const std::vector<Marks> all = mark_all(line, list, marker);

  const auto to_standard_output = [&](const auto& report) {
    return line.value(report.first) == "-";
  };
  if (!line.has("quiet") && std::none_of(reports.begin(), reports.end(), to_standard_output)) {
    write_file("-", marks_as_text(spec, all));
  }
  for (const auto& [option, report] : reports) {
    if (files.contains(report)) files.at(report).finish(report(spec, all));
  }
  if (feedback) feedback->write(spec, all);
  for (const std::string& warning : list.warnings) tell("mipsoc: warning: " + warning + "\n");
  warn_of_missing_labels(spec, all);
  return 0;
}

}  // namespace mipsoc
