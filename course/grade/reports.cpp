#include "course/grade/reports.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <sstream>

#include "run/figures.h"
#include "support/text.h"

namespace mipsoc {
namespace {

using Json = nlohmann::ordered_json;

// So that tenths add up to whole points.
double rounded(double points) { return std::round(points * 1e6) / 1e6; }

std::string indented(std::string_view text) {
  std::string result;
  for (text = text.substr(0, text.find_last_not_of('\n') + 1); !text.empty();) {
    const std::string_view line = text.substr(0, text.find('\n'));
    result += "      " + printable(line) + "\n";
    text.remove_prefix(std::min(text.size(), line.size() + 1));
  }
  return result;
}

std::string xml_lines(const std::string& text) {
  std::string result;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) result += xml_text(line) + "\n";
  return result;
}

std::string first_feedback(const Spec& spec, const Marks& marks) {
  for (size_t i = 0; i < marks.tests.size(); ++i) {
    if (!marks.tests[i].feedback.empty())
      return spec.tests[i].name + ": " + marks.tests[i].feedback;
  }
  return marks.note;
}

}  // namespace

std::string marks_as_text(const Spec& spec, ClassMarks all) {
  std::string text;
  double sum = 0;
  for (const Marks& marks : all) {
    sum += marks.score();
    text += fmt::format("{}: {} of {}{}\n", printable(marks.submission), rounded(marks.score()),
                        rounded(spec.points()),
                        marks.student && marks.student->late == true ? ", late" : "");
    if (!marks.note.empty()) text += "  note: " + printable(marks.note) + "\n";
    for (size_t i = 0; i < marks.tests.size(); ++i) {
      const TestMark& test = marks.tests[i];
      if (test.feedback.empty() && all.size() > 1) continue;
      text += fmt::format("  {}  {}: {} of {}{}\n",
                          test.feedback.empty() ? "pass"
                          : test.score > 0      ? "part"
                                                : "FAIL",
                          spec.tests[i].name, rounded(test.score), rounded(spec.tests[i].points),
                          test.cycles ? ", " + with_commas(*test.cycles) + " cycles" : "");
      if (i == 0 || test.feedback != marks.tests[i - 1].feedback) text += indented(test.feedback);
    }
  }
  if (all.size() == 1) return text;
  return text + fmt::format("\n{} submissions; the mean is {:.2f} of {}\n", all.size(),
                            sum / static_cast<double>(all.size()), rounded(spec.points()));
}

std::string marks_as_feedback(const Spec& spec, const Marks& marks) {
  return fmt::format("{}{}\n\n{}", feedback_heading, spec.title, marks_as_text(spec, {&marks, 1}));
}

std::string marks_as_csv(const Spec& spec, ClassMarks all) {
  const bool has_students =
      std::ranges::any_of(all, [](const Marks& marks) { return marks.student.has_value(); });
  std::string text =
      fmt::format("submission,{}score,max_score", has_students ? "student,id,late," : "");
  for (const TestSpec& test : spec.tests)
    text += "," + csv_field(test.name + " score") + "," + csv_field(test.name + " cycles");
  text += ",feedback\n";
  for (const Marks& marks : all) {
    text += csv_field(marks.submission);
    if (has_students) {
      const auto [name, id, late] = marks.student.value_or(Student());
      text += fmt::format(",{},{},{}", csv_field(name), csv_field(id),
                          !late   ? ""
                          : *late ? "yes"
                                  : "no");
    }
    text += fmt::format(",{},{}", rounded(marks.score()), rounded(spec.points()));
    for (const TestMark& test : marks.tests)
      text += fmt::format(",{},{}", rounded(test.score),
                          test.cycles ? std::to_string(*test.cycles) : "");
    std::string feedback = first_feedback(spec, marks);
    std::replace(feedback.begin(), feedback.end(), '\n', ' ');
    text += "," + csv_field(feedback) + "\n";
  }
  return text;
}

std::string marks_as_json(const Spec& spec, ClassMarks all) {
  Json json = {
      {"title", spec.title}, {"max_score", rounded(spec.points())}, {"submissions", Json::array()}};
  for (const Marks& marks : all) {
    Json entry = {
        {"submission", marks.submission}, {"score", rounded(marks.score())}, {"note", marks.note}};
    if (const std::optional<Student>& student = marks.student) {
      entry["student"] = student->name;
      entry["id"] = student->id;
      entry["late"] = student->late ? Json(*student->late) : Json();
    }
    for (size_t i = 0; i < marks.tests.size(); ++i) {
      const TestMark& test = marks.tests[i];
      entry["tests"].push_back({{"name", spec.tests[i].name},
                                {"score", rounded(test.score)},
                                {"max_score", spec.tests[i].points},
                                {"cycles", test.cycles ? Json(*test.cycles) : Json()},
                                {"feedback", test.feedback}});
    }
    json["submissions"].push_back(entry);
  }
  return json_text(json);
}

std::string marks_as_junit(const Spec& spec, ClassMarks all) {
  std::string text =
      fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"{}\">\n",
                  xml_text(spec.title));
  for (const Marks& marks : all) {
    const std::string name = xml_text(marks.submission);
    const auto failures = std::count_if(marks.tests.begin(), marks.tests.end(),
                                        [](const TestMark& t) { return !t.feedback.empty(); });
    text += fmt::format("  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"0\">\n",
                        name, marks.tests.size(), failures);
    for (size_t i = 0; i < marks.tests.size(); ++i) {
      const std::string& feedback = marks.tests[i].feedback;
      text += fmt::format("    <testcase classname=\"{}\" name=\"{}\">", name,
                          xml_text(spec.tests[i].name));
      if (!feedback.empty()) {
        text += fmt::format("<failure message=\"{}\">{}</failure>",
                            xml_text(feedback.substr(0, feedback.find('\n'))), xml_lines(feedback));
      }
      text += "</testcase>\n";
    }
    text += "  </testsuite>\n";
  }
  return text + "</testsuites>\n";
}

std::string marks_for_gradescope(const Spec& spec, ClassMarks all) {
  const Marks& marks = all.front();
  Json json = {{"score", rounded(marks.score())},
               {"output", marks.note},
               {"output_format", "text"},
               {"test_output_format", "text"}};
  for (size_t i = 0; i < marks.tests.size(); ++i) {
    const TestMark& test = marks.tests[i];
    const std::string passed =
        test.cycles ? "correct, in " + with_commas(*test.cycles) + " cycles" : "correct";
    json["tests"].push_back({{"name", spec.tests[i].name},
                             {"score", rounded(test.score)},
                             {"max_score", spec.tests[i].points},
                             {"status", test.feedback.empty() ? "passed" : "failed"},
                             {"output", test.feedback.empty() ? passed : test.feedback}});
    if (spec.tests[i].hidden) json["tests"].back()["visibility"] = "after_published";
  }
  return json_text(json);
}

}  // namespace mipsoc
