#include "app/tracing.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "run/figures.h"
#include "soc/rtl_core.h"
#include "support/failure.h"
#include "waves/address_trace.h"
#include "waves/gtkwave.h"
#include "waves/kanata.h"
#include "waves/page_data.h"
#include "waves/waveform.h"
#include "waves/writes.h"
#include "workbench/report.h"

namespace mipsoc {
namespace {

constexpr uint64_t default_megabytes = 256;
constexpr uint64_t report_cycles = 2'000, most_report_cycles = 20'000;

uint64_t megabytes(const CommandLine& line) {
  return line.number("trace-limit", 1, 1'000'000'000).value_or(default_megabytes);
}

std::string size_notice(const std::string& path, const CommandLine& line) {
  return fmt::format(
      "{} is full at {} MB; --trace-limit raises that, and --trace-from or "
      "--trace-last picks other cycles",
      path, megabytes(line));
}

// The core writes its own dump. This only says when that is full.
class RtlDumpRoom : public Trace {
 public:
  explicit RtlDumpRoom(uint64_t bytes) : bytes_(bytes) {}

  void use(uint64_t bytes) { bytes_ -= std::min(bytes, bytes_); }
  bool left() const { return bytes_ != 0; }
  bool add(const Tracker& /*now*/) override { return left(); }
  void finish(bool /*halted*/) override {}

 private:
  uint64_t bytes_;
};

}  // namespace

Tracing::Tracing(const CommandLine& line, const Settings& settings, const Program& program,
                 Simulation& simulation, std::string_view own)
    : settings_(settings),
      program_(program),
      simulation_(simulation),
      window_(trace_bounds(line, program),
              [this](const CycleRecord& record, const SystemState& system, bool captured) {
                pass_on(record, system, captured);
              }) {
  open_waveforms(line, own != "vcd");
  if (const auto path = line.value("rtl-vcd")) open_rtl_dump(line, *path);
  if (const auto path = line.value("kanata")) {
    add(std::make_shared<KanataTrace>(tracker().listing(), open(*path),
                                      megabytes(line) * 1'000'000),
        size_notice(*path, line));
  }
  if (const auto path = line.value("address-trace")) {
    tracker();
    add(std::make_shared<AddressTrace>(open(*path), megabytes(line) * 1'000'000),
        size_notice(*path, line));
  }
  if (const auto path = line.value("writes")) open_write_log(line, *path);
  if (line.has("profile") || line.has("report")) {
    profile_ = std::make_unique<Profile>(tracker().listing(), settings.soc.machine);
  }
  if (const auto path = line.value("profile")) {
    last_steps_.emplace_back(
        [this, csv = path->ends_with(".csv"), write = open(*path)](const RunResult& result) {
          write(profile_file(result, settings_, *profile_, csv));
        });
  }
  if (const auto path = line.value("report")) {
    const uint64_t most =
        line.has("trace-to") || line.has("trace-last") ? most_report_cycles : report_cycles;
    timeline_ = std::make_shared<Timeline>(tracker(), most);
    add(timeline_,
        fmt::format("{} counts the whole run, but steps through one stretch of at most {}; "
                    "--trace-from picks another",
                    *path, counted(most, "cycle")));
    last_steps_.emplace_back([this, write = open(*path)](const RunResult& result) {
      write(report_html(result, settings_, *timeline_, *profile_));
    });
  }
}

Tracing::~Tracing() = default;

void Tracing::open_waveforms(const CommandLine& line, bool vcd) {
  save_files_ = line.outputs().save_files();
  const uint64_t max_bytes = megabytes(line) * 1'000'000;
  if (const auto path = line.value("vcd"); path && vcd) {
    add(make_vcd_trace(tracker(), open(*path), max_bytes), size_notice(*path, line));
  }
  if (const auto path = line.value("fst")) {
    const std::string& draft = files_.emplace_back(*path).draft();
    if (draft.empty()) {
      throw UsageError("--fst needs a regular file: the format is not written in order");
    }
    add(make_fst_trace(tracker(), draft, *path, max_bytes), size_notice(*path, line));
  }
}

// It listens for itself, since it must read memory in the very cycle of a store.
void Tracing::open_write_log(const CommandLine& line, const std::string& path) {
  write_log_ = std::make_unique<WriteLog>(
      tracker().listing(), simulation_.core().registers(),
      [this](uint32_t address) { return simulation_.read_word(address); }, open(path),
      megabytes(line) * 1'000'000);
  simulation_.listen(*write_log_);
  notice_if_log_full_ = fmt::format(
      "mipsoc: note: {} is full at {} MB, and lacks the later writes; --trace-limit raises that\n",
      path, megabytes(line));
}

void Tracing::open_rtl_dump(const CommandLine& line, const std::string& path) {
  if (line.has("trace-last")) throw UsageError("--trace-last does not go with --rtl-vcd");
  tracker();
  const auto dump = std::make_shared<RtlDumpRoom>(megabytes(line) * 1'000'000);
  add(dump, size_notice(path, line));
  const auto write = [dump, sink = open(path)](std::string_view text) {
    dump->use(text.size());
    sink(text);
  };
  const auto wanted = [this, dump](uint64_t cycle) { return dump->left() && window_.takes(cycle); };
  last_steps_.emplace_back(
      [finish = start_rtl_dump(simulation_.core(), {write, wanted})](auto&) { finish(); });
}

TextSink Tracing::open(const std::string& path) {
  return [&file = files_.emplace_back(path)](std::string_view text) { file.write(text); };
}

const Tracker& Tracing::tracker() {
  if (!tracker_) {
    tracker_.emplace(listing_.emplace(program_), settings_.soc.machine,
                     simulation_.core().registers());
    shown_.resize(listing_->size());
    simulation_.listen(*this);
  }
  return *tracker_;
}

void Tracing::add(std::shared_ptr<Trace> trace, std::string full) {
  outputs_.push_back({std::move(trace), std::move(full)});
}

// With a screen, F12 may start a capture at any moment.
bool Tracing::wants_until(uint64_t cycle) const {
  return !full() && (panel_.has_screen() || window_.is_near(cycle, panel_.frames()));
}

CycleCounter* Tracing::counter() const { return profile_.get(); }

void Tracing::on_cycle(const CycleRecord& record) {
  if (profile_) profile_->count(record);
  if (outputs_.empty()) return;
  if (record.cycle != std::exchange(last_heard_, record.cycle) + 1) {
    tracker_.emplace(*listing_, settings_.soc.machine, simulation_.core().registers());
    system_.cp0 = simulation_.core().cp0();
  }
  update_system_state(record);
  window_.lets_through(record.cycle) ? pass_on(record, system_, true)
                                     : window_.add(record, system_);
}

inline void Tracing::update_system_state(const CycleRecord& record) {
  // Only coprocessor 0's own instructions and exceptions change it.
  const bool cop0 = record.stages[stage_wb].word >> 26 == table::cop0(0) >> 26;
  if (cop0 || record.exception != Exception::none) system_.cp0 = simulation_.core().cp0();
  const DeviceLines lines = panel_.lines();
  // A needless store would hold up the copy that follows.
  if (lines.interrupts != system_.interrupt_lines || lines.frames != system_.frame ||
      lines.key != system_.key || lines.key_ready != system_.key_ready)
    system_ = {system_.cp0, lines.interrupts, lines.frames, lines.key, lines.key_ready};
}

[[gnu::always_inline]] inline void Tracing::pass_on(const CycleRecord& record,
                                                    const SystemState& system, bool captured) {
  tracker_->advance(record, system);

  if (!captured) return;
  if (first_moving_ == 0 && !record.frozen()) first_moving_ = record.cycle;
  last_captured_ = record.cycle;
  if (program_.compiled() && !save_files_.empty())
    record.for_each_instruction(
        [this](const Occupant& one) { shown_[tracker_->number(one)] = true; });
  for (Output& output : outputs_) {
    if (output.full_at == 0 && !output.trace->add(*tracker_)) output.full_at = record.cycle;
  }
}

std::string Tracing::toggle() {
  if (outputs_.empty()) return "there is no trace to capture: run with --vcd FILE or --fst FILE";
  return fmt::format("capture {} after cycle {}", window_.toggle() ? "starts" : "stops",
                     with_commas(simulation_.core().cycles()));
}

bool Tracing::full() const {
  return std::ranges::none_of(outputs_, [](const Output& output) { return output.full_at == 0; });
}

std::string Tracing::finish(const RunResult& result) {
  window_.finish();
  std::string notices;
  if (!outputs_.empty() && last_captured_ == 0 && result.whole_run_cycles != 0) {
    notices = "mipsoc: warning: the trace is empty: the run never reached --trace-from\n";
  }
  const bool halted = simulation_.core().halted() && last_captured_ == result.whole_run_cycles;
  for (const Output& output : outputs_) {
    output.trace->finish(halted && output.full_at == 0);
    if (output.full_at == 0) continue;
    notices += fmt::format("mipsoc: note: nothing from cycle {} on is shown: {}\n",
                           with_commas(output.full_at), output.notice_if_full);
  }
  if (write_log_) write_log_->finish();
  if (write_log_ && write_log_->full()) notices += notice_if_log_full_;
  for (const auto& step : last_steps_) step(result);
  for (OutputFile& file : files_) file.finish();
  write_save_files();
  return notices;
}

void Tracing::write_save_files() const {
  for (const SaveFiles& files : save_files_) {
    write_file(files.names, gtkwave_names(*listing_, shown_));
    if (!files.view_is_ours()) continue;
    const GtkwavePaths paths{files.waveform, files.view, files.names};
    write_file(files.view, std::string(SaveFiles::our_mark) +
                               gtkwave_save_file(*tracker_, paths, first_moving_));
  }
}

}  // namespace mipsoc
