// What one student handed in.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace mipsoc {

// As a class's export has them.
struct Student {
  std::string name;
  std::string id;
  std::optional<bool> late;  // if the export says
};

struct Handin {
  Handin(const std::string& file_or_folder)
      : path(file_or_folder), name(path), id(std::filesystem::path(path).stem()) {}

  std::string path;
  std::string name;  // in the reports
  std::string id;    // what the student's own numbers follow from

  // Of a folder that came out of a zip.
  std::string note;                  // of what could not be unpacked
  std::vector<std::string> uploads;  // names that may have a suffix such as -1, the newest first
};

}  // namespace mipsoc
