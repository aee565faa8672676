// Whose a file is, by its name in the zip that Canvas or Moodle makes of a class's work.
#pragma once

#include <cstdint>
#include <string_view>

#include "course/grade/handin.h"

namespace mipsoc {

constexpr std::string_view moodle_mark = "_assignsubmission_";

struct ExportName {
  Student student;
  std::string owner;    // the part of the name that all of the student's files share
  std::string prefix;   // all that stands before the file's own name
  std::string file;     // which in Moodle's may have folders
  uint64_t upload = 0;  // a later one has a higher number
  bool moodle = false;
};

// Canvas  NAME_[LATE_]USER_ATTACHMENT_FILE, or NAME_[LATE_]USER_text.html, or link.html. With
//         anonymous marking, [LATE_]anon_ID stands for all before the attachment.
// Moodle  NAME_PARTICIPANT_assignsubmission_PLUGIN, then _/, / or _, and the file.
std::optional<ExportName> parse_export_name(std::string_view name);

}  // namespace mipsoc
