// Who may include whom: the table at the top of docs/architecture.md.
#include <filesystem>
#include <regex>
#include <set>

#include "testbench/tests/support.h"

namespace mipsoc {
namespace {

namespace fs = std::filesystem;

Words matches(const std::string& text, const std::regex& pattern) {
  return {std::sregex_token_iterator(text.begin(), text.end(), pattern, 1), {}};
}

class Layout : public testing::Test {
 protected:
  // A row can name only the rows above it, so there can be no circle.
  Layout() {
    const std::regex name("`([a-z/]*[a-z])/?`");
    const std::string page = read_file(source_path("docs/architecture.md"));
    for (const std::string& row : split(page.substr(0, page.find("\n## ")), '\n')) {
      if (!row.starts_with("| `")) continue;
      const Words cells = split(row, '|');
      const std::string folder = matches(cells[0], name).at(0);
      std::set<std::string> usable = {folder, "support"};
      for (const std::string& used : matches(cells[2], name))
        usable.insert(may_use.at(used).begin(), may_use.at(used).end());
      may_use[folder] = usable;
    }
  }

  // The nearest that has a row.
  std::string folder_of(fs::path path) const {
    while (!path.empty() && !may_use.contains(path)) path = path.parent_path();
    return path;
  }

  std::map<std::string, std::set<std::string>> may_use;
};

TEST_F(Layout, EachFolderIncludesOnlyWhatItMay) {
  size_t includes = 0;
  for (const auto& [folder, usable] : may_use) {
    if (!fs::exists(source_path(folder))) continue;
    for (const auto& entry : fs::recursive_directory_iterator(source_path(folder))) {
      const fs::path& file = entry.path();
      const fs::path name = fs::relative(file, source_path(""));
      if (folder_of(name) != folder || (name.extension() != ".h" && name.extension() != ".cpp"))
        continue;
      for (const std::string& line : split(read_file(file), '\n')) {
        if (!line.starts_with("#include \"") || line.find('/') == std::string::npos) continue;
        EXPECT_THAT(usable, testing::Contains(folder_of(split(line, '"')[1]))) << name << line;
        ++includes;
      }
    }
  }
  EXPECT_GT(includes, 500U);
}

// The compiler sees only what one file includes, and the linker would take either's functions.
TEST_F(Layout, NoTwoHeadersGiveOneNameToDifferentTypes) {
  const std::regex type(R"(^(?:struct|class|enum class|enum|using) (\w+) (?:final )?[:{=])");
  std::map<std::string, std::string> definitions;
  for (const auto& [folder, usable] : may_use) {
    if (!fs::exists(source_path(folder))) continue;
    for (const auto& entry : fs::recursive_directory_iterator(source_path(folder))) {
      const fs::path name = fs::relative(entry.path(), source_path(""));
      if (folder_of(name) != folder || name.extension() != ".h") continue;
      std::string scope;
      for (const std::string& line : split(read_file(entry.path()), '\n')) {
        if (line.starts_with("namespace ")) scope = split(line)[1] + "::";
        if (line[0] == ' ') continue;
        for (const std::string& defined : matches(line, type)) {
          // An alias may be repeated word for word.
          const std::string definition = line.starts_with("using ") ? line : name.string();
          const auto first = definitions.try_emplace(scope + defined, definition).first;
          EXPECT_EQ(first->second, definition) << first->first << " in " << name;
        }
      }
    }
  }
  EXPECT_GT(definitions.size(), 200U);
}

TEST_F(Layout, EachFolderThatIsBuiltHasARow) {
  const std::string top = read_file(source_path("CMakeLists.txt"));
  for (const std::string& folder : matches(top, std::regex(R"(add_subdirectory\((\w+)\))")))
    EXPECT_TRUE(may_use.contains(folder) || folder == "packaging") << folder;
}

}  // namespace
}  // namespace mipsoc
