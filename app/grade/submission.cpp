#include "app/grade/submission.h"

#include <fmt/format.h>

#include <algorithm>

#include "assembler/lexer.h"
#include "soc/file_system.h"

namespace mipsoc {
namespace {

namespace fs = std::filesystem;

// Sorted, and without links or what archivers and editors leave behind.
std::vector<fs::path> files_under(const fs::path& folder) {
  constexpr size_t most = 10'000;
  std::vector<fs::path> files;
  size_t seen = 0;
  for (auto entry = fs::recursive_directory_iterator(folder); entry != end(entry); ++entry) {
    if (++seen > most) throw std::runtime_error(fmt::format("the folder has over {} files", most));
    const std::string name = entry->path().filename();
    if (name.starts_with('.') || name == "__MACOSX") {
      entry.disable_recursion_pending();
    } else if (is_regular_file(entry->symlink_status())) {
      files.push_back(entry->path());
    }
  }
  std::sort(files.begin(), files.end());
  return files;
}

std::string lower_name(const fs::path& path) { return to_lower(path.filename().string()); }

bool looks_like_source(const fs::path& path) {
  std::string name = lower_name(path);
  if (name.ends_with(".txt")) name.resize(name.size() - 4);  // Notepad adds it
  const fs::path extension = fs::path(name).extension();
  return extension == ".asm" || extension == ".s" || extension == ".mips" || extension == ".sv";
}

}  // namespace

Submission::Submission(const std::string& path, const Spec& spec) : spec_(spec) {
  const fs::file_status status = fs::symlink_status(path);
  if (is_symlink(status)) throw std::runtime_error("this is a link, which is not followed");
  if (is_regular_file(status)) {
    files_ = {path};
  } else if (is_directory(status)) {
    folder_ = path;
    choose_from_folder();
  } else {
    throw std::runtime_error("this is not a file or a folder");
  }
}

void Submission::choose_from_folder() {
  const std::vector<fs::path> all = files_under(folder_);
  const auto matching = [&all](const std::function<bool(const fs::path&)>& wanted) {
    std::vector<std::string> found;
    std::copy_if(all.begin(), all.end(), std::back_inserter(found), wanted);
    return found;
  };
  const std::vector<std::string> sources = matching([this](const fs::path& file) {
    const auto same_name = [&](const std::string& given) {
      return lower_name(given) == lower_name(file);
    };
    return looks_like_source(file) &&
           std::none_of(spec_.provided.begin(), spec_.provided.end(), same_name);
  });

  const std::vector<std::string> wanted =
      spec_.sources.empty() ? std::vector<std::string>{"main.asm"} : spec_.sources;
  for (const std::string& name : wanted) {
    std::vector<std::string> found =
        matching([&](const fs::path& file) { return file == fs::path(folder_) / name; });
    if (found.empty())
      found = matching([&](const fs::path& file) { return lower_name(file) == lower_name(name); });
    if (found.empty() && wanted.size() == 1) {
      found = sources;
      if (found.size() == 1 && !spec_.sources.empty())
        note_ = fmt::format("there is no {}, so {} was marked", name, found[0]);
    }
    if (found.empty()) throw std::runtime_error("there is no " + name + " in this folder");
    if (found.size() > 1) {
      found.resize(std::min<size_t>(found.size(), 5));
      throw std::runtime_error(
          fmt::format("it is not clear which file is {}: {}", name, fmt::join(found, ", ")));
    }
    files_.push_back(found[0]);
  }
}

Assembly Submission::assemble_for(const TestSpec& test) const {
  Sources sources;
  for (const std::string& path : test.harness) sources.push_back(SourceFile::read(path));
  for (const std::string& path : files_) sources.push_back(SourceFile::read(path));

  AssemblerOptions options{test.settings.map, test.settings.soc.machine.delay_slot};
  options.read_include = [&](const std::string& path, size_t from) {
    return from < test.harness.size() ? SourceFile::read(path) : read_include(path);
  };
  return assemble(std::move(sources), options);
}

// The course's own copy of a file wins over the student's.
SourceFile Submission::read_include(const std::string& path) const {
  for (const std::string& provided : spec_.provided) {
    if (lower_name(provided) == lower_name(path)) return SourceFile::read(provided);
  }
  const auto inside = folder_.empty() ? std::nullopt : resolve_inside({folder_}, path);
  if (!inside || !is_regular_file(*inside)) {
    throw std::runtime_error(
        "this is not a file of the submission, or one that the assignment provides");
  }
  return SourceFile::read(path);
}

}  // namespace mipsoc
