// The trace options of a command, and the files that they write.
#pragma once

#include <list>

#include "app/command_line.h"
#include "run/simulation.h"
#include "support/output_file.h"
#include "support/text.h"
#include "waves/trace_window.h"

namespace mipsoc {

class Profile;
class Timeline;
class WriteLog;

// A command's own options, and --trace-from, --trace-to and --trace-last.
std::vector<CommandOption> with_window_options(std::vector<CommandOption> own);

// Those, and every trace but one that the command has an option of its own for.
std::vector<CommandOption> with_trace_options(std::vector<CommandOption> own);

// Throws UsageError.
TraceBounds trace_bounds(const CommandLine& line, const Program& program);

class Tracing : private CycleListener {
 public:
  // Opens the files that the options name, but for the command's `own` option. A run with no trace
  // is not listened to. Throws Failure.
  Tracing(const CommandLine& line, const Settings& settings, const Program& program,
          Simulation& simulation, std::string_view own = {});
  ~Tracing() override;

  // One more. `full` is the notice for when it has no more room.
  void add(std::shared_ptr<Trace> trace, std::string full);
  const Tracker& tracker();

  // Starts or stops capture. Returns what to tell the person who asked.
  std::string toggle();

  // Whether no more cycles will be captured, unless by toggle().
  bool over() const { return window_.closed() || full(); }

  // Completes the files. Returns the notices, a line each.
  std::string finish(const RunResult& result);

 private:
  struct Output {
    std::shared_ptr<Trace> trace;
    std::string notice_if_full;
    uint64_t full_at = 0;  // the first cycle that it did not take
  };

  void open_waveforms(const CommandLine& line, bool vcd);
  void open_write_log(const CommandLine& line, const std::string& path);
  void open_rtl_dump(const CommandLine& line, const std::string& path);
  TextSink open(const std::string& path);
  void on_cycle(const CycleRecord& record) override;
  bool wants_until(uint64_t cycle) const override;
  CycleCounter* counter() const override;
  bool full() const;
  void update_system_state(const CycleRecord& record);
  void pass_on(const CycleRecord& record, const SystemState& system, bool captured);
  void write_save_files() const;

  const Settings& settings_;
  const Program& program_;
  Simulation& simulation_;
  const Panel& panel_ = simulation_.panel();
  TraceWindow window_;
  SystemState system_;
  std::optional<Listing> listing_;
  std::optional<Tracker> tracker_;

  std::list<OutputFile> files_;
  std::vector<Output> outputs_;
  std::vector<SaveFiles> save_files_;
  std::vector<bool> shown_;    // for those, by number in the listing
  uint64_t first_moving_ = 0;  // the first captured cycle that is worth a look
  uint64_t last_heard_ = 0;
  uint64_t last_captured_ = 0;
  std::unique_ptr<Profile> profile_;
  std::shared_ptr<Timeline> timeline_;
  std::unique_ptr<WriteLog> write_log_;
  std::string notice_if_log_full_;
  std::vector<std::function<void(const RunResult&)>> last_steps_;
};

}  // namespace mipsoc
