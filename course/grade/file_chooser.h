// Which of the files in a student's folder are the ones to mark. Few are named as the spec asks.
#pragma once

#include <filesystem>

#include "course/grade/handin.h"
#include "course/grade/spec.h"

namespace mipsoc {

// Whether its name is one of the spec's sources, or is of their kind.
bool named_like_source(const Spec& spec, const std::filesystem::path& file);

// Whatever its name is, as a file that is handed in by itself may be. Throws std::runtime_error.
bool holds_source(const std::filesystem::path& file);

class FileChooser {
 public:
  FileChooser(const Handin& handin, const Spec& spec)
      : handin_(handin), spec_(spec), note_(handin.note) {}

  // A path for each of the spec's. Throws BadSubmission, or std::system_error.
  std::vector<std::string> sources();

  // The path of the latest upload with that name, or with what Canvas or Moodle made of it.
  std::optional<std::string> newest_upload(const std::string& name);

  // Of each file that was taken for another.
  const std::string& note() const { return note_; }

 private:
  using Paths = std::vector<std::filesystem::path>;

  std::string find(const std::string& name, const Paths& all);
  Paths stand_ins(const std::string& name, Paths all);
  Paths without_older_uploads(Paths files);

  const Handin& handin_;
  const Spec& spec_;
  std::string note_;
};

}  // namespace mipsoc
