#include "course/grade/file_chooser.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <set>

#include "assembler/lexer.h"
#include "assembler/recognizer.h"
#include "compiler/languages.h"
#include "course/grade/marks.h"

namespace mipsoc {
namespace {

namespace fs = std::filesystem;

// Sorted, and without links or what archivers and editors leave behind. One folder is open at a
// time, and they are read in order, so that neither the host's limits nor its order can show.
std::vector<fs::path> files_under(const fs::path& top) {
  constexpr size_t most = 10'000, deepest = 64;
  std::vector<fs::path> files;
  std::set<std::pair<size_t, fs::path>> folders = {{0, top}};  // with their depths
  for (size_t seen = 0; !folders.empty();) {
    const auto [depth, folder] = folders.extract(folders.begin()).value();
    if (depth > deepest)
      throw BadSubmission(fmt::format("its folders are nested over {} deep", deepest));
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != end(entry);) {
      if (++seen > most) throw BadSubmission(fmt::format("the folder has over {} files", most));
      const std::string name = entry->path().filename();
      if (!name.starts_with('.') && name != "__MACOSX") {
        const fs::file_status status = entry->symlink_status(error);
        if (is_regular_file(status)) files.push_back(entry->path());
        if (is_directory(status)) folders.emplace(depth + 1, entry->path());
      }
      if (!error) entry.increment(error);
    }
    if (error) throw std::system_error(error, "cannot read the folder " + folder.string());
  }
  std::sort(files.begin(), files.end());
  return files;
}

std::string lower_name(const fs::path& path) { return to_lower(path.filename().string()); }

// Canvas makes the name of a second main.asm main-1.asm, and from the eighth on adds a UUID. Moodle
// and browsers make it main (1).asm.
bool is_copy_of(const std::string& upload, const std::string& name) {
  const size_t dot = std::min(name.find('.'), name.size());
  if (upload.size() < name.size() || !upload.starts_with(name.substr(0, dot)) ||
      !upload.ends_with(name.substr(dot)))
    return false;
  const std::string suffix = upload.substr(dot, upload.size() - name.size());
  const bool is_uuid = suffix.size() == 37 && std::ranges::count(suffix, '-') == 5;
  return suffix.find_first_not_of(is_uuid ? "-0123456789abcdef" : "-0123456789 ()") ==
             std::string::npos &&
         suffix.find_first_of("0123456789") != 0;
}

std::vector<fs::path> those_of(std::vector<fs::path> files,
                               const std::function<bool(const fs::path&)>& wanted) {
  std::erase_if(files, std::not_fn(wanted));
  return files;
}

// So that main.asm wins over old/main.asm, however deep the two lie.
std::vector<fs::path> shallowest(const std::vector<fs::path>& files) {
  if (files.empty()) return {};
  const auto depth = [](const fs::path& file) { return std::ranges::count(file.native(), '/'); };
  const auto least = depth(*std::ranges::min_element(files, {}, depth));
  return those_of(files, [&](const fs::path& file) { return depth(file) == least; });
}

std::string some_of(const std::vector<fs::path>& files) {
  std::string list;
  for (size_t n = 0; n < std::min<size_t>(files.size(), 5); ++n)
    list += (n == 0 ? "" : ", ") + files[n].native();
  return list;
}

}  // namespace

bool named_like_source(const Spec& spec, const fs::path& file) {
  std::string name = lower_name(file);
  if (std::ranges::count(spec.sources, name, lower_name) != 0) return true;
  if (name.ends_with(".txt")) name.resize(name.size() - 4);  // Notepad adds it
  if (spec.is_c()) return is_c_source(name);
  if (!spec.design.choices.empty()) return name.ends_with(".ini");
  if (!spec.testbench.empty()) return name.ends_with(".sv") || name.ends_with(".v");
  return name.ends_with(".asm") || name.ends_with(".s") || name.ends_with(".mips");
}

bool holds_source(const fs::path& file) {
  return file.extension() != ".html" && file_size(file) < 1 << 20 &&
         looks_like_program(read_bytes(file));
}

std::vector<std::string> FileChooser::sources() {
  const Paths all = files_under(handin_.path);
  if (spec_.sources.empty()) return {find("main.asm", all)};
  std::vector<std::string> found;
  found.reserve(spec_.sources.size());
  for (const std::string& name : spec_.sources) found.push_back(find(name, all));
  return found;
}

std::string FileChooser::find(const std::string& name, const Paths& all) {
  const Paths namesakes =
      those_of(all, [&](const fs::path& file) { return lower_name(file) == lower_name(name); });
  const fs::path at_top = newest_upload(name).value_or(fs::path(handin_.path) / name);
  Paths found = std::ranges::count(all, at_top) != 0 ? Paths{at_top} : shallowest(namesakes);
  if (found.empty() && spec_.sources.size() <= 1) found = stand_ins(name, all);

  if (all.empty()) throw BadSubmission("there is no " + name + " in this folder");
  if (found.empty())
    throw BadSubmission(fmt::format("there is no {}, only {}", name, some_of(all)));
  if (found.size() > 1)
    throw BadSubmission(fmt::format("it is not clear which file is {}: {}", name, some_of(found)));

  const Paths others = those_of(namesakes, [&](const fs::path& file) {
    return file != found[0] && file.parent_path() != handin_.path;
  });
  if (!others.empty())
    add_note(note_, fmt::format("{} was marked, and not {}", found[0].native(), some_of(others)));
  return found[0];
}

// What may be the only source, when nothing has its name.
FileChooser::Paths FileChooser::stand_ins(const std::string& name, Paths all) {
  std::erase_if(all, [&](const fs::path& file) { return spec_.provided_as(file) != nullptr; });
  Paths found = those_of(all, [&](const fs::path& file) { return named_like_source(spec_, file); });
  if (found.empty()) found = those_of(all, holds_source);
  if (spec_.sources.empty()) return without_older_uploads(std::move(found));

  // Beside sort.asm, the sum.asm is sum.s or jane_sum.asm.
  const std::string stem = lower_name(fs::path(name).stem());
  const Paths alike = those_of(found, [&](const fs::path& file) {
    return lower_name(file.stem()).find(stem) != std::string::npos;
  });
  found = without_older_uploads(alike.empty() ? found : alike);
  if (found.size() == 1)
    add_note(note_, fmt::format("there is no {}, so {} was marked", name, found[0].native()));
  return found;
}

// If they are all copies of one of them, the newest alone.
FileChooser::Paths FileChooser::without_older_uploads(Paths files) {
  if (files.size() < 2) return files;
  const fs::path first = *std::ranges::min_element(
      files, {}, [](const fs::path& file) { return file.native().size(); });
  const auto is_copy = [&](const fs::path& file) {
    return file.parent_path() == handin_.path && is_copy_of(lower_name(file), lower_name(first));
  };
  if (!std::ranges::all_of(files, is_copy)) return files;
  const std::optional<std::string> newest = newest_upload(first.filename());
  return newest ? Paths{*newest} : files;
}

std::optional<std::string> FileChooser::newest_upload(const std::string& name) {
  for (const std::string& upload : handin_.uploads) {
    const bool renamed = lower_name(upload) != to_lower(name);
    const bool is_another = std::ranges::count(spec_.sources, lower_name(upload), lower_name) != 0;
    if (renamed && (is_another || !is_copy_of(lower_name(upload), to_lower(name)))) continue;
    const std::string note = fmt::format("{} was taken for {}", upload, name);
    if (renamed && note_.find(note) == std::string::npos) add_note(note_, note);
    return fs::path(handin_.path) / upload;
  }
  return std::nullopt;
}

}  // namespace mipsoc
