// The workbench's engine: commands in, JSON out. It knows nothing of how they travel.
// workbench/page/live_types.js lists them.
#pragma once

#include <memory>
#include <nlohmann/json.hpp>

#include "waves/page_data.h"
#include "workbench/editor.h"
#include "workbench/history.h"
#include "workbench/stop_list.h"

namespace mipsoc {

// What a session is opened on.
struct Project {
  std::vector<std::string> files;
  std::vector<IniEntry> entries;  // the settings
  std::function<Settings(const std::vector<IniEntry>&)> make_settings;
  std::function<Program(const Settings&)> load_compiled;  // if the files are not assembly
  CanvasFactory make_canvas = nullptr;
  std::function<void(Program&)> after_assembly = {};
};

class Session {
 public:
  // Throws UsageError.
  Session(Project project, Editor& editor);

  // The page's "command" and "documents" take and give JSON, and what goes wrong is in the answer.
  // The rest give bytes. "vcd" and "chart" may be given their first cycle.
  static constexpr std::array routes = {"command", "documents", "screen", "sound",
                                        "vcd",     "chart",     "report"};
  std::string answer(std::string_view route, const std::string& request);

  // Breakpoints and watches, for a later session on the same documents.
  std::string saved_stops() const { return stops_.save(history_->program().sources, editor_); }
  void load_stops(const std::string& saved);

 private:
  std::string obey(const std::string& command);
  Advance carry_out(const Json& command, Json& answer);
  Advance go_to(uint64_t cycle);
  Advance run(const Json& command);
  Advance keep_running(const Json& command);
  void press(const Json& key);
  void set_stop(const Json& command);
  void change_machine(const Json& options, Json& answer);
  Assembly assemble_documents(const Settings& settings);
  Assembly assemble_again(const Settings& settings) const;
  bool load_documents();
  std::unique_ptr<History> load(Program program, Settings settings);
  Json describe_program() const;
  bool compiled() const { return project_.load_compiled != nullptr; }

  Project project_;
  Editor& editor_;
  bool assembled_ = false;
  uint64_t revision_ = 0;  // of the program and the machine
  std::unique_ptr<History> history_;

  std::optional<BitmapSettings> display_;  // that the person has chosen
  StopList stops_;
  Order order_;   // the latest, which may be under way
  Json move_;     // the latest run's goal, or the cycle that was asked for
  Json waiting_;  // that and the console, while it is held up for want of input
};

}  // namespace mipsoc
