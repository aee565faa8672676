#include "course/grade/c_program.h"

#include <fmt/core.h>

#include <algorithm>

#include "assembler/dwarf.h"
#include "assembler/elf.h"
#include "assembler/lexer.h"
#include "compiler/confinement.h"
#include "course/grade/confined_compiler.h"
#include "course/grade/marks.h"
#include "support/failure.h"

namespace mipsoc {
namespace {

namespace fs = std::filesystem;

// The name in a line such as: #include "list.h"
std::string_view included_by(std::string_view line) {
  const auto take = [&](std::string_view word) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    const bool found = line.starts_with(word);
    if (found) line.remove_prefix(word.size());
    return found;
  };
  if (!take("#") || !take("include") || (!take("\"") && !take("<"))) return {};
  return line.substr(0, line.find_first_of("\">"));
}

// Each has its proper name, in the subfolder where it was found.
std::vector<std::string> staged_names(const CSources& sources) {
  std::vector<std::string> names;
  for (const SourceFile& file : sources.files) {
    const fs::path folder =
        sources.folder.empty()
            ? ""
            : fs::path(file.name()).parent_path().lexically_relative(sources.folder);
    names.push_back(
        (folder / fs::path(sources.names.at(names.size())).filename()).lexically_normal());
  }
  return names;
}

// Not outside the folder, nor as another file's folder or inside one, nor under a name that no host
// has.
bool can_stage(const fs::path& path, const StagedFiles& staged) {
  const std::string& name = path.native();
  const auto clashes = [&](const auto& other) {
    return (name + "/").starts_with(other.first + "/") || other.first.starts_with(name + "/");
  };
  return path.is_relative() && !name.starts_with("..") && path.has_filename() &&
         name.size() <= 200 && name.find('\0') == std::string::npos &&
         std::ranges::none_of(staged, clashes);
}

// The folders in which the compiler looks for what `file` includes.
std::vector<fs::path> searched_from(const SourceFile& file, const Spec& spec) {
  std::vector<fs::path> folders = {fs::path(file.name()).parent_path()};
  for (const std::string& flag : spec.cflags) {
    if (flag.starts_with("-I")) folders.emplace_back(flag.substr(2));
  }
  return folders;
}

// The files, and those that they seem to include. That is only to find them: the compiler cannot
// reach one that this misses.
StagedFiles stage_with_headers(const Spec& spec, const CSources& sources) {
  constexpr size_t most_bytes = 32 << 20, most_tries = 10'000;
  StagedFiles staged;
  std::deque<SourceFile> unread;
  size_t bytes = 0;
  const auto add = [&](const std::string& name, const SourceFile& file) {
    if (!file.why_not_text().empty())
      throw BadSubmission(name + ": " + std::string(file.why_not_text()));
    bytes += file.text().size();
    if (bytes > most_bytes) throw BadSubmission("its sources are over 32 MiB");
    if (staged.emplace(name, file.text()).second)
      unread.emplace_back(name, std::string(file.text()));
  };
  for (size_t n = 0; const std::string& name : staged_names(sources)) add(name, sources.files[n++]);

  std::set<std::string> tried;
  for (; !unread.empty(); unread.pop_front()) {
    const SourceFile& file = unread.front();
    const std::vector<fs::path> folders = searched_from(file, spec);
    for (uint32_t line = 1; line <= file.line_count() && tried.size() < most_tries; ++line) {
      const std::string_view header = included_by(file.line(line));
      for (const fs::path& folder : header.empty() ? std::vector<fs::path>() : folders) {
        const fs::path name = (folder / header).lexically_normal();
        if (!tried.insert(name).second || !can_stage(name, staged)) continue;
        std::optional<SourceFile> found;
        try {
          found = sources.read_include(fs::path(sources.folder) / name);
        } catch (const BadSubmission&) {
          continue;  // it may be the toolchain's, or in a comment
        }
        add(name, *found);
      }
    }
  }
  return staged;
}

// A harness or a reference, with the headers beside it. `read` hears of each.
CSources course_sources(const Spec& spec, const std::string& path,
                        std::vector<std::string>* read = nullptr) {
  const auto include = [&spec, read](const fs::path& header) {
    const std::string* provided = spec.provided_as(header);
    const std::string found = provided != nullptr ? *provided : header.native();
    if (!fs::is_regular_file(found)) throw BadSubmission("there is no such file");
    if (read != nullptr) read->push_back(found);
    return SourceFile::read(found);
  };
  return {
      {SourceFile::read(path)}, {fs::path(path).filename()}, fs::path(path).parent_path(), include};
}

bool is_header(const std::string& name) {
  return to_lower(fs::path(name).extension().native()).starts_with(".h");
}

struct Objects {
  void compile(const Spec& spec, const StagedFiles& staged, const std::vector<std::string>& names,
               bool with_lines) {
    for (const std::string& name : names) {
      if (is_header(name)) continue;
      Compilation compilation{{name}, spec.cflags};
      const std::string folder = fs::path(name).parent_path();  // which no count may depend on
      if (!folder.empty()) compilation.flags.push_back("-fmacro-prefix-map=" + folder + "/=");
      compilation.flags.insert(compilation.flags.end(), {"-c", with_lines ? "-g" : "-g0"});
      const CompilerResult& result = compile_confined(staged, compilation);
      if (result.output.empty()) throw BadSubmission("it does not compile\n" + result.fault);
      files[link.files.emplace_back(fmt::format("{}-{}.o", files.size() + 1,
                                                fs::path(name).stem().native()))] = result.output;
      cpp = cpp || language_of(name) == "c++";
    }
  }

