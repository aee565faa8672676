#include "workbench/view.h"

#include <nlohmann/json.hpp>

#include "run/figures.h"
#include "waves/chart_sheets.h"
#include "waves/waveform.h"
#include "workbench/report.h"

namespace mipsoc {
namespace {

constexpr uint32_t memory_words = 128;
constexpr uint64_t report_cycles = 2000;
constexpr size_t brief_console = 16'000;

Json memory_json(const History& history, const Json& question) {
  const Image& image = history.program().image;
  const RegisterFile registers = history.machine().core().registers();
  uint32_t first = question.value("memoryAddress", image.map.data_base);
  if (question.contains("memoryRegister"))
    first = registers[question["memoryRegister"].get<Reg>() % reg::count];
  first = std::min(first & ~15U, 0 - 4 * memory_words);

  Json words = Json::array();
  for (uint32_t n = 0; n < memory_words; ++n) {
    const uint32_t address = first + 4 * n;
    const std::optional<uint32_t> word =
        image.map.is_data(address) ? history.machine().read_word(address) : image.word_at(address);
    words.push_back(word ? Json(*word) : Json());
  }
  return {{"address", first}, {"words", std::move(words)}, {"sp", registers[reg::sp]}};
}

// Those that later output has pushed far up the console.
std::string earlier_warnings(const RunResult& result, const std::string& console) {
  std::string lines;
  for (const std::string& warning : result.console_warnings) {
    const std::string line = "mipsoc: warning: " + warning + "\n";
    if (console.find(line) == std::string::npos) lines += line;
  }
  return lines;
}

}  // namespace

Json view_json(const History& history, const Json& question, bool brief) {
  Standalone& machine = history.machine();
  Timeline timeline(history.recording().start, UINT64_MAX);
  history.recording().play(timeline, history.first_in_view(), machine.core().halted());
  RunResult result =
      result_of(machine, history.ending().value_or(Ending{}), machine.journal().position.warnings);
  const std::optional<Counts>& counts = history.counts();
  Json json = counts ? page_view(result, history.settings(), timeline, counts->profile)
                     : page_view(result, history.settings(), timeline,
                                 Profile(history.listing(), history.settings().soc.machine));
  if (!history.ending()) {
    json["ending"] = "";
    result.passages.reset();  // it may yet reach the label
  }
  const std::string tail = console_text(machine.transcript(), brief_console);
  json["cycle"] = history.cycle();
  json["counted"] = history.counted();
  json["problems"] = earlier_warnings(result, tail) + problems(result, history.program());
  json["console"] = brief ? tail : console_text(machine.transcript());
  json["isGame"] = history.is_game();
  json["memory"] = memory_json(history, question);

  const std::optional<CoreTables> tables = machine.core().tables();
  if (tables && question.value("predictor", false))
    json["predictor"] = predictor_json(history, tables->predictor);
  if (tables && question.value("caches", false))
    json["caches"] = caches_json(history, *tables, question.value("cachePages", Json::array()));
  add_instructions(json, history.listing());
  return json;
}

std::string vcd_text(const History& history, uint64_t first_cycle) {
  std::string text;
  const auto trace = make_vcd_trace(
      history.recording().start, [&](std::string_view more) { text += more; }, UINT64_MAX);
  history.recording().play(*trace, first_cycle, false);
  return text;
}

std::string chart_text(const History& history, uint64_t first_cycle) {
  Chart chart(history.listing(), history.settings().soc.machine, UINT64_MAX);
  history.recording().play(chart, first_cycle, history.machine().core().halted());
  return chart_svg(chart);
}

std::string report_text(History& history) {
  const std::optional<Counts>& counts = history.counts();
  if (!counts) throw std::runtime_error("the profile is still being counted");
  const Recording recording = history.record_more(report_cycles);
  Standalone& machine = history.machine();
  Timeline timeline(recording.start, UINT64_MAX);
  recording.play(timeline, 0, machine.core().halted());
  const Ending paused{Ending::Reason::interrupted, 0, machine.core().next_pc(), {}, {}};
  const RunResult result =
      result_of(machine, history.ending().value_or(paused), machine.journal().position.warnings);
  return report_html(result, history.settings(), timeline, counts->profile);
}

std::string screen_bytes(const History& history) {
  const Frame frame = history.machine().panel().frame();
  const std::array<int32_t, 4> sizes = {frame.width, frame.height, frame.columns, frame.rows};
  std::string bytes(reinterpret_cast<const char*>(sizes.data()), sizeof sizes);
  return bytes.append(reinterpret_cast<const char*>(frame.colors.data()), 4 * frame.colors.size());
}

}  // namespace mipsoc
