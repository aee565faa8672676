#include "course/sweep/grid.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "support/failure.h"
#include "support/trimmed.h"

namespace mipsoc {
namespace {

using Values = std::vector<std::string>;

Values split(const std::string& text, char separator) {
  Values parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.emplace_back(trimmed(part));
  return parts;
}

void check_size(size_t points) {
  if (points > Grid::max_points)
    throw UsageError(fmt::format("a sweep has at most {} runs", Grid::max_points));
}

// A cache has two colons. If the whole list has just those, each field has a list of its own.
Values cache_fields(const IniEntry& entry) {
  const Values fields = split(entry.value, ':');
  const bool by_field = (entry.key.ends_with("cache") || entry.key == "l2") && fields.size() == 3 &&
                        entry.value.find("off") == std::string::npos;
  return by_field ? fields : Values();
}

std::vector<Axis> varying_fields(const IniEntry& entry) {
  constexpr std::array names = {"size", "ways", "block"};
  const Values fields = cache_fields(entry);
  std::vector<Axis> axes;
  for (size_t n = 0; n < fields.size(); ++n) {
    const Values values = split(fields[n], ',');
    if (values.size() > 1) axes.push_back({entry.key + " " + names.at(n), values});
  }
  return axes;
}

Values values_of(const IniEntry& entry) {
  const Values fields = cache_fields(entry);
  if (fields.empty()) {
    Values values = split(entry.value, ',');
    const size_t equals = entry.value.find('=');  // t0=1,2,3
    for (size_t i = 1; i < values.size() && equals != std::string::npos; ++i)
      values[i].insert(0, entry.value, 0, equals + 1);
    return values;
  }
  Values values = {""};
  for (const std::string& field : fields) {
    Values longer;
    for (const std::string& start : values) {
      for (const std::string& choice : split(field, ','))
        longer.push_back(start.empty() ? choice : fmt::format("{}:{}", start, choice));
      check_size(longer.size());
    }
    values = longer;
  }
  return values;
}

}  // namespace

Grid::Grid(const std::vector<IniEntry>& entries) : entries_(entries) {
  for (auto entry = entries.begin(); entry != entries.end(); ++entry) {
    const Setting& setting = find_setting(*entry);
    const bool overridden =
        !setting.repeatable && std::any_of(entry + 1, entries.end(), [&](const IniEntry& later) {
          return later.key == entry->key;
        });
    if (setting.is_path || entry->value.find(',') == std::string::npos) continue;
    const Values values = values_of(*entry);
    if (values.empty()) continue;
    const auto position = static_cast<size_t>(entry - entries.begin());
    entries_[position].value = values[0];
    if (overridden) continue;
    axes_.push_back({entry->key, values});
    std::vector<Axis> fields = varying_fields(*entry);
    if (fields.size() < 2) fields = {axes_.back()};
    axes_by_field_.insert(axes_by_field_.end(), fields.begin(), fields.end());
    positions_.push_back(position);
    check_size(size_ *= values.size());
  }
  if (axes_.empty())
    throw UsageError(
        "give an option several values, as in --forwarding on,off or --dcache 1K,2K,4K:2:16");
}

const std::string& value_at(std::span<const Axis> axes, size_t n, size_t axis) {
  for (const Axis& later : axes.subspan(axis + 1)) n /= later.values.size();
  return axes[axis].values[n % axes[axis].values.size()];
}

std::vector<IniEntry> Grid::entries(size_t n) const {
  std::vector<IniEntry> entries = entries_;
  for (size_t axis = 0; axis < axes_.size(); ++axis)
    entries[positions_[axis]].value = value(n, axis);
  return entries;
}

}  // namespace mipsoc
