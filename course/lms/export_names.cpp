#include "course/lms/export_names.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <span>
#include <sstream>

namespace mipsoc {
namespace {

bool is_id(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

// Moodle calls a second sum.asm "sum (1).asm".
uint64_t copy_number(const std::string& file) {
  const size_t open = file.rfind('(');
  return open == std::string::npos ? 0 : std::strtoull(file.c_str() + open + 1, nullptr, 10);
}

std::optional<ExportName> parse_moodle(std::string_view name) {
  const size_t at = name.find(moodle_mark);
  const size_t end = name.find_first_of("_/", at + moodle_mark.size());
  if (at == std::string_view::npos || name.find('/') < at || end == std::string_view::npos)
    return std::nullopt;
  const std::string owner(name.substr(0, at));
  const size_t gap = owner.rfind('_');
  const bool has_id = gap != std::string::npos && is_id(owner.substr(gap + 1));  // a team may not
  const Student student =
      has_id ? Student{owner.substr(0, gap), owner.substr(gap + 1), {}} : Student{owner, "", {}};
  const std::string file(name.substr(end + (name.substr(end).starts_with("_/") ? 2 : 1)));
  return ExportName{student,           owner, owner + "_assignsubmission_file_", file,
                    copy_number(file), true};
}

std::optional<ExportName> parse_canvas(std::string_view name) {
  std::vector<std::string> all;
  std::istringstream stream(std::string(name.substr(0, name.find('/'))) + '_');
  for (std::string part; std::getline(stream, part, '_');) all.push_back(part);
  const std::span<const std::string> parts = all;
  const auto joined = [&](size_t count) {
    return fmt::format("{}", fmt::join(parts.first(count), "_"));
  };

  for (size_t id = 1; id + 1 < parts.size(); ++id) {
    const std::string &before = parts[id - 1], &after = parts[id + 1];
    const bool anonymous = before == "anon" && (id == 1 || (id == 2 && parts[0] == "LATE"));
    const bool uploaded = is_id(after) && id + 2 < parts.size();
    const bool typed = after == "text.html" || after == "link.html";
    if (!(anonymous || is_id(parts[id])) || !(uploaded || typed)) continue;

    // A name is in lower case. Older versions have the flag so too.
    const bool flagged = id > 1 && (before == "LATE" || before == "late");
    const Student student{anonymous ? "anon" : joined(flagged ? id - 1 : id), parts[id],
                          flagged || (anonymous && id == 2)};
    const std::string prefix = joined(uploaded ? id + 2 : id + 1) + "_";
    return ExportName{student, student.name + "_" + student.id, prefix,
                      std::string(name.substr(prefix.size())),
                      std::strtoull(after.c_str(), nullptr, 10)};
  }
  return std::nullopt;
}

}  // namespace

std::optional<ExportName> parse_export_name(std::string_view name) {
  const std::optional<ExportName> moodle = parse_moodle(name);
  return moodle ? moodle : parse_canvas(name);
}

}  // namespace mipsoc
