#include "workbench/session.h"

#include "assembler/hints.h"
#include "model/machine_options.h"
#include "run/display_notes.h"
#include "run/figures.h"
#include "support/failure.h"
#include "workbench/comparison.h"
#include "workbench/display_view.h"
#include "workbench/view.h"
#include "workbench/vocabulary.h"

namespace mipsoc {
namespace {

constexpr size_t most_watched_words = 16;

// If no call has just been reached, this is a step to the next instruction.
Order over_call(const History& history) {
  const std::vector<Recording::Cycle>& cycles = history.recording().cycles;
  if (cycles.empty() || !reaches_instruction(cycles.back().record)) return {Goal::instruction};
  const Decoded& call = history.recording().start.decoded(cycles.back().record.stages[stage_mem]);
  if (!call.transfers() || call.dest == reg::none) return {Goal::instruction};
  return {Goal::over_call, call.pc + (history.settings().soc.machine.delay_slot ? 8 : 4),
          history.machine().core().registers()[reg::sp]};
}

}  // namespace

Session::Session(Project project, Editor& editor) : project_(std::move(project)), editor_(editor) {
  // Each restart has the same random numbers, so that two machines do the same work.
  Settings settings = project_.make_settings(project_.entries);
  project_.entries.insert(project_.entries.begin(),
                          {"", "seed", std::to_string(settings.soc.seed), ""});
  try {
    if (load_documents()) return;
    // A program that does not assemble opens in the editor, over one with no instructions.
    Program nothing;
    nothing.sources = assemble_documents(settings).program.sources;
    nothing.image.map = settings.map;
    settings.start.clear();
    settings.measure.reset();
    load(std::move(nothing), std::move(settings));
    editor_.mark_loaded(false);
  } catch (const std::runtime_error& error) {
    throw UsageError(error.what());
  }
}

Assembly Session::assemble_documents(const Settings& settings) {
  if (compiled()) return {project_.load_compiled(settings), {}, true};
  return editor_.assemble(project_.files, settings.assembler_options());
}

// The program that is loaded, whatever has been edited since.
Assembly Session::assemble_again(const Settings& settings) const {
  if (compiled()) return {project_.load_compiled(settings), {}, true};
  const Sources& loaded = history_->program().sources;
  const auto read = [&](const std::string& path, size_t /*from*/) {
    const auto file = std::ranges::find(loaded, path, &SourceFile::name);
    if (file == loaded.end()) throw std::runtime_error("cannot read " + path);
    return *file;
  };
  Sources sources;
  for (const std::string& path : project_.files) sources.push_back(read(path, 0));
  AssemblerOptions options = settings.assembler_options();
  options.read_include = read;
  return assemble(std::move(sources), options);
}

bool Session::load_documents() {
  Settings settings = project_.make_settings(project_.entries);
  Assembly assembly = assemble_documents(settings);
  if (!assembly.ok) return false;
  const std::unique_ptr<History> old = load(std::move(assembly.program), std::move(settings));
  if (old && !compiled()) {
    stops_.follow_edits(old->program().sources, history_->program().sources, editor_);
    stops_.drop_lines_without_code(history_->listing());
  }
  editor_.mark_loaded(true);
  assembled_ = true;
  return true;
}

// Nothing changes unless all of it works. Returns the history that it replaces.
std::unique_ptr<History> Session::load(Program program, Settings settings) {
  if (project_.after_assembly) project_.after_assembly(program);
  find_display(settings.soc.devices, program);
  auto history =
      std::make_unique<History>(std::move(program), std::move(settings), project_.make_canvas);
  order_ = {};
  waiting_ = nullptr;
  ++revision_;
  return std::exchange(history_, std::move(history));
}

std::string Session::answer(std::string_view route, const std::string& request) {
  if (route == "command") return obey(request);
  if (route == "screen") return screen_bytes(*history_);
  if (route == "sound") return history_->loudspeaker().bytes();
  const auto first = [&] { return request.empty() ? 0 : parse_number(request, 0, UINT64_MAX); };
  if (route == "vcd") return vcd_text(*history_, first());
  if (route == "chart") return chart_text(*history_, first());
  if (route == "report") return report_text(*history_);
  if (route != "documents") throw std::runtime_error("unknown request " + in_quotes(route));
  Json answer = editor_.obey(Json::parse(request));
  answer["revision"] = revision_;
  return json_text(answer, -1);
}

void Session::load_stops(const std::string& saved) {
  stops_.load(saved, history_->program().sources, editor_);
  if (assembled_) stops_.drop_lines_without_code(history_->listing());
}

std::string Session::obey(const std::string& command) {
  Json answer = {{"view", nullptr}};
  try {
    const Json parsed = Json::parse(command);
    const Advance advance = carry_out(parsed, answer);
    constexpr std::array states = {"arrived", "under way", "starved"};
    answer["state"] = states.at(advance.state);
    answer["text"] = advance.text;
    if (advance.state == Advance::starved) {
      waiting_ = {{"move", move_},
                  {"console", advance.text},
                  {"key", history_->machine().journal().wants_key()}};
    }
    Panel& panel = history_->machine().panel();
    panel.choose_display(display_);
    panel.look_for_display();
    answer["display"] = display_json(panel, history_->program().image.map);
    answer["waiting"] = waiting_;
    answer["furthest"] = history_->furthest();
    answer["stops"] = {
        {"lines", stops_.lines}, {"registers", stops_.registers}, {"words", stops_.words}};
    if (parsed.value("revision", uint64_t{0}) != revision_) answer["program"] = describe_program();
    answer["view"] = view_json(*history_, parsed, advance.state == Advance::under_way);
  } catch (const std::exception& error) {
    answer["error"] = error.what();
  }
  return json_text(answer, -1);
}

Advance Session::carry_out(const Json& command, Json& answer) {
  const auto name = command.at("name").get<std::string>();
  const uint64_t now = history_->cycle();
  for (const Json& key : command.value("keys", Json::array())) press(key);
  if (name == "go") return go_to(command.at("cycle").get<uint64_t>());
  if (name == "step") return go_to(now + 1);
  if (name == "back") return go_to(now - std::min<uint64_t>(now, 1));
  if (name == "run") return run(command);
  if (name == "continue") return keep_running(command);

  Journal& journal = history_->machine().journal();
  if (name == "count") {
    history_->count_on();
  } else if (name == "input" && journal.input_has_ended()) {
    throw std::runtime_error("The input has been ended. Restart to give more.");
  } else if (name == "input") {
    journal.type(command.at("text").get<std::string>());
  } else if (name == "end input") {
    journal.end_input();
  } else if (name == "restart") {
    history_ =
        std::make_unique<History>(history_->program(), history_->settings(), project_.make_canvas);
    waiting_ = nullptr;
  } else if (name == "display") {
    display_ = chosen_display(command, history_->program().image.map);
  } else if (name == "stop") {
    set_stop(command);
  } else if (name == "machine") {
    change_machine(command.at("options"), answer);
  } else if (name == "assemble") {
    answer["loaded"] = load_documents();
  } else if (name != "view") {
    throw std::runtime_error("unknown command " + in_quotes(name));
  }
  return {};
}

// A key that is held down repeats no faster than the program reads it.
void Session::press(const Json& key) {
  const auto code = static_cast<char>(key.at("code").get<int>());
  const bool repeat = key.value("repeat", false);
  const Panel& panel = history_->machine().panel();
  Journal& journal = history_->machine().journal();
  if (journal.wants_key() && (!waiting_.is_null() || !panel.keyboard_in_use())) {
    if (!repeat || !journal.has_unread_input()) journal.type_key(code);
  } else if (!repeat || !panel.key_waiting()) {
    history_->press(code);
  }
}

Advance Session::go_to(uint64_t cycle) {
  move_ = {{"cycle", cycle}};
  waiting_ = nullptr;
  return history_->go_to(cycle);
}

Advance Session::run(const Json& command) {
  order_ = {static_cast<Goal>(
      parse_choice(command.at("goal").get<std::string>(),
                   {"end", "instruction", "over call", "stall", "miss", "misprediction"}))};
  if (order_.goal == Goal::over_call) order_ = over_call(*history_);
  move_ = {{"goal", command["goal"]}};
  return keep_running(command);
}

Advance Session::keep_running(const Json& command) {
  order_.breakpoints = stops_.breakpoint_flags(history_->listing());
  order_.registers = stops_.registers;
  order_.words = stops_.words;
  waiting_ = nullptr;
  const double ms = 1000 * std::max(command.value("seconds", 1e9), 0.0);
  return history_->run(order_, ms > longest_run_ms ? never : static_cast<Time>(ms * millisecond));
}

void Session::set_stop(const Json& command) {
  const bool on = command.at("on");
  const auto set = [on](auto& stops, const auto& stop) {
    on ? void(stops.insert(stop)) : void(stops.erase(stop));
  };
  if (command.contains("register")) {
    set(stops_.registers, command["register"].get<uint32_t>() % reg::count);
  } else if (command.contains("word")) {
    if (on && stops_.words.size() == most_watched_words)
      throw std::runtime_error("At most 16 words can be watched.");
    set(stops_.words, command["word"].get<uint32_t>() & ~3U);
  } else if (command.value("revision", revision_) == revision_) {  // or it is another text's line
    set(stops_.lines, command.at("line").get<std::array<uint32_t, 2>>());
  }
}

// The run starts again, with the console input that has been given.
void Session::change_machine(const Json& options, Json& answer) {
  std::vector<IniEntry> entries = project_.entries;
  Json changes = Json::array();
  for (const auto& item : options.items()) {
    const auto& table = setting_table();
    const auto setting = std::ranges::find(table, item.key(), &Setting::name);
    if (setting == table.end() || setting->group != Setting::Group::machine) {
      throw std::runtime_error(in_quotes(item.key()) + " is no machine option");
    }
    // A preset lies under every other setting, so those must go.
    std::erase_if(entries, [&](const IniEntry& entry) {
      const bool reset = item.key() == "preset" && std::ranges::count(machine_options(), entry.key,
                                                                      &MachineOption::name) != 0;
      if (reset) changes.push_back(Json::array({entry.key, ""}));
      return reset || entry.key == item.key();
    });
    entries.push_back({"", item.key(), item.value().get<std::string>(), ""});
    changes.push_back(Json::array({item.key(), item.value()}));
  }
  Settings changed = project_.make_settings(entries);
  Assembly assembly = assemble_again(changed);
  if (!assembly.ok) throw std::runtime_error("The program does not assemble for that machine.");
  const std::unique_ptr<History> old = load(std::move(assembly.program), std::move(changed));
  project_.entries = std::move(entries);
  history_->machine().journal().take_input_of(old->machine().journal());
  answer["settings"] = changes;
  answer["comparison"] = compare_machines(*old, *history_);
}

Json Session::describe_program() const {
  const Program& program = history_->program();
  Json json = program_json(history_->listing());
  json["revision"] = revision_;
  json["labels"] = json["options"] = Json::array();
  for (const Symbol& symbol : program.symbols)
    json["labels"].push_back({{"name", symbol.name}, {"address", symbol.address}});
  for (const MachineOption& option : machine_options()) {
    json["options"].push_back(
        {{"name", option.name}, {"help", option.help}, {"choices", option.choices}});
  }
  json["vocabulary"] =
      vocabulary_json(history_->settings().assembler_options(), history_->machine().services());
  json["editable"] = !compiled();
  json["assembled"] = assembled_;
  for (size_t n = 0; n < program.sources.size() && !compiled(); ++n)
    json["files"][n]["document"] = editor_.document_of(program.sources[n].name()).name();
  return json;
}

}  // namespace mipsoc
