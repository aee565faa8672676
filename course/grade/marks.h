// What a submission earned.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "course/grade/handin.h"

namespace mipsoc {

// What is wrong with a whole submission, in words for the student. It earns nothing. No other
// error may become a mark.
struct BadSubmission : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct TestMark {
  double score = 0;
  std::optional<uint64_t> cycles;
  std::string feedback;            // empty with full marks
  std::string missing_label = {};  // for the instructor, in words: one that the spec names
};

struct Marks {
  std::string submission;
  std::string note;             // such as which file was marked in place of a missing one
  std::vector<TestMark> tests;  // in the spec's order
  std::optional<Student> student = {};

  double score() const {
    double sum = 0;
    for (const TestMark& test : tests) sum += test.score;
    return sum;
  }
};

inline void add_note(std::string& notes, const std::string& note) {
  notes += (notes.empty() || note.empty() ? "" : "; ") + note;
}

// For the pipe from a child process.
std::string pack(const TestMark& mark);
std::string pack(const Marks& marks);
std::string pack(const std::vector<std::string>& strings);
TestMark unpack_test(const std::string& bytes);
Marks unpack_marks(const std::string& bytes);
std::vector<std::string> unpack_strings(const std::string& bytes);

}  // namespace mipsoc
