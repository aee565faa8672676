// A line plot, as SVG.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace mipsoc {

struct Plot {
  struct Series {
    std::string name;
    std::vector<std::optional<double>> values;  // one for each category; none leaves a gap
  };

  std::string title, x_name, y_name;
  std::vector<std::string> categories;
  std::vector<Series> series;
};

std::string to_svg(const Plot& plot);

}  // namespace mipsoc
