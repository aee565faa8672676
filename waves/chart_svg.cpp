// The chart as a picture for a slide. It uses attributes and no style sheet, which slide programs
// ignore. Each state has a word or a shape of its own, so none depends on colour.
#include <fmt/core.h>

#include <algorithm>

#include "support/text.h"
#include "waves/chart_sheets.h"

namespace mipsoc {
namespace {

constexpr size_t margin = 16, row_height = 34, cell_height = 24, gap = 12, line_height = 21;
constexpr size_t character_width = 8;  // of the monospaced font, and more than the other's
constexpr size_t columns_a_sheet = 24;
constexpr std::array stage_colours = {"#cfe6f7", "#cdeedd", "#fdf0b5", "#fbd9b5", "#ebd5ec"};

class Picture {
 public:
  explicit Picture(const Chart& chart) : listing_(chart.listing()) {
    for (const Chart::Row& row : chart.rows()) {
      place_width_ = std::max(place_width_, width_of(listing_.place(row.number)) * character_width);
      text_width_ = std::max(text_width_, width_of(listing_.text(row.number)) * character_width);
    }
  }

  void add_sheet(const Sheet& sheet) {
    std::vector<size_t> lefts = {margin + place_width_ + text_width_ + 2 * gap};
    for (const Column& column : sheet.columns) {
      const size_t width = std::max<size_t>(column.heading().size() * character_width, 52);
      centred(lefts.back() + width / 2, y_ + 12, "#555", column.heading());
      lefts.push_back(lefts.back() + width);
    }
    width_ = std::max(width_, lefts.back());
    const auto middle = [top = y_ + 22](size_t row) {
      return top + row * row_height + cell_height / 2;
    };
    for (size_t n = 0; n < sheet.rows.size(); ++n) add_row(sheet, *sheet.rows[n], lefts, middle(n));
    for (const Sheet::Arrow& arrow : sheet.arrows) {
      const size_t edge = lefts[arrow.column + (arrow.latched ? 0 : 1)];
      add_arrow(edge - gap / 2, middle(arrow.from_row), edge - 2, middle(arrow.to_row),
                arrow.latched ? edge + gap / 2 + 2 : edge - gap / 2 - 2);
    }
    y_ = middle(sheet.rows.size()) + 6;
  }

  void add_notes(const std::vector<Chart::Note>& notes) {
    size_t indent = 0;
    for (const Chart::Note& note : notes) indent = std::max(indent, cycles_of(note).size());
    indent = margin + indent * character_width + gap;
    for (const Chart::Note& note : notes) {
      body_ += fmt::format(
          "<text x='{0}' y='{1}' fill='#555'>{2}</text><text x='{3}' y='{1}' "
          "fill='{4}'>{5}</text>\n",
          margin, y_ + 6, cycles_of(note), indent, note.cause == Stall::none ? "#0050a0" : "#111",
          xml_text(note.text));
      width_ = std::max(width_, indent + width_of(note.text) * 7);
      y_ += line_height;
    }
    if (std::ranges::count(notes, Stall::none, &Chart::Note::cause) == std::ssize(notes)) return;
    body_ += fmt::format("<text x='{}' y='{}' fill='#555' font-size='11'>{}</text>\n", margin,
                         y_ + 6, xml_text(chart_footnote));
    width_ = std::max(width_, margin + chart_footnote.size() * 6);
    y_ += line_height;
  }

  // The body may be a hundred megabytes, so it is not copied.
  std::string svg() && {
    body_.insert(0, fmt::format("<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' "
                                "viewBox='0 0 {0} {1}' "
                                "font-family='Helvetica, Arial, sans-serif' font-size='13'>\n"
                                "<rect width='{0}' height='{1}' fill='#fff'/>\n",
                                width_ + margin, y_ + margin / 2));
    return std::move(body_ += "</svg>\n");
  }

 private:
  void add_row(const Sheet& sheet, const Chart::Row& row, const std::vector<size_t>& lefts,
               size_t y) {
    body_ += fmt::format(
        "<text x='{0}' y='{1}' fill='#555'>{2}</text><text x='{3}' y='{1}' "
        "font-family='Menlo, Consolas, DejaVu Sans Mono, monospace'{4}>{5}</text>\n",
        margin, y + 5, xml_text(listing_.place(row.number)), margin + place_width_ + gap,
        row.flushed ? " fill='#666' text-decoration='line-through'" : "",
        xml_text(listing_.text(row.number)));
    for (size_t n = 0; n < sheet.columns.size(); ++n) {
      const Mark mark = mark_at(row, sheet.columns[n].first_cycle);
      const size_t centre = (lefts[n] + lefts[n + 1]) / 2;
      if (mark.kind == Mark::Kind::flush) centred(centre, y + 5, "#b03000", "flush");
      if (mark.kind == Mark::Kind::empty || mark.kind == Mark::Kind::flush) continue;
      const bool stall = mark.kind == Mark::Kind::stall;
      const bool bubble = stall && !mark.receives;
      body_ += fmt::format(
          "<rect x='{}' y='{}' width='{}' height='{}' rx='{}' fill='{}' stroke='#555'{}/>",
          lefts[n] + gap / 2, y - cell_height / 2, lefts[n + 1] - lefts[n] - gap, cell_height,
          bubble ? cell_height / 2 : 3,
          bubble || row.flushed ? "#f4f4f4" : stage_colours[mark.place.stage],
          stall ? " stroke-dasharray='3 2'" : "");
      centred(centre, y + 5, bubble ? "#555" : "#111", bubble ? "stall" : mark.place.name());
    }
  }

  // Out of one cell, down the gap between two columns at `via`, and into the other.
  void add_arrow(size_t x, size_t y, size_t via, size_t to_y, size_t tip) {
    const size_t base = tip > via ? tip - 7 : tip + 7;
    body_ += fmt::format(
        "<g fill='#0050a0'><circle cx='{0}' cy='{1}' r='3'/>"
        "<path d='M{0} {1}H{2}V{3}H{4}' fill='none' stroke='#0050a0' stroke-width='2'/>"
        "<path d='M{5} {3}L{4} {6}V{7}z'/></g>\n",
        x, y, via, to_y, base, tip, to_y - 5, to_y + 5);
  }

  void centred(size_t x, size_t y, std::string_view colour, std::string_view text) {
    body_ += fmt::format("<text x='{}' y='{}' fill='{}' text-anchor='middle'>{}</text>\n", x, y,
                         colour, text);
  }

  const Listing& listing_;
  size_t place_width_ = 0;
  size_t text_width_ = 0;
  size_t width_ = 0;
  size_t y_ = margin;
  std::string body_;
};

}  // namespace

std::string chart_svg(const Chart& chart) {
  Picture picture(chart);
  for (const Sheet& sheet : paginate(chart, columns_a_sheet, true)) picture.add_sheet(sheet);
  picture.add_notes(chart.notes());
  return std::move(picture).svg();
}

}  // namespace mipsoc
