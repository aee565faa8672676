#include "app/workbench/drafts.h"

#include <algorithm>
#include <filesystem>

#include "app/output_file.h"

namespace mipsoc {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view replacement_character = "\xef\xbf\xbd";

}  // namespace

SourceFile Drafts::read(const std::string& path) {
  if (!files_.contains(path)) {
    const std::string text(SourceFile::read(path).text());
    files_[path] = {text, text};
  }
  return {path, files_[path].draft};
}

Drafts::File& Drafts::known(const std::string& path) {
  const auto file = files_.find(path);
  if (file == files_.end()) throw std::runtime_error(path + " is not one of the program's files.");
  return file->second;
}

// The draft keeps the file's own line ends.
void Drafts::edit(const std::string& path, const std::string& text) {
  File& file = known(path);
  const bool windows = file.on_disk.find("\r\n") != std::string::npos;
  file.draft.clear();
  for (const char c : text) c == '\n' && windows ? file.draft += "\r\n" : file.draft += c;
}

void Drafts::save(const std::string& path) {
  File& file = known(path);
  if (SourceFile::read(path).text() != file.on_disk) {
    throw std::runtime_error("Not saved: " + path +
                             " has changed on disk. Reload takes that version.");
  }
  if (file.draft.find(replacement_character) != std::string::npos &&
      file.on_disk.find(replacement_character) == std::string::npos) {
    throw std::runtime_error("Not saved: " + path +
                             " is not UTF-8, and what shows as \ufffd would be lost.");
  }
  write_file(fs::canonical(path), file.draft);
  file.on_disk = file.draft;
}

bool Drafts::unsaved() const {
  return std::ranges::any_of(files_,
                             [](auto& file) { return file.second.draft != file.second.on_disk; });
}

}  // namespace mipsoc
