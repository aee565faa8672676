// A class's marks, for the terminal and for other programs.
#pragma once

#include <span>

#include "course/grade/marks.h"
#include "course/grade/spec.h"

namespace mipsoc {

using ClassMarks = std::span<const Marks>;

std::string marks_as_text(const Spec& spec, ClassMarks all);
std::string marks_as_csv(const Spec& spec, ClassMarks all);
std::string marks_as_json(const Spec& spec, ClassMarks all);
std::string marks_as_junit(const Spec& spec, ClassMarks all);

// For the student to read. It starts with the heading.
constexpr std::string_view feedback_heading = "Feedback on ";
std::string marks_as_feedback(const Spec& spec, const Marks& marks);

// Of the first submission.
std::string marks_for_gradescope(const Spec& spec, ClassMarks all);

}  // namespace mipsoc