  void compile_harness(const Spec& spec, const TestSpec& test) {
    for (const std::string& path : test.harness) {
      try {
        const CSources sources = course_sources(spec, path);
        compile(spec, stage_with_headers(spec, sources), staged_names(sources), false);
      } catch (const BadSubmission& fault) {
        throw Failure(status::assembly_error,
                      fmt::format("the harness {}: {}", path, fault.what()));
      }
    }
  }

  StagedFiles files;
  Compilation link;
  bool cpp = false;
};

Assembly refused(const std::string& why) {
  Assembly assembly;
  assembly.diagnostics.push_back(
      {Diagnostic::Severity::error, {}, "it does not link\n" + why, {}, {}});
  return assembly;
}

}  // namespace

Assembly build_c(const Spec& spec, const TestSpec& test, const CSources& sources) {
  Objects objects;
  objects.compile_harness(spec, test);
  const StagedFiles staged = stage_with_headers(spec, sources);
  objects.compile(spec, staged, staged_names(sources), true);
  objects.link.flags = spec.cflags;
  if (objects.cpp) objects.link.flags.emplace_back("-lstdc++");
  const CompilerResult& linked = compile_confined(objects.files, objects.link);
  if (linked.output.empty())
    return refused(linked.fault.substr(0, linked.fault.find("\ncollect2: ")));

  Assembly assembly;
  try {
    assembly.program = load_elf(SourceFile(sources.names[0], linked.output));
  } catch (const std::runtime_error& error) {
    return refused(error.what());
  }
  assembly.ok = true;
  // A static function of the submission's must not be taken for a label of the harness.
  std::ranges::stable_partition(assembly.program.symbols, &Symbol::global);
  assembly.program.find_lines = [staged](const Program& program) {
    return read_dwarf(program, [&](const std::string& path, bool /*is_unit*/) {
      const auto file = staged.find(fs::path(path).lexically_relative(staged_folder));
      return file == staged.end() ? std::nullopt
                                  : std::optional(SourceFile(file->first, file->second));
    });
  };
  return assembly;
}

Assembly build_c_reference(const Spec& spec, const TestSpec& test) {
  try {
    Assembly assembly = build_c(spec, test, course_sources(spec, test.reference.path));
    if (!assembly.ok) throw BadSubmission(assembly.diagnostics[0].message);
    return assembly;
  } catch (const BadSubmission& fault) {
    throw Failure(status::assembly_error,
                  fmt::format("the reference {}: {}", test.reference.path, fault.what()));
  }
}

void check_c_spec(const Spec& spec) {
  require_confinement();
  for (const TestSpec& test : spec.tests) {
    const char* fault = nullptr;
    if (!test.settings.soc.machine.delay_slot || test.settings.map.compact())
      fault = "needs delay-slot on and the default memory map";
    if (test.instructions.any() || test.convention != Convention::unchecked)
      fault = "cannot have rules for instructions or calls";
    if (fault != nullptr)
      throw UsageError(fmt::format("{}: test {} is of C, so it {}", spec.inputs[0],
                                   in_quotes(test.name), fault));
    Objects().compile_harness(spec, test);
  }
  // Flags that fail would fail the whole class.
  const bool cpp = std::ranges::count(spec.sources, "c++", language_of) != 0;
  const std::string name = cpp ? "empty.cpp" : "empty.c";
  Compilation empty{{name}, spec.cflags};
  empty.flags.emplace_back("-Wl,--unresolved-symbols=ignore-all");  // a harness may have them
  const CompilerResult& result =
      compile_confined({{name, cpp ? "int main() {}\n" : "int main(void) { return 0; }\n"}}, empty);
  if (result.output.empty())
    throw UsageError(
        fmt::format("{}: with its cflags, no program compiles\n{}", spec.inputs[0], result.fault));
}

std::vector<std::string> c_files_of(const Spec& spec) {
  std::vector<std::string> files;
  for (const TestSpec& test : spec.tests) {
    std::vector<std::string> paths = test.harness;
    if (!test.reference.path.empty()) paths.push_back(test.reference.path);
    for (const std::string& path : paths)
      stage_with_headers(spec, course_sources(spec, path, &files));
  }
  return files;
}

}  // namespace mipsoc
