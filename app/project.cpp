#include "app/project.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "assembler/expression.h"
#include "compiler/compiler.h"
#include "run/text_file.h"
#include "support/failure.h"

namespace mipsoc {
namespace {

namespace fs = std::filesystem;

constexpr size_t most_files = 500;

// What a file offers to others, and takes from them.
struct Outline {
  fs::path path;
  std::set<std::string> names = {};  // of labels and constants
  std::set<std::string> globals = {};
  std::vector<fs::path> includes = {};

  bool has_main() const { return names.contains("main") || names.contains("__start"); }
};

Outline outline_of(const fs::path& path) {
  const SourceFile file = read_input(path);
  Outline outline{path};
  for (uint32_t number = 1; number <= file.line_count(); ++number) {
    const std::vector<Token> tokens = tokenize(file.line(number), 0, number, Dialect::spim);
    const Tokens statement = without_labels(tokens);
    for (size_t i = 0; i < tokens.size() - statement.size(); i += 2)
      outline.names.emplace(tokens[i].text);
    if (statement.size() < 2) continue;
    if (Constants::is_definition(statement)) outline.names.emplace(statement[0].text);
    if (statement[0].is_word(".globl")) {
      for (const Token& name : statement.subspan(1)) outline.globals.emplace(name.text);
    }
    if (statement[0].is_word(".include") && statement[1].is(Token::Kind::string)) {
      std::string name(statement[1].text.substr(1, statement[1].text.size() - 2));
      std::ranges::replace(name, '\\', '/');
      outline.includes.push_back(path.parent_path() / name);
    }
  }
  return outline;
}

bool is_assembly_file(const std::string& path) {
  constexpr auto extensions = std::to_array<std::string_view>({".asm", ".s", ".mips", ".handler"});
  return std::ranges::count(extensions, to_lower(fs::path(path).extension().native())) != 0;
}

// Sorted. It stops at one more than `most_files`.
std::vector<fs::path> sources_in(const fs::path& folder,
                                 bool (*wanted)(const std::string&) = is_assembly_file) {
  std::vector<fs::path> files;
  std::error_code error, unreadable;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, error);
       !error && entry != end(entry) && files.size() <= most_files; entry.increment(error)) {
    const fs::path name = entry->path().filename();
    if (wanted(name) && !name.native().starts_with('.') && entry->is_regular_file(unreadable)) {
      files.push_back(folder / name);
    }
  }
  if (error) throw UsageError(fmt::format("cannot read {}: {}", folder.native(), error.message()));
  std::ranges::sort(files);
  return files;
}

bool are_one_file(const fs::path& a, const fs::path& b) {
  std::error_code missing;
  return fs::equivalent(a, b, missing);
}

std::string names_of(const std::vector<Outline>& files) {
  constexpr size_t shown = 4;
  std::vector<std::string> names;
  for (const Outline& file : files) {
    if (names.size() <= shown) names.push_back(names.size() < shown ? file.path.native() : "...");
  }
  return printable(fmt::format("{}", fmt::join(names, ", ")));
}

}  // namespace

std::vector<std::string> c_files_of_project(const std::string& folder) {
  std::vector<fs::path> paths = sources_in(folder, is_c_source);
  if (paths.empty()) return {};
  for (const fs::path& path : sources_in(folder)) {
    if (path.extension() != ".S") return {};
    paths.push_back(path);
  }
  if (paths.size() > most_files)
    throw UsageError(fmt::format("{} has over {} source files", folder, most_files));
  return {paths.begin(), paths.end()};
}

std::vector<std::string> files_of_project(const std::string& folder) {
  if (std::vector<std::string> files = c_files_of_project(folder); !files.empty()) return files;
  const std::vector<fs::path> paths = sources_in(folder);
  if (paths.empty()) throw UsageError(folder + " has no .asm, .s or .mips file, and no C or C++");
  if (paths.size() > most_files)
    throw UsageError(fmt::format("{} has over {} source files", folder, most_files));
  std::vector<Outline> files;
  std::set<fs::path> included;
  for (const fs::path& path : paths) {
    for (const fs::path& other : files.emplace_back(outline_of(path)).includes)
      included.insert(other.lexically_normal());
  }
  std::erase_if(
      files, [&](const Outline& file) { return included.contains(file.path.lexically_normal()); });
  if (files.empty()) throw UsageError("every file in " + folder + " is included by another");

  std::vector<Outline> mains;
  std::ranges::copy_if(files, std::back_inserter(mains), &Outline::has_main);
  if (mains.size() > 1) {
    throw UsageError(
        fmt::format("{} holds {} programs, each with a main: {}; name the files to run", folder,
                    mains.size(), names_of(mains)));
  }
  const auto first = std::ranges::find_if(files, [&](const Outline& file) {
    return mains.empty() ? files.size() == 1 || to_lower(file.path.stem().native()) == "main"
                         : file.has_main();
  });
  if (first == files.end()) {
    throw UsageError(
        fmt::format("none of {} has the label main; name them, with the first to run "
                    "first",
                    names_of(files)));
  }
  std::rotate(files.begin(), first, first + 1);
  std::vector<std::string> names;
  names.reserve(files.size());
  for (const Outline& file : files) names.push_back(file.path);
  return names;
}

void start_project_at_main(Program& program) {
  for (const Symbol& symbol : program.symbols) {
    if (!program.image.entry && symbol.name == "main" && symbol.global &&
        program.image.word_at(symbol.address)) {
      program.image.entry = symbol.address;
    }
  }
}

void point_to_siblings(Assembly& assembly) {
  constexpr std::string_view undefined = "undefined label '";
  const auto is_undefined = [&](const Diagnostic& d) { return d.message.starts_with(undefined); };
  if (std::ranges::none_of(assembly.diagnostics, is_undefined)) return;

  const Sources& sources = assembly.program.sources;
  std::vector<Outline> siblings;
  try {
    for (const fs::path& path : sources_in(fs::path(sources[0].name()).parent_path())) {
      const auto is_this = [&](const SourceFile& file) { return are_one_file(file.name(), path); };
      if (std::ranges::none_of(sources, is_this)) siblings.push_back(outline_of(path));
    }
  } catch (const UsageError&) {
    return;  // it was only for a hint
  }
  // Another program is likely to have a `loop` or a `done` of its own, which is no help.
  const bool has_main = assembly.program.address_of("main").has_value();
  const auto mains = std::ranges::count_if(siblings, &Outline::has_main) + (has_main ? 1 : 0);
  for (Diagnostic& diagnostic : assembly.diagnostics) {
    if (!is_undefined(diagnostic)) continue;
    const std::string& message = diagnostic.message;
    const std::string label =
        message.substr(undefined.size(), message.size() - undefined.size() - 1);
    for (const Outline& sibling : siblings) {
      if (!sibling.names.contains(label) || (has_main && sibling.has_main())) continue;
      if (!diagnostic.hint.empty() && !sibling.globals.contains(label)) continue;
      diagnostic.hint =
          fmt::format("{} defines it; name that file too{}", printable(sibling.path.native()),
                      mains == 1 ? ", or run the folder" : "");
    }
  }
}

}  // namespace mipsoc
