#include "waves/chart_sheets.h"

#include <fmt/core.h>

#include <algorithm>

namespace mipsoc {
namespace {

constexpr uint64_t shortest_fold = 4;

uint64_t last_marked(const Chart::Row& row) { return row.end_cycle() - (row.flushed ? 0 : 1); }

std::vector<Column> columns_of(const Chart& chart, bool fold_repeats) {
  // Whether each cycle differs from the one before.
  std::vector<bool> differs(chart.end_cycle() - chart.first_cycle() + 2, !fold_repeats);
  for (const Chart::Row& row : chart.rows()) {
    for (uint64_t cycle = row.first_cycle; cycle <= last_marked(row) + 1; ++cycle) {
      if (mark_at(row, cycle) != mark_at(row, cycle - 1))
        differs[cycle - chart.first_cycle()] = true;
    }
  }
  std::vector<Column> columns;
  for (uint64_t first = chart.first_cycle(); first < chart.end_cycle();) {
    uint64_t end = first + 1;
    while (end < chart.end_cycle() && !differs[end - chart.first_cycle()]) ++end;
    if (end - first < shortest_fold) end = first + 1;
    columns.push_back({first, end - 1});
    first = end;
  }
  return columns;
}

// A value leaves a latch in the cycle after its stage, or a stage in the same cycle.
void add_arrow(Sheet& sheet, const ForwardedValue& forward) {
  const auto row_of = [&](const Occupant& occupant) {
    return static_cast<size_t>(std::ranges::find(sheet.rows, occupant.id, &Chart::Row::id) -
                               sheet.rows.begin());
  };
  const auto column = static_cast<size_t>(
      std::ranges::lower_bound(sheet.columns, forward.cycle, {}, &Column::last_cycle) -
      sheet.columns.begin());
  const Bypass path = forward.forward.path;
  const bool latched = path == Bypass::ex_mem || path == Bypass::mem_wb;
  sheet.arrows.push_back({row_of(forward.writer), row_of(forward.reader), column, latched});
}

}  // namespace

std::string Column::heading() const {
  return first_cycle == last_cycle ? fmt::format("{}", first_cycle)
                                   : fmt::format("{}-{}", first_cycle, last_cycle);
}

Mark mark_at(const Chart::Row& row, uint64_t cycle) {
  if (cycle < row.first_cycle || cycle > last_marked(row)) return {};
  if (cycle == row.end_cycle()) return {Mark::Kind::flush};
  const Chart::Cell cell = row.cells[cycle - row.first_cycle];
  return {cell.stalled ? Mark::Kind::stall : Mark::Kind::stage, cell.place,
          cell.stalled && cell.receives};
}

std::vector<Sheet> paginate(const Chart& chart, size_t columns_a_sheet, bool fold_repeats) {
  std::vector<Sheet> sheets;
  for (const Column& column : columns_of(chart, fold_repeats)) {
    if (sheets.empty() || sheets.back().columns.size() == columns_a_sheet) sheets.emplace_back();
    sheets.back().columns.push_back(column);
  }
  const auto sheet_at = [&](uint64_t cycle) {
    return std::ranges::lower_bound(
        sheets, cycle, {}, [](const Sheet& sheet) { return sheet.columns.back().last_cycle; });
  };
  for (const Chart::Row& row : chart.rows()) {
    for (auto sheet = sheet_at(row.first_cycle);
         sheet != sheets.end() && sheet->columns[0].first_cycle <= last_marked(row); ++sheet) {
      sheet->rows.push_back(&row);
    }
  }
  for (const ForwardedValue& forward : chart.forwards())
    add_arrow(*sheet_at(forward.cycle), forward);
  return sheets;
}

std::string cycles_of(const Chart::Note& note) {
  return (note.first_cycle == note.last_cycle ? "cycle " : "cycles ") +
         Column{note.first_cycle, note.last_cycle}.heading();
}

}  // namespace mipsoc
