// Reads and assembles a submission, and keeps it from reading anybody else's files.
#pragma once

#include "assembler/assembler.h"
#include "course/grade/file_chooser.h"
#include "course/grade/own_code.h"

namespace mipsoc {

class Submission {
 public:
  // Throws BadSubmission, or another error if the host fails.
  Submission(const Handin& handin, const Spec& spec);

  const Sources& sources() const { return sources_; }
  const std::string& note() const { return chooser_.note(); }

  // After the test's harness.
  Assembly assemble_for(const TestSpec& test);
  OwnCode own_code_of(const Program& program) const;

 private:
  SourceFile read_include(std::string path);

  const Spec& spec_;
  FileChooser chooser_;
  std::string folder_;  // empty if the submission is one file
  Sources sources_;
  std::set<std::string> own_files_;  // that have been read
};

// By itself, so the labels that a submission defines are missing.
Assembly assemble_harness(const TestSpec& test);

// The test's reference, after its harness.
Assembly assemble_reference(const Spec& spec, const TestSpec& test);

}  // namespace mipsoc
