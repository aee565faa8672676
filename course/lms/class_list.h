// Everybody who is to be marked. A path is one student's file, folder or zip, or else the zip that
// Canvas or Moodle makes of a whole class.
#pragma once

#include <memory>

#include "course/grade/marker.h"
#include "course/lms/export_names.h"
#include "course/lms/unpacker.h"
#include "support/scratch_folder.h"

namespace mipsoc {

class ClassList {
 public:
  struct Row {
    Handin handin;
    std::string feedback_file;  // a name for it
    std::optional<Student> student = {};
    std::optional<Unpacker> unpacker = {};
  };

  explicit ClassList(const Spec& spec) : spec_(spec) {}

  // Throws Failure if a class's zip is damaged or too large, which is no student's fault.
  void add(const std::string& path);

  // If the folder is a class's zip that has been unpacked, as Safari does with a download, adds its
  // students. Throws as add() does.
  bool add_if_class(const std::string& folder);

  // In a child process of its own, as Marker::mark.
  static Marks mark(const Row& row, const Marker& marker, const std::string& scratch);

  std::vector<Row> rows;
  std::vector<std::string> warnings;  // of files that are nobody's

 private:
  using Names = std::vector<std::optional<ExportName>>;  // for each entry

  Row& add_unpacked(const std::string& name, const std::string& feedback_file);
  // `open` is called for each entry in turn.
  void add_export(const std::string& path, const std::vector<ZipEntry>& entries, const Names& names,
                  const std::function<Unpacker::Copy(const ZipEntry&)>& open);

  const Spec& spec_;
  std::unique_ptr<ScratchFolder> scratch_;
};

}  // namespace mipsoc
