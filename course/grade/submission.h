// Finds a submission's source files, and keeps it from reading any others.
#pragma once

#include "assembler/assembler.h"
#include "course/grade/handin.h"
#include "course/grade/own_code.h"
#include "course/grade/spec.h"

namespace mipsoc {

class Submission {
 public:
  // Throws BadSubmission, or another error if the host fails.
  Submission(const Handin& handin, const Spec& spec);

  const Sources& sources() const { return sources_; }
  const std::string& note() const { return note_; }

  // After the test's harness.
  Assembly assemble_for(const TestSpec& test);
  OwnCode own_code_of(const Program& program) const;

 private:
  std::vector<std::string> choose_from_folder();
  std::optional<std::string> newest_upload(const std::string& name);
  std::vector<std::string> without_older_uploads(std::vector<std::string> files);
  SourceFile read_include(std::string path);

  const Handin& handin_;
  const Spec& spec_;
  std::string folder_;  // empty if the submission is one file
  Sources sources_;
  std::set<std::string> own_files_;  // that have been read
  std::string note_;
};

bool looks_like_source(const std::filesystem::path& path);

// By itself, so the labels that a submission defines are missing.
Assembly assemble_harness(const TestSpec& test);

// The test's reference, after its harness.
Assembly assemble_reference(const Spec& spec, const TestSpec& test);

}  // namespace mipsoc
