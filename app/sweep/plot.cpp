#include "app/sweep/plot.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "app/figures.h"
#include "waves/text.h"

namespace mipsoc {
namespace {

constexpr double left = 96, top = 50, height = 320, character = 7.4;

// Okabe and Ito's colours, which survive colour blindness.
constexpr std::array colors = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                               "#e69f00", "#56b4e9", "#000000"};
constexpr std::array dashes = {"none", "7 4", "2 4"};

// 1, 2 or 5 times a power of ten, so that about five steps cover `highest`.
double tick_step(double highest) {
  const double power = std::pow(10, std::floor(std::log10(highest / 5)));
  for (const double step : {power, 2 * power, 5 * power}) {
    if (highest / step <= 6) return step;
  }
  return 10 * power;
}

// From 0 to 1. Rising numbers stand in proportion, unless they double or the like; those and words
// stand evenly.
std::vector<double> places_of(const std::vector<std::string>& categories) {
  std::vector<double> places;
  bool numbers = categories.size() > 2, geometric = true;
  for (const std::string& category : categories) {
    char* end = nullptr;
    const double x = std::strtod(&category[category.find('=') + 1], &end);
    const size_t n = places.size();
    numbers = numbers && *end == '\0' && (n == 0 || x > places.back());
    geometric = geometric && (n < 2 || x * places[n - 2] == places[n - 1] * places[n - 1]);
    places.push_back(x);
  }
  if (!numbers || geometric) std::iota(places.begin(), places.end(), 0);
  const double first = places.front(), span = std::max(places.back() - first, 1.0);
  for (double& place : places) place = (place - first) / span;
  return places;
}

std::string label(double x, double y, std::string_view words, std::string_view attributes) {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", x, y, attributes,
                     xml_text(words));
}

std::string number_text(double value) {
  return value >= 1000 ? with_commas(static_cast<uint64_t>(value)) : fmt::format("{:.4g}", value);
}

}  // namespace

std::string to_svg(const Plot& plot) {
  double highest = 0;
  size_t longest_name = 0, longest_category = 0;
  for (const Plot::Series& series : plot.series) {
    for (const std::optional<double>& value : series.values)
      highest = std::max(highest, value.value_or(0));
    longest_name = std::max(longest_name, series.name.size());
  }
  for (const std::string& category : plot.categories)
    longest_category = std::max(longest_category, category.size());

  const double step = tick_step(highest > 0 ? highest : 1);
  const int ticks = std::max(1, static_cast<int>(std::ceil(highest / step)));
  const auto columns = static_cast<double>(plot.categories.size());
  const double pitch =
      std::max(520 / columns, character * static_cast<double>(longest_category) + 12);
  const double right = left + pitch * columns, bottom = top + height;
  const std::vector<double> places = places_of(plot.categories);
  const auto x_of = [&](size_t i) { return left + pitch * (places[i] * (columns - 1) + 0.5); };
  const auto y_of = [&](double value) { return bottom - height * value / (step * ticks); };

  const double width =
      right + (longest_name == 0 ? 24 : 70 + character * static_cast<double>(longest_name));
  const double full_height =
      std::max(bottom + 62, top + 22 * static_cast<double>(plot.series.size() + 1));
  std::string svg = fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0:.0f}\" height=\"{1:.0f}\" viewBox=\"0 "
      "0 {0:.0f} {1:.0f}\" "
      "font-family=\"sans-serif\" font-size=\"12\" fill=\"#222\">\n<rect width=\"100%\" "
      "height=\"100%\" fill=\"white\"/>\n",
      width, full_height);
  svg += label(left, 28, plot.title, R"(font-size="16" font-weight="bold")");
  svg +=
      label((left + right) / 2, bottom + 46, plot.x_name, R"(text-anchor="middle" font-size="14")");
  svg += label(-top - height / 2, 20, plot.y_name,
               R"x(text-anchor="middle" font-size="14" transform="rotate(-90)")x");
  for (int tick = 0; tick <= ticks; ++tick) {
    svg += fmt::format("<path d=\"M{} {:.1f}H{:.1f}\" stroke=\"{}\"/>\n", left, y_of(tick * step),
                       right, tick == 0 ? "#222" : "#ddd");
    svg += label(left - 8, y_of(tick * step) + 4, number_text(tick * step), R"(text-anchor="end")");
  }
  for (size_t i = 0, last = 0; i < plot.categories.size(); ++i) {
    if (i > 0 && x_of(i) - x_of(last) < character * static_cast<double>(longest_category)) continue;
    svg += label(x_of(i), bottom + 20, plot.categories[i], R"(text-anchor="middle")");
    last = i;
  }

  for (size_t n = 0; n < plot.series.size(); ++n) {
    const Plot::Series& series = plot.series[n];
    const char* color = colors[n % colors.size()];
    std::string path;
    for (size_t i = 0; i < series.values.size(); ++i) {
      if (!series.values[i]) continue;
      const double y = y_of(*series.values[i]);
      path += fmt::format("{}{:.1f} {:.1f}", i > 0 && series.values[i - 1] ? 'L' : 'M', x_of(i), y);
      svg += fmt::format(
          "<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"4\" fill=\"{}\"><title>{}</title></circle>\n",
          x_of(i), y, color, number_text(*series.values[i]));
    }
    if (!series.name.empty()) {
      const double y = top + 10 + 22 * static_cast<double>(n);
      path += fmt::format("M{:.1f} {}h26", right + 18, y);
      svg += label(right + 52, y + 4, series.name, "");
    }
    svg += fmt::format(
        "<path d=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"2\" stroke-dasharray=\"{}\"/>\n",
        path, color, dashes[n % dashes.size()]);
  }
  return svg + "</svg>\n";
}

}  // namespace mipsoc
