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

// As --config reads it. project.js has the same name.
constexpr const char* settings_file = "mipsoc.ini";

// A lab's program runs as in its first test, but takes its input from the console.
Project project_of(const Json& request) {
  Project project;
  project.make_canvas = make_browser_canvas;
  Settings defaults = with_fresh_seed();
  if (request.contains("spec")) {
    const TestSpec test = read_spec(request["spec"], {}).tests.at(0);
    project.files = test.harness;
    defaults = test.settings;
    defaults.soc.input.clear();
  }
  for (const std::string source : request.at("sources")) {
    if (std::ranges::count(project.files, source) == 0) project.files.push_back(source);
  }
  defaults.soc.writing.max_bytes = most_written_bytes;
  project.make_settings = [defaults](const auto& entries) {
    return make_settings(entries, defaults);
  };
  if (std::filesystem::exists(settings_file)) project.entries = read_config(settings_file);
  return project;
}

std::string run_visible_tests(const Json& request) {
  Spec spec = read_spec(request.at("spec"), {});
  std::erase_if(spec.tests, [](const TestSpec& test) { return test.hidden; });
  if (spec.tests.empty()) return "All of this lab's tests are hidden.";
  const ScratchFolder scratch;
  const Json& sources = request.at("sources");
  const Marks marks = Marker(spec).mark(sources.size() == 1 ? sources[0] : ".", scratch.path());
  return marks_as_text(spec, {&marks, 1});
}

struct Workbench {
  explicit Workbench(Project project) : session(std::move(project), editor) {}

  HostDisk disk;
  Editor editor{disk};
  Session session;
};

std::string carry_out(const std::string& route, const std::string& request) {
  static std::unique_ptr<Workbench> workbench;
  if (route == "tests") return run_visible_tests(Json::parse(request));
  if (route == "open") {
    workbench = std::make_unique<Workbench>(project_of(Json::parse(request)));
    return {};
  }
  if (!workbench) throw std::runtime_error("no program is open");
  return workbench->session.answer(route, request);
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
