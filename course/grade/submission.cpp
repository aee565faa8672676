#include "course/grade/submission.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "assembler/lexer.h"
#include "assembler/recognizer.h"
#include "compiler/languages.h"
#include "course/grade/c_program.h"
#include "course/grade/host_trouble.h"
#include "course/grade/marks.h"
#include "soc/file_system.h"

namespace mipsoc {
namespace {

namespace fs = std::filesystem;

// Runs `action`, which reads some of a submission. What stops it is the student's, unless it is the
// host's.
template <class Action>
auto reading_submission(const Action& action) {
  try {
    return action();
  } catch (const std::system_error& error) {
    if (is_host_trouble(error.code().value())) throw;
    throw BadSubmission(error.what());
  } catch (const std::runtime_error& error) {
    throw BadSubmission(error.what());
  }
}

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

bool looks_like_c(const fs::path& path) {
  return is_c_source(to_lower(path.extension() == ".txt" ? path.stem().native() : path.native()));
}

// Whatever its name is, as a file that is handed in by itself may be.
bool holds_source(const fs::path& path) {
  return path.extension() != ".html" && file_size(path) < 1 << 20 &&
         looks_like_program(read_bytes(path));
}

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

// The top of a zip is not the top of the folder, so main.asm must win over old/main.asm there too.
void keep_shallowest(std::vector<std::string>& files, const std::string& name) {
  if (files.empty() || lower_name(files[0]) != lower_name(name)) return;
  const auto depth = [](const std::string& file) { return std::ranges::count(file, '/'); };
  const auto least = depth(*std::ranges::min_element(files, {}, depth));
  std::erase_if(files, [&](const std::string& file) { return depth(file) > least; });
}

std::string some_of(std::vector<std::string> files) {
  files.resize(std::min<size_t>(files.size(), 5));
  return fmt::format("{}", fmt::join(files, ", "));
}

// The course's own copy of a file wins over the student's.
const std::string* provided_as(const Spec& spec, const std::string& path) {
  const auto found = std::ranges::find(spec.provided, lower_name(path), lower_name);
  return found == spec.provided.end() ? nullptr : &*found;
}

// The assembler makes a message of whatever an include throws, but only a BadSubmission may be one.
Assembly assemble_after_harness(const TestSpec& test, const Sources& own,
                                const std::function<SourceFile(const std::string&)>& include) {
  Sources sources;
  for (const std::string& path : test.harness) sources.push_back(SourceFile::read(path));
  sources.insert(sources.end(), own.begin(), own.end());

  std::exception_ptr trouble;
  AssemblerOptions options = test.settings.assembler_options();
  options.harness_files = test.harness.size();
  options.read_include = [&](const std::string& path, size_t from) {
    try {
      return from < test.harness.size() ? SourceFile::read(path) : include(path);
    } catch (const BadSubmission&) {
      throw;
    } catch (const std::runtime_error&) {
      trouble = std::current_exception();
      throw;
    }
  };
  Assembly assembly = assemble(std::move(sources), options);
  if (trouble) std::rethrow_exception(trouble);
  return assembly;
}

}  // namespace

bool looks_like_source(const fs::path& path) {
  std::string name = lower_name(path);
  if (name.ends_with(".txt")) name.resize(name.size() - 4);  // Notepad adds it
  const fs::path extension = fs::path(name).extension();
  return extension == ".asm" || extension == ".s" || extension == ".mips" || extension == ".sv";
}

Submission::Submission(const Handin& handin, const Spec& spec)
    : handin_(handin), spec_(spec), note_(handin.note) {
  const std::string& path = handin.path;
  reading_submission([&] {
    const fs::file_status status = fs::symlink_status(path);
    if (is_symlink(status)) throw BadSubmission("this is a link, which is not followed");
    if (is_directory(status)) {
      folder_ = path;
      for (const std::string& file : choose_from_folder())
        sources_.push_back(SourceFile::read(file));
    } else if (is_regular_file(status)) {
      sources_.push_back(SourceFile::read(path));
    } else {
      throw BadSubmission("this is not a file or a folder");
    }
  });
  for (const SourceFile& source : sources_) own_files_.insert(source.name());
}

std::optional<std::string> Submission::newest_upload(const std::string& name) {
  for (const std::string& upload : handin_.uploads) {
    const bool renamed = lower_name(upload) != to_lower(name);
    const bool is_another = std::ranges::count(spec_.sources, lower_name(upload), lower_name) != 0;
    if (renamed && (is_another || !is_copy_of(lower_name(upload), to_lower(name)))) continue;
    const std::string note = fmt::format("{} was taken for {}", upload, name);
    if (renamed && note_.find(note) == std::string::npos) add_note(note_, note);
    return fs::path(folder_) / upload;
  }
  return std::nullopt;
}

// If they are all copies of one of them, the newest alone.
std::vector<std::string> Submission::without_older_uploads(std::vector<std::string> files) {
  if (files.size() < 2) return files;
  const fs::path first = *std::ranges::min_element(files, {}, &std::string::size);
  const auto is_copy = [&](const fs::path& file) {
    return file.parent_path() == folder_ && is_copy_of(lower_name(file), lower_name(first));
  };
  if (!std::ranges::all_of(files, is_copy)) return files;
  const std::optional<std::string> newest = newest_upload(first.filename());
  return newest ? std::vector{*newest} : files;
}

// `others` are worth naming if none is found.
static void require_one(const std::string& name, const std::vector<std::string>& found,
                        const std::vector<fs::path>& others) {
  if (found.empty() && !others.empty())
    throw BadSubmission(
        fmt::format("there is no {}, only {}", name, some_of({others.begin(), others.end()})));
  if (found.empty()) throw BadSubmission("there is no " + name + " in this folder");
  if (found.size() > 1)
    throw BadSubmission(fmt::format("it is not clear which file is {}: {}", name, some_of(found)));
}

std::vector<std::string> Submission::choose_from_folder() {
  const std::vector<fs::path> all = files_under(folder_);
  const auto matching = [&all](const std::function<bool(const fs::path&)>& wanted) {
    std::vector<std::string> found;
    std::copy_if(all.begin(), all.end(), std::back_inserter(found), wanted);
    return found;
  };
  const auto sources = [&](bool (*is_source)(const fs::path&)) {
    return matching([&](const fs::path& file) {
      return provided_as(spec_, file) == nullptr && is_source(file);
    });
  };

  const std::vector<std::string> wanted =
      spec_.sources.empty() ? std::vector<std::string>{"main.asm"} : spec_.sources;
  std::vector<std::string> chosen;
  for (const std::string& name : wanted) {
    const fs::path at_top = newest_upload(name).value_or(fs::path(folder_) / name);
    std::vector<std::string> found = matching([&](const fs::path& file) { return file == at_top; });
    if (found.empty())
      found = matching([&](const fs::path& file) { return lower_name(file) == lower_name(name); });
    if (found.empty() && wanted.size() == 1) {
      found = sources(spec_.is_c() ? looks_like_c : looks_like_source);
      if (found.empty() && handin_.unpacked) found = sources(holds_source);
      found = without_older_uploads(std::move(found));
      if (found.size() == 1 && !spec_.sources.empty())
        add_note(note_, fmt::format("there is no {}, so {} was marked", name, found[0]));
    }
    if (handin_.unpacked) keep_shallowest(found, name);
    require_one(name, found, handin_.unpacked ? all : std::vector<fs::path>());
    chosen.push_back(found[0]);

    const std::vector<std::string> namesakes = matching([&](const fs::path& file) {
      return file != found[0] && lower_name(file) == lower_name(name) &&
             file.parent_path() != folder_;
    });
    if (handin_.unpacked && !namesakes.empty())
      add_note(note_, fmt::format("{} was marked, and not {}", found[0], some_of(namesakes)));
  }
  return chosen;
}

Assembly Submission::assemble_for(const TestSpec& test) {
  if (spec_.is_c())
    return build_c(
        spec_, test,
        {sources_, spec_.sources, folder_, std::bind_front(&Submission::read_include, this)});
  return assemble_after_harness(test, spec_.design.choices.empty() ? sources_ : Sources(),
                                [this](const std::string& path) { return read_include(path); });
}

OwnCode Submission::own_code_of(const Program& program) const {
  OwnCode own{program};
  for (const SourceFile& source : program.sources)
    own.files.push_back(own_files_.contains(source.name()));
  return own;
}

SourceFile Submission::read_include(std::string path) {
  if (const std::string* provided = provided_as(spec_, path)) return SourceFile::read(*provided);
  if (fs::path(path).lexically_normal().parent_path() == folder_)
    path = newest_upload(fs::path(path).filename()).value_or(path);
  own_files_.insert(path);
  return reading_submission([&] {
    const auto inside = folder_.empty() ? std::nullopt : resolve_inside({folder_}, path);
    if (!inside || !is_regular_file(*inside)) {
      throw BadSubmission(
          "this is not a file of the submission, or one that the assignment provides");
    }
    return SourceFile::read(path);
  });
}

Assembly assemble_harness(const TestSpec& test) {
  Sources sources;
  for (const std::string& path : test.harness) sources.push_back(SourceFile::read(path));
  return assemble(std::move(sources), test.settings.assembler_options());
}

Assembly assemble_reference(const Spec& spec, const TestSpec& test) {
  if (spec.is_c()) return build_c_reference(spec, test);
  return assemble_after_harness(
      test, {SourceFile::read(test.reference.path)}, [&spec](const std::string& path) {
        const std::string* provided = provided_as(spec, path);
        return reading_submission(
            [&] { return SourceFile::read(provided != nullptr ? *provided : path); });
      });
}

}  // namespace mipsoc
