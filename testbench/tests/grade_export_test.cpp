// Zips: a class's, as Canvas and Moodle make them, and a student's own.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "course/lms/export_names.h"
#include "course/lms/zip_file.h"
#include "testbench/tests/grade_support.h"

namespace mipsoc {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::StartsWith;

std::string zip_of(const std::map<std::string, std::string>& files) {
  std::map<std::string, FileToZip> entries;
  for (const auto& [name, bytes] : files) entries[name] = {bytes};
  return zipped(entries);
}

class GradeExport : public Grade {
 protected:
  void SetUp() override {
    dir.write(
        "spec.ini",
        "[assignment]\ntitle = Twice\nsource = twice.asm\n[test t]\ninput = 4\nexpect-output = 8");
    fs::create_directory(dir.path("tmp"));
  }

  ProcessResult grade_zip(const std::string& bytes, const std::string& flags = "") {
    dir.write("c.zip", bytes);
    Words command = {"env", "LC_ALL=C", "TMPDIR=" + dir.path("tmp"), mipsoc_path()};
    for (const std::string& word : split("grade spec.ini c.zip --csv m.csv --json m.json " + flags))
      command.push_back(word);
    const ProcessResult result = dir.run(command);
    EXPECT_TRUE(fs::is_empty(dir.path("tmp")));
    return result;
  }

  // Each one's score, note and feedback.
  std::map<std::string, std::string> marks_of(const std::string& bytes,
                                              const std::string& flags = "") {
    result_ = grade_zip(bytes, flags);
    EXPECT_EQ(result_.status, 0) << result_.errors;
    Flat json = flatten_json(dir.read("m.json"));
    std::map<std::string, std::string> marks;
    for (std::string at;
         json.contains((at = fmt::format("submissions.{}.", marks.size())) + "score");) {
      marks[json[at + "submission"]] =
          json[at + "score"] + " " + json[at + "note"] + json[at + "tests.0.feedback"];
    }
    return marks;
  }

