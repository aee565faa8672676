// The workbench's engine as WebAssembly. worker.js calls it, and keeps the project's files in the
// working directory.
#include <emscripten/bind.h>

#include "course/grade/marker.h"
#include "course/grade/reports.h"
#include "site/browser_canvas.h"
#include "support/scratch_folder.h"
#include "workbench/host_disk.h"
#include "workbench/session.h"

namespace mipsoc {
namespace {

// All that a program writes is held in memory, and kept with the project.
constexpr uint64_t most_written_bytes = 16'000'000;

// As --config and `mipsoc grade` read them. project.js has the same names.
constexpr const char* settings_file = "mipsoc.ini";
constexpr const char* spec_file = "grade.ini";

// A lab's program runs as in its first test, but takes its input from the console.
Project project_of(const Json& request) {
  Project project;
  project.make_canvas = make_browser_canvas;
  Settings defaults = with_fresh_seed();
  const bool with_settings = !request.value("plain", false);
  if (with_settings && std::filesystem::exists(spec_file)) {
    const TestSpec test = read_spec(spec_file, {}).tests.at(0);
    project.files = test.harness;
    defaults = test.settings;
    defaults.soc.input.clear();
  }
  if (with_settings && std::filesystem::exists(settings_file))
    project.entries = read_config(settings_file);
  for (const IniEntry& entry : project.entries) {
    if (entry.key == "core" && entry.value != "model")
      throw std::runtime_error(entry.origin + ": another core needs the installed mipsoc");
  }
  for (const std::string source : request.at("sources")) {
    if (std::ranges::count(project.files, source) == 0) project.files.push_back(source);
  }
  project.make_settings = [defaults](const auto& entries) {
    Settings settings = make_settings(entries, defaults);
    settings.soc.writing.max_bytes = std::min(settings.soc.writing.max_bytes, most_written_bytes);
    return settings;
  };
  return project;
}

// What the student would hand in: a machine, one file, or the whole folder.
std::string submission_of(const std::vector<std::string>& sources, const Spec& spec) {
  if (!spec.design.choices.empty()) return settings_file;
  const bool alone = sources.size() == 1 && spec.sources.size() <= 1 &&
                     read_bytes(sources[0]).find(".include") == std::string::npos;
  return alone ? sources[0] : ".";
}

std::string run_visible_tests(const Json& request) {
  Spec spec = read_spec(spec_file, {});
  std::erase_if(spec.tests, [](const TestSpec& test) { return test.hidden; });
  if (spec.tests.empty()) return "All of this lab's tests are hidden.";
  const ScratchFolder scratch;
  const Marks marks = Marker(spec).mark(submission_of(request.at("sources"), spec), scratch.path());
  return marks_as_text(spec, {&marks, 1});
}

// The documents outlast a change of files or settings, which starts a new session.
std::string carry_out(const std::string& route, const std::string& request) {
  static HostDisk disk;
  static Editor editor(disk);
  static std::unique_ptr<Session> session;
  if (route == "tests") return run_visible_tests(Json::parse(request));
  if (route == "open") {
    const Json parsed = Json::parse(request);
    session = std::make_unique<Session>(project_of(parsed), editor);
    session->load_stops(parsed.value("stops", ""));
  } else if (route == "offer") {
    editor.offer(request);
  } else if (session) {
    return route == "stops" ? session->saved_stops() : session->answer(route, request);
  } else {
    throw std::runtime_error("no program is open");
  }
  return {};
}

// Bytes, which last until the next call, or else a string that says what went wrong.
emscripten::val answer(const std::string& route, const std::string& request) {
  static std::string bytes;
  try {
    bytes = carry_out(route, request);
  } catch (const std::exception& error) {
    return emscripten::val(std::string(error.what()));
  }
  return emscripten::val(
      emscripten::typed_memory_view(bytes.size(), reinterpret_cast<uint8_t*>(bytes.data())));
}

EMSCRIPTEN_BINDINGS(mipsoc) { emscripten::function("answer", answer); }

}  // namespace
}  // namespace mipsoc
