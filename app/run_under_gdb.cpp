#include "app/run_under_gdb.h"

#include <fmt/core.h>

#include "app/terminal.h"
#include "gdb/link.h"
#include "gdb/stub.h"
#include "peripherals/cairo_canvas.h"
#include "run/display_notes.h"
#include "run/figures.h"
#include "support/failure.h"
#include "support/output_file.h"
#include "support/streams.h"

namespace mipsoc {
namespace {

void refuse_others(const CommandLine& line, const std::vector<CommandOption>& options,
                   bool on_streams) {
  constexpr auto obeyed =
      std::to_array<std::string_view>({"gdb", "stats", "quiet", "headless", "mute", "screenshot"});
  for (const CommandOption& option : options) {
    const std::optional<std::string> path =
        option.kind == CommandOption::output ? line.value(std::string(option.name)) : std::nullopt;
    if (line.has(std::string(option.name)) && std::ranges::count(obeyed, option.name) == 0)
      throw UsageError(fmt::format(
          "--{} does not go with --gdb; a run without GDB has the same cycles", option.name));
    if (on_streams && path == "-")
      throw UsageError(
          fmt::format("--gdb - takes standard output, so --{} needs a file", option.name));
  }
}

// As in a plain run, a file or a pipe gives the keyboard a key as soon as it has read the last.
struct PipedKeys {
  bool tick() {
    if (panel == nullptr || !panel->keyboard_in_use() || !panel->uart_in_use()) return false;
    if (panel->key_waiting()) return true;
    taking = true;
    const std::optional<char> key = panel->take_input_byte();
    taking = false;
    if (key) panel->press(*key);
    return key.has_value();
  }

  Panel* panel = nullptr;
  bool taking = false;
};

}  // namespace

int run_under_gdb(const CommandLine& line, const std::vector<CommandOption>& options) {
  const bool on_streams = line.value("gdb") == "-";
  const auto port = static_cast<uint16_t>(on_streams ? 0 : line.number("gdb", 0, 65535).value());
  refuse_others(line, options, on_streams);
  Settings settings = line.settings();
  const Program program = line.load_program(settings);
  std::optional<OutputFile> stats, screenshot;
  if (const auto path = line.value("stats")) stats.emplace(*path);
  if (const auto path = line.value("screenshot")) screenshot.emplace(*path);

  stop_flag();
  Terminal terminal(false);
  find_display(settings.soc.devices, program);

  PipedKeys keys;
  if (!on_streams && !terminal.is_typed() && settings.key_script.empty() &&
      Terminal::has_input(std::chrono::milliseconds(500)))
    settings.soc.devices.on_tick = [&keys](uint64_t /*ms*/) { return keys.tick(); };
  gdb::Stub stub(program, settings, on_streams ? nullptr : &terminal, make_cairo_canvas);
  keys.panel = &stub.machine().panel();
  terminal.while_waiting = [&](Terminal::Wanted) -> std::optional<std::string> {
    if (!keys.taking && stub.interrupted()) throw InputAwaited();  // only a syscall can wait
    return std::nullopt;
  };
  std::setvbuf(stdout, nullptr, _IONBF, 0);  // what is printed must be there at each stop
  const auto listening = [](uint16_t chosen) {
    tell(fmt::format("mipsoc: waiting for GDB: gdb-multiarch -ex 'target remote 127.0.0.1:{}'\n",
                     chosen));
  };
  const std::unique_ptr<gdb::Link> link =
      on_streams ? gdb::standard_streams() : gdb::accept_on(port, listening);

  int exit_status = 0;
  stub.serve(*link, [&](const RunResult& result) {
    const std::string_view line_end = terminal.finish();
    if (screenshot) screenshot->finish(to_png(stub.machine().panel().frame()));
    if (line.value("stats") == "-") stats->write(line_end);
    if (stats) stats->finish(stats_text(result, program, settings));
    const std::string report =
        problems(result, program) + (line.has("quiet") ? "" : summary(result, program, settings));
    if (!report.empty()) tell(std::string(line_end) + report);
    exit_status = result.exit_status();
  });
  return exit_status;
}

}  // namespace mipsoc
