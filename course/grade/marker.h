// Marks submissions by a spec.
#pragma once

#include <map>

#include "course/grade/marks.h"
#include "course/grade/test_run.h"

namespace mipsoc {

class Submission;

class Marker {
 public:
  // Runs the references. Throws Failure if one does not assemble, or fails its own test.
  explicit Marker(const Spec& spec);

  // A line for each test whose reference leaves nothing to compare.
  std::string warnings() const;

  // `scratch` is an empty folder. Throws if the host fails, so that this is never a mark.
  Marks mark(const Handin& handin, const std::string& scratch) const;

 private:
  struct Solution {
    Program program;
    ReferenceRun fixed;  // on the test's own data, if it has any
    bool prints = false;
  };

  static Solution solve(const Spec& spec, size_t number);
  Marks mark_program(const Spec& spec, const Handin& handin, Submission& submission,
                     const std::string& scratch) const;
  static TestMark mark_against(const Solution& solution, const TestSpec& test, size_t number,
                               const OwnCode& own, std::string_view student,
                               const std::string& folder);

  const Spec& spec_;
  std::map<size_t, Solution> solutions_;  // by the number of the test
};

}  // namespace mipsoc
