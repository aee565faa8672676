#include "waves/signals.h"

#include <algorithm>

namespace mipsoc {
namespace {

std::vector<std::string> levels_of(const std::string& scope) {
  std::vector<std::string> levels;
  for (size_t at = 0; at < scope.size(); at += levels.back().size() + 1) {
    levels.push_back(scope.substr(at, scope.find('.', at) - at));
  }
  return levels;
}

}  // namespace

std::string Signal::declaration() const {
  return width == 1 ? name : name + " [" + std::to_string(width - 1) + ":0]";
}

void walk_hierarchy(const std::vector<Signal>& signals,
                    const std::function<void(const std::string& scope)>& enter,
                    const std::function<void(const Signal&, std::optional<size_t> index)>& visit,
                    const std::function<void()>& leave) {
  std::vector<std::string> open;
  const auto move_to = [&](const std::vector<std::string>& levels) {
    const auto [left, entered] = std::ranges::mismatch(open, levels);
    std::for_each(left, open.end(), [&](const std::string&) { leave(); });
    std::for_each(entered, levels.end(), enter);
    open = levels;
  };
  move_to({levels_of(signals.at(0).scope).at(0)});
  visit({open[0], "clk", 1}, std::nullopt);
  std::vector<bool> visited(signals.size());
  for (size_t first = 0; first < signals.size(); ++first) {
    if (visited[first]) continue;
    move_to(levels_of(signals[first].scope));
    for (size_t n = first; n < signals.size(); ++n) {
      if (signals[n].scope != signals[first].scope) continue;
      visit(signals[n], n);
      visited[n] = true;
    }
  }
  move_to({});
}

std::vector<Signal> record_signals(const std::string& top) {
  std::vector<Signal> signals;
  for_each_signal({}, [&](const char* scope, const char* name, unsigned width, auto /*value*/) {
    signals.push_back({top + "." + scope, name, width});
  });
  return signals;
}

void sample(const CycleRecord& record, uint64_t* values) {
  for_each_signal(record, [&](const char*, const char*, unsigned, auto value) {
    *values++ = static_cast<uint64_t>(value);
  });
}

}  // namespace mipsoc
