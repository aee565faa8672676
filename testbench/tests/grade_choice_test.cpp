// Which of a student's files is marked. A folder and a zip of it must give the same.
#include <filesystem>

#include "course/lms/zip_file.h"
#include "testbench/tests/grade_support.h"

namespace mipsoc {
namespace {

using Handed = std::map<std::string, std::string>;

class GradeChoice : public Grade {
 protected:
  static std::string zip_with(const Handed& files) {
    std::map<std::string, FileToZip> entries;
    for (const auto& [name, bytes] : files) entries[name] = {bytes};
    return zipped(entries);
  }

  // The folder's row of the CSV.
  std::string row_of(const Handed& files) {
    const std::string name = "s" + std::to_string(++students_);
    dir.write("spec.ini", "[assignment]\nsource = twice.asm\n[test t]\ninput=4\nexpect-output=8");
    for (const auto& [file, bytes] : files) dir.write(std::filesystem::path(name) / file, bytes);
    dir.write(name + ".zip", zip_with(files));
    const Flat marks = grade("spec.ini", {name, name + ".zip", "--csv", "m.csv"});
    EXPECT_EQ(marks.at("submissions.0.score"), marks.at("submissions.1.score"));
    return split(dir.read("m.csv"), '\n')[1].substr(name.size() + 1);
  }

  const std::string right = doubler, wrong = printing("9");

 private:
  int students_ = 0;
};

TEST_F(GradeChoice, WorkIsFoundUnderAnotherName) {
  for (const Handed& files : std::vector<Handed>{
           {{"mine", right}, {"README.txt", "It works."}},
           {{"twice.s", right}, {"sort.s", wrong}},
           {{"Jane_Twice.asm", right}, {"Jane_Sort.asm", wrong}},
           {{"mine.asm", right}, {"alu.sv", "module alu; endmodule"}},
           {{"a/twice.asm", right}, {"a/old/twice.asm", wrong}},
           {{"lab.zip", zip_with({{"twice.asm", right}})}, {"README.txt", "It works."}}}) {
    EXPECT_THAT(row_of(files), testing::StartsWith("1,1,")) << files.begin()->first;
  }
}

TEST_F(GradeChoice, AFileBesideAZipComesFirst) {
  EXPECT_THAT(row_of({{"twice.asm", right}, {"old.zip", zip_with({{"twice.asm", wrong}})}}),
              testing::StartsWith("1,1,"));
}

TEST_F(GradeChoice, ItDoesNotChooseBetweenEquals) {
  EXPECT_THAT(row_of({{"twice_a.asm", right}, {"twice_b.asm", right}}),
              HasSubstr("not clear which"));
  EXPECT_THAT(row_of({{"report.pdf", "%PDF"}}), HasSubstr("no twice.asm, only s2/report.pdf"));
}

}  // namespace
}  // namespace mipsoc
