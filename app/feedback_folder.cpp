#include "app/feedback_folder.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "app/outputs.h"
#include "assembler/lexer.h"
#include "support/failure.h"
#include "support/output_file.h"
#include "support/text.h"

namespace mipsoc {
namespace {

namespace fs = std::filesystem;

// One that is neither a path nor hidden nor too long, whatever a zip called the student.
std::string harmless_name(const std::string& wanted) {
  constexpr size_t longest = 200;
  std::string name = one_line(wanted.substr(wanted.size() - std::min(wanted.size(), longest)));
  std::ranges::replace(name, '/', '_');
  if (name.starts_with('.') || name.starts_with('-')) name[0] = '_';
  return name;
}

}  // namespace

FeedbackFolder::FeedbackFolder(fs::path folder, const ClassList& list)
    : folder_(std::move(folder)) {
  if (folder_.empty() || folder_.native().starts_with('-'))
    throw UsageError("--feedback takes the name of a folder");
  if (!folder_.has_filename()) folder_ = folder_.parent_path();
  std::error_code error;
  if (!exists(folder_, error)) {
    Destination(folder_).check_writable();
  } else if (!is_directory(folder_, error)) {
    throw UsageError(fmt::format("will not write into {}: it is not a folder", folder_.native()));
  }

  std::set<std::string> taken;
  for (const ClassList::Row& row : list.rows) {
    if (equivalent(folder_, row.handin.path, error))
      throw UsageError(fmt::format("will not write into {}: it is a submission", folder_.native()));
    const std::string stem = fs::path(harmless_name(row.feedback_file)).stem();
    std::string name = stem + ".txt";
    for (int n = 2; !taken.insert(to_lower(name)).second; ++n)
      name = fmt::format("{}-{}.txt", stem, n);

    const std::string& file = files_.emplace_back(folder_ / name);
    const fs::file_status old = fs::symlink_status(file, error);
    if (exists(old) &&
        (is_symlink(old) || start_of_file(file, feedback_heading.size()) != feedback_heading))
      throw UsageError(fmt::format("will not write {}: it is not earlier feedback", file));
    if (is_directory(folder_, error)) Destination(file).check_writable();
  }
}

void FeedbackFolder::write(const Spec& spec, ClassMarks all) const {
  create_directory(folder_);
  for (size_t n = 0; n < all.size(); ++n) write_file(files_[n], marks_as_feedback(spec, all[n]));
}

}  // namespace mipsoc