  const std::string right = doubler, wrong = printing("9");
};

TEST(ExportNames, AreThoseOfCanvasAndMoodle) {
  for (const auto& [name, meant] : std::vector<std::pair<std::string, std::string>>{
           {"doejane_12_345_lab_1_2_a.asm", "doejane|12|no|lab_1_2_a.asm"},
           {"doejane_LATE_12_345_a.asm", "doejane|12|yes|a.asm"},
           {"doe--jane_late_12_345_a.asm", "doe--jane|12|yes|a.asm"},
           {"late_12_345_a.asm", "late|12|no|a.asm"},
           {"team_2_LATE_12_345_a.asm", "team_2|12|yes|a.asm"},
           {"doejane_12_text.html", "doejane|12|no|text.html"},
           {"LATE_anon_aB3xZ_345_a.asm", "anon|aB3xZ|yes|a.asm"},
           {"Jane Doe_12_assignsubmission_file_/src/a.asm", "Jane Doe|12||src/a.asm"},
           {"Jane Doe_12_assignsubmission_file/a.asm", "Jane Doe|12||a.asm"},
           {"Jane Doe_12_assignsubmission_file_a_1.asm", "Jane Doe|12||a_1.asm"},
           {"Default group_assignsubmission_file/a.asm", "Default group|||a.asm"},
           {"lab_1_sum.asm", ""},
           {"lab_1_2.asm", ""}}) {
    std::string found;
    if (const auto parsed = parse_export_name(name)) {
      const auto& [student, id, late] = parsed->student;
      found = fmt::format("{}|{}|{}|{}", student, id,
                          !late   ? ""
                          : *late ? "yes"
                                  : "no",
                          parsed->file);
    }
    EXPECT_EQ(found, meant) << name;
  }
}

TEST_F(GradeExport, CanvasGivesARowAndAFileForEachStudent) {
  marks_of(zip_of({{"ada_1_10_twice.asm", right},
                   {"ada_1_11_report.pdf", "%PDF"},
                   {"bo_LATE_2_20_lab.zip", zip_of({{"lab/in.zip", zip_of({{"Twice.asm", right}})},
                                                    {"__MACOSX/lab/._twice.asm", "x"}})},
                   {"müller李_3_30_twice.asm", "frob"},
                   {"cy_4_40_report.pdf", "%PDF"},
                   {"di_5_text.html", "<p>"},
                   {"__MACOSX/._ada_1_10_twice.asm", "x"}}),
           "--feedback notes");
  EXPECT_THAT(split(dir.read("m.csv"), '\n'),
              ElementsAre("submission,student,id,late,score,max_score,t score,t cycles,feedback",
                          StartsWith("ada_1,ada,1,no,1,1,"), StartsWith("bo_2,bo,2,yes,1,1,"),
                          "cy_4,cy,4,no,0,1,0,,\"t: there is no twice.asm, only report.pdf\"",
                          StartsWith("di_5,di,5,no,0,"),
                          AllOf(StartsWith("müller李_3,müller李,3,no,0,"),
                                HasSubstr("assemble twice.asm:1:"))));
  EXPECT_EQ(flatten_json(dir.read("m.json")).at("submissions.1.late"), "true");
  EXPECT_THAT(dir.read("notes/bo_LATE_2_20_feedback.txt"),
              StartsWith("Feedback on Twice\n\nbo_2: 1 of 1, late\n  pass  t: 1 of 1"));
  EXPECT_THAT(dir.read("notes/müller李_3_30_feedback.txt"), HasSubstr("unknown instruction"));
  EXPECT_EQ(std::distance(fs::directory_iterator(dir.path("notes")), {}), 5);
  EXPECT_EQ(result_.errors, "");
}

TEST_F(GradeExport, SoDoesMoodleEvenIfItWasZippedAgain) {
  for (const std::string top : {"", "Lab 1/"}) {
    marks_of(zip_of({{top + "Zoë Ng_7_assignsubmission_file_/a b.s", right},
                     {top + "Zoë Ng_7_assignsubmission_onlinetext_/onlinetext.html", "<p>"},
                     {top + "Zoë Ng_8_assignsubmission_file/x.zip", zip_of({{"twice.asm", wrong}})},
                     {top + "=Eve_9_assignsubmission_file_twice.asm", right}}),
             "--feedback notes/");
    EXPECT_THAT(
        split(dir.read("m.csv"), '\n'),
        ElementsAre(StartsWith("submission,"), StartsWith("'=Eve_9,'=Eve,9,,1,"),
                    StartsWith("Zoë Ng_7,Zoë Ng,7,,1,"), StartsWith("Zoë Ng_8,Zoë Ng,8,,0,")));
    EXPECT_TRUE(dir.has("notes/Zoë Ng_8_assignsubmission_file_feedback.txt"));
  }
}

TEST_F(GradeExport, TheNewestUploadIsMarkedWhateverItWasRenamedTo) {
  auto marks =
      marks_of(zip_of({{"a_1_9_twice.asm", wrong},
                       {"a_1_10_twice-1.asm", right},
                       {"b_2_1_twice-2.asm", ".include \"body.asm\""},
                       {"b_2_2_body-2.asm", right},
                       {"c_3_1_twice.asm", right},
                       {"c_3_2_twice2.asm", wrong},
                       {"d_4_9_twice.asm", wrong},
                       {"d_4_10_twice.asm", right},
                       {"e_5_1_mine.asm", wrong},
                       {"e_5_2_mine (1).asm", right},
                       {"f_6_1_homework", right},
                       {"g_7_1_a.zip", zip_of({{"twice.asm", right}, {"old/twice.asm", wrong}})}}));
  ASSERT_EQ(marks.size(), 7U);
  for (const auto& [name, mark] : marks) EXPECT_THAT(mark, StartsWith("1.0")) << name;
  EXPECT_EQ(marks["a_1"], "1.0 twice-1.asm was taken for twice.asm");
}

TEST_F(GradeExport, AFileThatIsPassedOverForItsNamesakeIsNamed) {
  auto marks =
      marks_of(zip_of({{"A_1_assignsubmission_file/twice.asm", wrong},
                       {"A_1_assignsubmission_file/twice (9).asm", wrong},
                       {"A_1_assignsubmission_file/twice (10).asm", right},
                       {"B_2_assignsubmission_file/twice.asm", right},
                       {"B_2_assignsubmission_file/b.zip", zip_of({{"twice.asm", wrong}})}}));
  EXPECT_EQ(marks["A_1"], "1.0 twice (10).asm was taken for twice.asm");
  EXPECT_EQ(marks["B_2"], "1.0 twice.asm was marked, and not b.zip/twice.asm");
}

TEST_F(GradeExport, AnUnpackedExportIsMarkedAsItsZipIs) {
  using Files = std::map<std::string, std::string>;
  for (const Files& files : {Files{{"a_1_9_twice.asm", wrong},
                                   {"a_1_10_twice-1.asm", right},
                                   {"b_2_1_b.zip", zip_of({{"twice.asm", wrong}})}},
                             Files{{"A_1_assignsubmission_file/src/twice.asm", right},
                                   {"B_2_assignsubmission_file_/report.pdf", "%PDF"}}}) {
    fs::remove_all(dir.path("class"));
    for (const auto& [name, bytes] : files) dir.write("class/" + name, bytes);
    ASSERT_EQ(marks_of(zip_of(files)).size(), 2U);
    for (int time = 0; time < 2; ++time) {
      EXPECT_EQ(mipsoc("grade spec.ini class/ --csv - --feedback class/notes").output,
                dir.read("m.csv"));
    }
  }
}

TEST_F(GradeExport, NothingIsUnpackedOutsideItsFolder) {
  dir.write("secret.asm", right);
  fs::create_symlink(dir.path("secret.asm"), dir.path("twice.asm"));
  ASSERT_EQ(dir.run(split("zip -qy link.zip twice.asm")).status, 0);
  auto marks = marks_of(zip_of({{"a_1_1_a.zip", zip_of({{"../../../../up.asm", right},
                                                        {"..\\..\\..\\back.asm", right},
                                                        {dir.path("absolute.asm"), right},
                                                        {"twice.asm", right}})},
                                {"b_2_1_b.zip", dir.read("link.zip")},
                                {"c_3_1_twice.asm", ".include \"../0/a.zip/twice.asm\""},
                                {"d_4_1_../../../out.asm", right}}),
                        "--feedback notes");
  EXPECT_THAT(marks["a_1"],
              AllOf(StartsWith("1.0"), HasSubstr("up.asm' was left out: it would lie outside")));
  EXPECT_THAT(marks["b_2"], AllOf(StartsWith("0.0"), HasSubstr("it is a link")));
  EXPECT_THAT(marks["c_3"], HasSubstr("not a file of the submission"));
  EXPECT_THAT(marks["d_4"], HasSubstr("it would lie outside"));
  for (const std::string name : {"up.asm", "back.asm", "absolute.asm", "out.asm"})
    EXPECT_FALSE(dir.has(name) || dir.has("../" + name)) << name;
}

TEST_F(GradeExport, ABadZipCostsOnlyItsOwner) {
  const std::string good = zip_of({{"twice.asm", right}});
  std::string flipped = good, deep = good,
              lying = zip_of({{"twice.asm", std::string(1 << 20, ' ')}});
  flipped[flipped.find("PK\7\10") - 9] ^= 0x55;
  for (int n = 0; n < 5; ++n) deep = zip_of({{"z.zip", deep}});
  lying[24] = lying[lying.rfind("PK\1\2") + 26] = 1;  // 64 KiB, say its header and the index
  std::map<std::string, std::string> many = {{"twice.asm", right}};
  for (int n = 0; n < 18; ++n) many[std::to_string(n)] = "";
  std::string vast = zip_of(many);
  for (size_t at = 0; (at = vast.find("PK\1\2", at + 1)) != std::string::npos;)
    vast[at + 26] = '\xff';
  dir.write("twice.asm", right);
  ASSERT_EQ(dir.run(split("zip -qP secret locked.zip twice.asm")).status, 0);

  auto marks =
      marks_of(zip_of({{"cut_1_1_a.zip", good.substr(0, good.size() / 2)},
                       {"deep_2_1_a.zip", deep},
                       {"flipped_3_1_a.zip", flipped},
                       {"locked_4_1_a.zip", dir.read("locked.zip")},
                       {"lying_5_1_a.zip", lying},
                       {"vast_6_1_a.zip", vast},
                       {"long_7_1_a.zip", zip_of({{std::string(300, 'n') + ".asm", right}})},
                       {"both_8_1_a.zip", "junk"},
                       {"both_8_2_twice.asm", right},
                       {"well_9_1_a.zip", good}}));
  EXPECT_THAT(marks["cut_1"], StartsWith("0.0 'a.zip' could not be unpacked: it is cut short"));
  EXPECT_THAT(marks["deep_2"], HasSubstr("zips may be nested 4 deep"));
  EXPECT_THAT(marks["flipped_3"], StartsWith("0.0 'a.zip/twice.asm' was left out"));
  EXPECT_THAT(marks["locked_4"], HasSubstr("it needs a password"));
  EXPECT_THAT(marks["lying_5"], HasSubstr("larger than its stated size"));
  EXPECT_THAT(marks["vast_6"], HasSubstr("may unpack to 256 MiB"));
  EXPECT_THAT(marks["long_7"], HasSubstr("File name too long"));
  EXPECT_THAT(marks["both_8"], StartsWith("1.0 'a.zip' could not be unpacked"));
  EXPECT_EQ(marks["well_9"], "1.0 ");
}

TEST_F(GradeExport, NoFileVanishes) {
  auto marks = marks_of(zip_of({{"a_1_1_twice.asm", right},
                                {"b_2_1_.hidden", ""},
                                {"by email.asm", right},
                                {"grades.csv", ""}}));
  EXPECT_EQ(marks.size(), 3U);
  EXPECT_THAT(marks["by email.asm"], StartsWith("1.0"));
  EXPECT_THAT(result_.errors, HasSubstr("'grades.csv' in c.zip has no student's name"));
}

// libarchive writes no such names, so they take the place of others that are as long.
std::string zip_with_raw_names(const std::map<std::string, std::string>& files,
                               bool claims_utf_8 = false) {
  const auto stand_in = [](std::string name) {
    std::ranges::replace_if(name, [](char c) { return (c & 0x80) != 0; }, '~');
    return name;
  };
  std::map<std::string, std::string> plain;
  for (const auto& [name, bytes] : files) plain[stand_in(name)] = bytes;
  std::string zip = zip_of(plain);
  for (const auto& [name, bytes] : files) {
    const size_t header = zip.find(stand_in(name)), index = zip.rfind(stand_in(name));
    zip.replace(header, name.size(), name).replace(index, name.size(), name);
    zip[header - 23] = zip[index - 37] = claims_utf_8 ? 8 : 0;  // bit 11 of the flags
  }
  return zip;
}

TEST_F(GradeExport, ANameInACodePageCostsNoMark) {
  // Shift-JIS twice, GBK and Big5, each with the byte of a backslash; and CP437.
  for (const std::string word :
       {"\x95\\", "\x83\\\x81[\x83g", "\xd5\\", "\xb3\\\xa5\\", "caf\x82"}) {
    SCOPED_TRACE(testing::PrintToString(word));
    const auto in_folder = [&](const std::string& folder) {
      return zip_with_raw_names(
          {{folder + "twice.asm", ".include \"rest.asm\""}, {folder + "rest.asm", right}});
    };
    const auto marks = marks_of(zip_with_raw_names(
        {{"a_1_1_" + word + ".asm", right},
         {"b_2_1_" + word + "1.asm", right},
         {"c_3_1_" + word + ".zip", zip_with_raw_names({{"hw/" + word + ".asm", right}})},
         {"d_4_1_d.zip", in_folder(word + "/")},
         {"e_5_1_e.zip", in_folder(word + "\\")},
         {"f_6_1_f.zip", zip_with_raw_names({{fmt::format("{0}\\{0}.asm", word), right}})},
         {"g_7_1_g.zip", zip_with_raw_names({{word + ".asm", right}}, true)},
         {"h" + word + "_8_1_twice.asm", right}}));
    EXPECT_EQ(marks.size(), 8U);
    EXPECT_THAT(marks, testing::Each(testing::Pair(testing::_, StartsWith("1.0"))));
  }
}

TEST_F(GradeExport, ABackslashPartsFoldersUnlessItMayEndACharacter) {
  for (const auto& [name, meant] :
       std::map<std::string, std::string>{{".\\hw\\1.asm", "hw/1.asm"},
                                          {"caf\xc3\xa9\\1.asm", "caf\xc3\xa9/1.asm"},
                                          {"caf\x82\\main.asm", "caf\x82/main.asm"},
                                          {"\x95\\\\\x95\\.asm", "\x95\\/\x95\\.asm"},
                                          {"hw/\x95\\sum.asm", "hw/\x95\\sum.asm"}}) {
    dir.write("a.zip", zip_with_raw_names({{name, ""}}));
    EXPECT_EQ(list_zip(dir.path("a.zip")).at(0).name, meant);
  }
}

TEST_F(GradeExport, AProgramOfAnyNameWinsOverAZipBesideIt) {
  dir.write("jane/answer.txt", right);
  dir.write("jane/pictures.zip", zip_of({{"run.png", ""}}));
  EXPECT_EQ(mipsoc("grade spec.ini jane --json m.json").status, 0);
  EXPECT_EQ(flatten_json(dir.read("m.json"))["submissions.0.score"], "1.0");
}

TEST_F(GradeExport, ADamagedOrVastExportIsNobodysMark) {
  const std::string whole = zip_of({{"a_1_1_twice.asm", right}, {"b_2_1_twice.asm", right}});
  std::string flipped = whole;
  flipped[flipped.find("PK\7\10") - 9] ^= 0x55;
  std::map<std::string, std::string> many;
  for (int n = 0; n < 300; ++n) many[fmt::format("s_{}_1_a.asm", n)] = "";
  std::string vast = zip_of(many);
  for (size_t at = 0; (at = vast.find("PK\1\2", at + 1)) != std::string::npos;)
    vast[at + 26] = '\xff';

  for (const auto& [bytes, said] : std::vector<std::pair<std::string, std::string>>{
           {whole.substr(0, whole.size() / 2), "cut short"},
           {flipped, "a_1_1_twice.asm"},
           {vast, "over 4 GiB"}}) {
    const ProcessResult result = grade_zip(bytes);
    EXPECT_EQ(result.status, 74);
    EXPECT_THAT(result.errors, AllOf(HasSubstr("cannot read the class in c.zip"), HasSubstr(said)));
    EXPECT_FALSE(dir.has("m.csv"));
  }
}

TEST_F(GradeExport, AStudentsOwnZipIsOneSubmission) {
  EXPECT_EQ(
      marks_of(zip_of({{"lab/twice.asm", right}, {"lab/notes.txt", ""}, {"fig_1_2_a.png", ""}}))
          .at("c.zip"),
      "1.0 ");
  EXPECT_THAT(dir.read("m.csv"), StartsWith("submission,score,"));

  dir.write("ada/lab.zip", dir.read("c.zip"));
  dir.write("ada/report.pdf", "%PDF");
  EXPECT_THAT(mipsoc("grade spec.ini ada").output, StartsWith("ada: 1 of 1"));
  dir.write("ada/twice.asm", wrong);
  EXPECT_THAT(mipsoc("grade spec.ini ada").output, StartsWith("ada: 0 of 1"));
}

TEST_F(GradeExport, FeedbackReplacesOnlyFeedback) {
  for (const std::string name : {"x/a.asm", "y/a.asm"}) dir.write(name, right);
  for (int run = 0; run < 2; ++run)
    EXPECT_EQ(mipsoc("grade spec.ini x/a.asm y/a.asm --feedback notes").status, 0);
  EXPECT_THAT(dir.read("notes/a.asm.feedback-2.txt"), HasSubstr("y/a.asm: 1 of 1"));
  dir.write("notes/a.asm.feedback.txt", "my own remarks");
  for (const std::string folder : {"notes", "x", "x/a.asm", "no/such"})
    EXPECT_EQ(mipsoc("grade spec.ini x/a.asm x --feedback " + folder).status, 64) << folder;
  EXPECT_EQ(dir.read("notes/a.asm.feedback.txt"), "my own remarks");
}

TEST_F(GradeExport, ALargeClassShowsItsProgressInALog) {
  std::map<std::string, std::string> files;
  for (int n = 0; n < 100; ++n) files[fmt::format("s_{}_1_a.pdf", n)] = "";
  EXPECT_EQ(marks_of(zip_of(files)).size(), 100U);
  EXPECT_THAT(result_.errors, HasSubstr("mipsoc: 40 of 100 done\nmipsoc: 50 of 100 done\n"));
  EXPECT_EQ(grade_zip(zip_of(files), "--quiet").errors, "");
}

TEST_F(GradeExport, MoodlesIsAClassHoweverDeepItLies) {
  EXPECT_THAT(marks_of(zip_of({{"term/hw1/Al_1_assignsubmission_file_/twice.asm", right},
                               {"term/hw1/Bo_2_assignsubmission_file_/twice.asm", wrong}})),
              ElementsAre(testing::Pair("Al_1", "1.0 "), testing::Pair("Bo_2", StartsWith("0.0"))));
}

}  // namespace
}  // namespace mipsoc
