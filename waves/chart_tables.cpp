// The chart for a terminal, a spreadsheet and LaTeX.
#include <fmt/core.h>

#include <algorithm>

#include "support/text.h"
#include "waves/chart_sheets.h"

namespace mipsoc {
namespace {

std::string word_for(Mark mark, std::string_view stall, std::string_view flush) {
  if (mark.kind == Mark::Kind::stage) return mark.place.name();
  const std::array<std::string_view, 4> words = {"", "", stall, flush};
  return std::string(words[static_cast<size_t>(mark.kind)]);
}

// Where arrows are drawn, none leads to a bubble.
std::string drawn_word(Mark mark, std::string_view stall, std::string_view flush) {
  return mark.receives ? mark.place.name() : word_for(mark, stall, flush);
}

std::string padded(const std::string& text, size_t width) {
  return text + std::string(width - std::min(width, width_of(text)), ' ');
}

std::string as_line(std::string line) { return line.erase(line.find_last_not_of(' ') + 1) + '\n'; }

// '>' stands behind the cell that a value leaves, and before the one that it enters.
std::string text_sheet(const Sheet& sheet, const std::vector<std::string>& labels,
                       size_t label_width) {
  std::vector<std::vector<std::string>> cells(sheet.rows.size());
  for (size_t row = 0; row < cells.size(); ++row) {
    for (const Column& column : sheet.columns) {
      cells[row].push_back(" " +
                           drawn_word(mark_at(*sheet.rows[row], column.first_cycle), "--", "xx"));
    }
  }
  for (const Sheet::Arrow& arrow : sheet.arrows) {
    cells[arrow.to_row][arrow.column][0] = '>';
    if (arrow.latched && arrow.column == 0) continue;
    std::string& from = cells[arrow.from_row][arrow.column - (arrow.latched ? 1 : 0)];
    if (from.back() != '>') from += '>';
  }
  std::string text(label_width, ' ');
  std::vector<size_t> widths;
  for (size_t n = 0; n < sheet.columns.size(); ++n) {
    const std::string heading = " " + sheet.columns[n].heading();
    size_t& width = widths.emplace_back(std::max<size_t>(heading.size(), 5));
    for (const std::vector<std::string>& row : cells) width = std::max(width, row[n].size());
    text += padded(heading, width);
  }
  text = as_line(text);
  for (size_t row = 0; row < cells.size(); ++row) {
    std::string line = padded(labels[sheet.rows[row]->number], label_width);
    for (size_t n = 0; n < sheet.columns.size(); ++n) {
      line.append(cells[row][n]).append(widths[n] - cells[row][n].size(), ' ');
    }
    text += as_line(line);
  }
  return text;
}

std::string latex_sheet(const Sheet& sheet, const Listing& listing) {
  std::string text =
      "\\begin{tikzpicture}[x=8.5mm, y=-6mm, font=\\sffamily\\scriptsize,\n"
      "  cell/.style={draw, minimum width=6.8mm, minimum height=4.4mm, inner sep=0pt},\n"
      "  stall/.style={cell, dashed, fill=black!8, font=\\sffamily\\tiny},\n"
      "  forward/.style={-latex, thick, blue!70!black, shorten <=1.5mm, shorten >=1.5mm}]\n";
  for (size_t n = 0; n < sheet.columns.size(); ++n) {
    text += fmt::format("\\node{} at ({},0) {{{}}};\n",
                        sheet.columns[n].heading().size() > 5 ? "[rotate=40, anchor=west]" : "",
                        n + 1, sheet.columns[n].heading());
  }
  for (size_t row = 0; row < sheet.rows.size(); ++row) {
    const uint32_t number = sheet.rows[row]->number;
    text += fmt::format("\\node[anchor=east] at (0.4,{}) {{\\texttt{{{}}}\\quad {}}};\n", row + 1,
                        latex_text(listing.text(number)), latex_text(listing.place(number)));
    for (size_t n = 0; n < sheet.columns.size(); ++n) {
      const Mark mark = mark_at(*sheet.rows[row], sheet.columns[n].first_cycle);
      if (mark.kind == Mark::Kind::empty) continue;
      constexpr std::array styles = {"", "cell", "stall", "red!70!black"};
      text += fmt::format("\\node[{}] at ({},{}) {{{}}};\n", styles[static_cast<size_t>(mark.kind)],
                          n + 1, row + 1, drawn_word(mark, "stall", "flush"));
    }
  }
  for (const Sheet::Arrow& arrow : sheet.arrows) {
    const auto x = static_cast<double>(arrow.column + 1);
    text +=
        fmt::format("\\draw[forward] ({},{}) -- ({},{});\n", arrow.latched ? x - 0.75 : x + 0.25,
                    arrow.from_row + 1, arrow.latched ? x - 0.25 : x + 0.25, arrow.to_row + 1);
  }
  return text + "\\end{tikzpicture}\n\n";
}

}  // namespace

std::string chart_text(const Chart& chart, size_t width) {
  const Listing& listing = chart.listing();
  size_t place_width = 0, label_width = 0;
  for (const Chart::Row& row : chart.rows()) {
    place_width = std::max(place_width, width_of(listing.place(row.number)));
  }
  std::vector<std::string> labels(listing.size());
  for (const Chart::Row& row : chart.rows()) {
    std::string& label = labels[row.number];
    if (label.empty())
      label = padded(listing.place(row.number), place_width + 2) + listing.text(row.number);
    label_width = std::max(label_width, width_of(label) + 1);
  }
  const size_t column_width = std::max<size_t>(std::to_string(chart.end_cycle()).size() + 1, 5);
  const size_t columns = (width - std::min(width, label_width + column_width)) / column_width;

  std::string text;
  for (const Sheet& sheet : paginate(chart, std::max<size_t>(columns, 8), true)) {
    text += text_sheet(sheet, labels, label_width) + "\n";
  }
  const std::vector<Chart::Note> notes = chart.notes();
  if (notes.empty()) return text.empty() ? text : text + "No hazards.\n";
  text += fmt::format("-- stall    xx flushed    EX> forwards to >EX\n{}\n\n", chart_footnote);
  size_t when_width = 0;
  for (const Chart::Note& note : notes) when_width = std::max(when_width, cycles_of(note).size());
  for (const Chart::Note& note : notes)
    text += padded(cycles_of(note), when_width + 2) + note.text + "\n";
  return text;
}

std::string chart_csv(const Chart& chart) {
  std::string text;
  for (const Sheet& sheet : paginate(chart, 200, false)) {
    text += "line,instruction";
    for (const Column& column : sheet.columns) text += "," + column.heading();
    for (const Chart::Row* row : sheet.rows) {
      text += "\n" + csv_field(chart.listing().place(row->number)) + "," +
              csv_field(chart.listing().text(row->number));
      for (const Column& column : sheet.columns) {
        text += ',';
        text += word_for(mark_at(*row, column.first_cycle), "stall", "flush");
      }
    }
    text += "\n\n";
  }
  text += "first cycle,last cycle,cause,cycles lost,explanation\n";
  for (const Chart::Note& note : chart.notes()) {
    text += fmt::format("{},{},{},{},{}\n", note.first_cycle, note.last_cycle,
                        note.cause == Stall::none ? "forwarding" : name_of(note.cause),
                        note.cycles_lost, csv_field(note.text));
  }
  return text;
}

std::string chart_latex(const Chart& chart) {
  std::string text =
      "% A whole document. To paste a picture into your own, load the tikz package there.\n"
      "\\documentclass{article}\n\\usepackage[landscape, margin=12mm]{geometry}\n"
      "\\usepackage{tikz}\n\\pagestyle{empty}\n\\setlength{\\parindent}{0pt}\n\\begin{document}"
      "\n\n";
  for (const Sheet& sheet : paginate(chart, 22, true)) text += latex_sheet(sheet, chart.listing());
  text += "\\bigskip\n";
  for (const Chart::Note& note : chart.notes()) {
    text += fmt::format("\\textbf{{{}:}} {}.\\par\n", cycles_of(note), latex_text(note.text));
  }
  return text + fmt::format("\\medskip{{\\small {}}}\n\n\\end{{document}}\n", chart_footnote);
}

}  // namespace mipsoc
