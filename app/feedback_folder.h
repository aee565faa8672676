// A folder with a file of feedback for each student.
#pragma once

#include "course/grade/reports.h"
#include "course/lms/class_list.h"

namespace mipsoc {

class FeedbackFolder {
 public:
  // Touches nothing. Throws UsageError if it cannot be written, or would replace anything but
  // earlier feedback.
  FeedbackFolder(std::filesystem::path folder, const ClassList& list);

  // `all` is in the list's order.
  void write(const Spec& spec, ClassMarks all) const;

 private:
  std::filesystem::path folder_;
  std::vector<std::string> files_;
};

}  // namespace mipsoc
