#include <fmt/core.h>
#include <spawn.h>
#include <unistd.h>

#include <filesystem>

#include "app/command_line.h"
#include "app/compiled.h"
#include "app/project.h"
#include "app/terminal.h"
#include "peripherals/cairo_canvas.h"
#include "support/failure.h"
#include "support/output_file.h"
#include "support/streams.h"
#include "workbench/host_disk.h"
#include "workbench/session.h"
#include "workbench/web_server.h"

namespace mipsoc {
namespace {

void open_browser(std::string url) {
  std::string opener = "xdg-open";
  std::array<char*, 3> words = {opener.data(), url.data(), nullptr};
  pid_t pid = 0;
  if (posix_spawnp(&pid, words[0], nullptr, nullptr, words.data(), environ) != 0) {
    tell("mipsoc: warning: there is no xdg-open; open that address in a browser\n");
  }
}

Project project_of(const CommandLine& line) {
  Project project{line.files(), line.setting_entries(),
                  [&](const auto& entries) { return line.settings(entries, with_fresh_seed()); },
                  nullptr, make_cairo_canvas};
  if (names_compiled_program(line.files())) {
    const Program program = line.load_program(line.settings());
    program.read_lines();
    project.load_compiled = [program](const Settings& settings) {
      check_compiled_settings(settings);
      return Program(program);
    };
    return project;
  }
  std::error_code unreadable;
  if (project.files.size() == 1 && std::filesystem::is_directory(project.files[0], unreadable)) {
    project.files = files_of_project(project.files[0]);
    project.after_assembly = start_project_at_main;
  }
  try {
    line.load_program(line.settings());  // for its messages
  } catch (const Failure& failure) {
    if (failure.status != status::assembly_error) throw;
  }
  return project;
}

std::map<std::string, WebServer::Route> routes_to(Session& session) {
  using Body = const std::string&;
  std::map<std::string, WebServer::Route> routes = {
      {"/", {"text/html; charset=utf-8", [](Body) { return std::string(workbench_page); }}}};
  for (const std::string_view route : Session::routes) {
    routes["/" + std::string(route)] = {"application/octet-stream", [&session, route](Body body) {
                                          return session.answer(route, body);
                                        }};
  }
  return routes;
}

// If the file's own folder will not take the text, the terminal does.
void rescue_edits(const Editor& editor) {
  std::string notices;  // printed last, as the terminal may have gone
  for (const Document& document : editor.documents()) {
    try {
      for (const std::string& copy : document.rescue())
        notices += fmt::format("mipsoc: unsaved edits of {} are in {}\n", document.name(), copy);
    } catch (const std::runtime_error& error) {
      notices += fmt::format("mipsoc: warning: {}; this is its text:\n{}\n", error.what(),
                             document.text());
    }
  }
  tell(notices);
}

}  // namespace

int workbench_command(const Arguments& arguments) {
  const CommandLine line(arguments,
                         {"mipsoc workbench [OPTIONS] FILE...|FOLDER [-- ARGUMENTS]",
                          "Steps through the program, forwards and backwards, in a browser. The "
                          "first line of standard\n"
                          "output is its address. Ctrl-C ends it.",
                          {{"no-browser", CommandOption::flag, "", "only print the address"},
                           {"quiet", CommandOption::flag, "", "print nothing else"},
                           {"headless", CommandOption::flag, "", "the same as --no-browser"}}});
  const std::atomic<bool>& stop = stop_flag();
  HostDisk disk;
  Editor editor(disk);
  Session session(project_of(line), editor);

  WebServer server(routes_to(session));
  const std::string url = server.url();
  write_file("-", url + "\n");
  if (!line.has("quiet")) tell("mipsoc: the workbench is at that address until Ctrl-C\n");
  if (!line.has("no-browser") && !line.has("headless")) open_browser(url);

  server.serve_until(stop);
  rescue_edits(editor);
  return 0;
}

}  // namespace mipsoc
