#include "cosim/report.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/isa/encoding.h"

namespace mipsoc {
namespace {

constexpr size_t cycles_shown = 6;

std::string signal_table(std::vector<Disagreement> rows) {
  rows.insert(rows.begin(), {"signal", "model", "rtl"});
  size_t signal_width = 0;
  size_t model_width = 0;
  for (const Disagreement& row : rows) {
    signal_width = std::max(signal_width, row.signal.size());
    model_width = std::max(model_width, row.model.size());
  }
  std::string text;
  for (const Disagreement& row : rows) {
    text += fmt::format("  {:{}}   {:{}}   {}\n", row.signal, signal_width, row.model, model_width,
                        row.rtl);
  }
  return text;
}

std::string source_line(const Program& program, uint32_t pc) {
  const Statement* statement = program.statement_at(pc);
  if (statement == nullptr) return {};
  const SourceFile& file = program.sources.at(statement->location.file);
  const std::string_view line = file.line(statement->location.line);
  return fmt::format("{}:{}: {}", file.name(), statement->location.line,
                     line.substr(std::min(line.find_first_not_of(" \t"), line.size())));
}

// A cause from edited RTL may be out of range.
std::string_view cause(Stall stall) { return stall <= Stall::dcache ? name_of(stall) : "?"; }

std::string occupant(const Occupant& stage) {
  if (!stage.valid)
    return stage.bubble == Stall::none ? "-" : fmt::format("({})", cause(stage.bubble));
  const Instruction* row = identify(stage.word);
  return std::string(row != nullptr ? row->name : "?");
}

std::string in_flight(const CycleRecord& record, const Program& program) {
  std::string text;
  const auto add = [&](const Occupant& one) {
    text += fmt::format(
        "  {:4}{}\n", one.place.name(),
        !one.valid ? occupant(one)
                   : fmt::format("{:#010x}  {:28}  {}", one.pc, disassemble(one.word, one.pc),
                                 source_line(program, one.pc)));
  };
  std::ranges::for_each(record.stages, add);
  if (!record.units.empty()) text += "\nIn its overlapped units:\n\n";
  std::ranges::for_each(record.units, add);
  return text;
}

std::string events(const CycleRecord& r) {
  std::vector<std::string> notes;
  if (r.stall.cause != Stall::none) notes.push_back(fmt::format("{} stall", cause(r.stall.cause)));
  if (r.flush.cause != Stall::none) notes.push_back(fmt::format("{} flush", cause(r.flush.cause)));
  if (r.icache.missed()) notes.push_back(fmt::format("icache {}", name_of(r.icache.event)));
  if (r.dcache.missed()) notes.push_back(fmt::format("dcache {}", name_of(r.dcache.event)));
  if (r.exception != Exception::none) {
    notes.push_back(fmt::format("exception {}", static_cast<int>(r.exception)));
  }
  if (r.memory.size != 0) {
    notes.push_back(fmt::format("{} {:#x} at {:#x}", r.memory.write ? "store" : "load",
                                r.memory.data, r.memory.address));
  }
  for (const RegisterWrite& write : r.writes) {
    if (write.reg == reg::zero || write.reg >= reg::count) continue;
    notes.push_back(fmt::format("{} = {:#x}", register_name(write.reg), write.value));
  }
  return fmt::format("{}", fmt::join(notes, ", "));
}

std::string chart_row(std::string_view cycle, std::string_view core, const auto& cells,
                      std::string_view notes) {
  std::string row = fmt::format("  {:>8} {:6}{:13}{}", cycle, core, fmt::join(cells, ""), notes);
  return row.erase(row.find_last_not_of(' ') + 1) + '\n';
}

std::string chart_row(const CycleRecord& record, std::string_view core) {
  std::array<std::string, stage_count> cells;
  std::ranges::transform(record.stages, cells.begin(), occupant);
  return chart_row(std::to_string(record.cycle), core, cells, events(record));
}

std::vector<Signal> both_cores() {
  std::vector<Signal> signals = {{"cosim", "differs", 1}};
  for (const char* top : {"model", "rtl"}) {
    std::ranges::copy(record_signals(top), std::back_inserter(signals));
  }
  return signals;
}

}  // namespace

std::string describe(const Difference& difference, const Program& program) {
  std::string text;
  if (!difference.assertion.empty()) {
    text = fmt::format("The RTL's assertion {} fails in cycle {}.\n", difference.assertion,
                       difference.cycle);
  }
  if (!difference.signals.empty()) {
    text += fmt::format("The model and the RTL differ in cycle {}:\n\n{}", difference.cycle,
                        signal_table(difference.signals));
  }
  if (difference.model.empty()) return text;

  text += "\nIn flight in the model:\n\n" + in_flight(difference.model.back(), program);
  text += "\n" + chart_row("cycle", "", stage_names, "");
  const std::span before(difference.model.begin(), difference.model.end() - 1);
  for (const CycleRecord& record : before.last(std::min(before.size(), cycles_shown))) {
    text += chart_row(record, "");
  }
  return text + chart_row(difference.model.back(), "model") +
         chart_row(difference.rtl.back(), "rtl");
}

SideBySideVcd::SideBySideVcd(TextSink sink)
    : signals_(both_cores()), values_(signals_.size()), writer_(signals_, std::move(sink)) {}

void SideBySideVcd::write(const CycleRecord& model, const CycleRecord& rtl, bool differs) {
  values_[0] = differs ? 1 : 0;
  sample(model, &values_[1]);
  sample(rtl, &values_[1 + values_.size() / 2]);
  writer_.write_cycle(model.cycle, values_);
}

}  // namespace mipsoc
