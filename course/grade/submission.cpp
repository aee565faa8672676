#include "course/grade/submission.h"

#include <functional>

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

Sources harness_of(const TestSpec& test) {
  Sources sources;
  for (const std::string& path : test.harness) sources.push_back(SourceFile::read(path));
  return sources;
}

// The assembler makes a message of whatever an include throws, but only a BadSubmission may be one.
Assembly assemble_after_harness(const TestSpec& test, const Sources& own,
                                const std::function<SourceFile(const std::string&)>& include) {
  Sources sources = harness_of(test);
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

Submission::Submission(const Handin& handin, const Spec& spec)
    : spec_(spec), chooser_(handin, spec) {
  const std::string& path = handin.path;
  reading_submission([&] {
    const fs::file_status status = fs::symlink_status(path);
    if (is_symlink(status)) throw BadSubmission("this is a link, which is not followed");
    if (is_directory(status)) {
      folder_ = path;
      for (const std::string& file : chooser_.sources()) sources_.push_back(SourceFile::read(file));
    } else if (is_regular_file(status)) {
      sources_.push_back(SourceFile::read(path));
    } else {
      throw BadSubmission("this is not a file or a folder");
    }
  });
  for (const SourceFile& source : sources_) own_files_.insert(source.name());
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
  if (const std::string* provided = spec_.provided_as(path)) return SourceFile::read(*provided);
  if (fs::path(path).lexically_normal().parent_path() == folder_)
    path = chooser_.newest_upload(fs::path(path).filename()).value_or(path);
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
  return assemble(harness_of(test), test.settings.assembler_options());
}

Assembly assemble_reference(const Spec& spec, const TestSpec& test) {
  if (spec.is_c()) return build_c_reference(spec, test);
  return assemble_after_harness(
      test, {SourceFile::read(test.reference.path)}, [&spec](const std::string& path) {
        const std::string* provided = spec.provided_as(path);
        return reading_submission(
            [&] { return SourceFile::read(provided != nullptr ? *provided : path); });
      });
}

}  // namespace mipsoc
