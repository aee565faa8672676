// Finds a submission's source files, and keeps it from reading any others.
#pragma once

#include "app/grade/spec.h"
#include "assembler/assembler.h"

namespace mipsoc {

class Submission {
 public:
  // Throws std::runtime_error, in words for the student.
  Submission(const std::string& path, const Spec& spec);

  const std::vector<std::string>& files() const { return files_; }
  const std::string& note() const { return note_; }

  // After the test's harness.
  Assembly assemble_for(const TestSpec& test) const;

 private:
  void choose_from_folder();
  SourceFile read_include(const std::string& path) const;

  const Spec& spec_;
  std::string folder_;  // empty if the submission is one file
  std::vector<std::string> files_;
  std::string note_;
};

}  // namespace mipsoc
