#include "course/lms/autograder.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <filesystem>
#include <fstream>

#include "course/grade/c_program.h"
#include "course/grade/marker.h"
#include "course/grade/spec_checks.h"
#include "course/grade/submission.h"
#include "course/lms/zip_file.h"
#include "support/failure.h"

namespace mipsoc {
namespace {

namespace fs = std::filesystem;

// It ends by marking an empty folder, so that a fault shows now and not at a student's first try.
constexpr std::string_view setup_script = R"sh(#!/usr/bin/env bash
set -euo pipefail
cd /autograder/source
chmod +x mipsoc/bin/mipsoc mipsoc/lib/ld.so
{packages}mipsoc/bin/mipsoc grade --quiet {spec} "$(mktemp -d)"
)sh";

constexpr std::string_view verilator_setup = R"sh(apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends verilator g++ make
if dpkg --compare-versions "$(verilator --version | cut -d ' ' -f 2)" lt 5.006; then
  echo "This needs Verilator 5.006 or later: choose a newer base image." >&2
  exit 1
fi
)sh";

constexpr std::string_view compiler_setup = R"sh(apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends g++-mipsel-linux-gnu
)sh";

constexpr std::string_view run_script = R"sh(#!/usr/bin/env bash
set -euo pipefail
cd /autograder/source
# A student's own numbers follow from their address, and a group's from the first of its members'.
student=$(grep -so '"email": *"[^"]*"' ../submission_metadata.json | cut -d '"' -f 4 | sort | head -n 1) || true
exec mipsoc/bin/mipsoc grade {spec} /autograder/submission --student "${{student:-nobody}}" \
  --gradescope /autograder/results/results.json
)sh";

void add_files_under(const fs::path& folder, std::vector<std::string>& files) {
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files.push_back(entry.path());
  }
}

// With those that they include.
std::vector<std::string> files_of(const Spec& spec) {
  std::vector<std::string> files = spec.is_c() ? c_files_of(spec) : std::vector<std::string>();
  files.insert(files.begin(), spec.inputs.begin(), spec.inputs.end());
  for (const TestSpec& test : spec.tests) {
    const Assembly assembly = spec.is_c()                   ? Assembly()
                              : test.reference.path.empty() ? assemble_harness(test)
                                                            : assemble_reference(spec, test);
    for (const SourceFile& source : assembly.program.sources) files.push_back(source.name());
    for (const std::string& folder : test.settings.soc.allowed_dirs) add_files_under(folder, files);
  }
  return files;
}

// Where the spec's folder goes: deep enough that every ../ stays inside.
fs::path home_for(const fs::path& folder, const std::vector<fs::path>& names) {
  ptrdiff_t levels = 0;
  for (const fs::path& name : names)
    levels = std::max(levels, std::ranges::count(name.lexically_normal(), ".."));
  fs::path home = "course";
  const std::vector<fs::path> parts(std::next(folder.begin()), folder.end());
  for (auto part = parts.end() - std::min(levels, std::ssize(parts)); part != parts.end(); ++part)
    home /= *part;
  return home;
}

}  // namespace

Autograder make_autograder(const std::string& spec_path, const std::string& bundle) {
  // A file that is named relative to the spec then starts with this, and no other does.
  const fs::path folder = fs::weakly_canonical(fs::absolute(spec_path).parent_path());
  const std::string start = folder / "./";
  const std::string name = fs::path(spec_path).filename();
  check_spec(read_spec(spec_path, {}));
  const Spec spec = read_spec(start + name, {});

  Autograder autograder{{}, files_of(spec), Marker(spec).warnings()};
  std::vector<fs::path> names;
  for (const std::string& file : autograder.inputs) {
    if (!file.starts_with(start)) {
      throw UsageError(fmt::format(
          "{}: {} will not be there on Gradescope; name it relative to the spec", spec_path, file));
    }
    names.emplace_back(file.substr(start.size()));
  }
  const fs::path home = home_for(folder, names);
  std::map<std::string, FileToZip> files;
  for (const fs::path& file : names)
    files[(home / file).lexically_normal()] = {read_bytes(folder / file)};

  std::vector<std::string> program;
  for (const char* part : {"bin", "lib"}) add_files_under(fs::path(bundle) / part, program);
  for (const fs::path file : program) {
    const bool executable =
        (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms::none;
    std::ifstream bytes(file, std::ios::binary);
    bytes.exceptions(std::ios::failbit);
    files["mipsoc" / file.lexically_relative(bundle)] = {{std::istreambuf_iterator(bytes), {}},
                                                         executable};
  }

  const std::string quoted =
      "'" + boost::replace_all_copy((home / name).string(), "'", R"('\'')") + "'";
  files["setup.sh"] = {
      fmt::format(setup_script, fmt::arg("spec", quoted),
                  fmt::arg("packages", spec.is_c()              ? compiler_setup
                                       : spec.testbench.empty() ? ""
                                                                : verilator_setup)),
      true};
  files["run_autograder"] = {fmt::format(run_script, fmt::arg("spec", quoted)), true};
  autograder.zip = zipped(files);
  return autograder;
}

}  // namespace mipsoc
