#include "workbench/stop_list.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "waves/page_data.h"
#include "workbench/line_changes.h"

namespace mipsoc {

std::vector<bool> StopList::breakpoint_flags(const Listing& listing) const {
  std::vector<bool> flags(lines.empty() ? 0 : listing.size());
  std::array<uint32_t, 2> previous{};
  for (uint32_t n = 0; n < flags.size(); ++n) {
    const std::array<uint32_t, 2> place = {listing[n].file, listing[n].line};
    flags[n] = std::exchange(previous, place) != place && lines.contains(place);
  }
  return flags;
}

void StopList::follow_edits(const Sources& before, const Sources& after, const Editor& editor) {
  std::set<std::array<uint32_t, 2>> moved;
  std::vector<bool> taken(after.size());  // a file may be included twice
  for (uint32_t old = 0; old < before.size(); ++old) {
    uint32_t file = 0;
    while (file < after.size() && (taken[file] || after[file].name() != before[old].name())) ++file;
    if (file == after.size()) continue;
    taken[file] = true;
    const LineTracker& tracker = editor.document_of(before[old].name()).lines();
    for (const auto& [in, line] : lines) {
      if (in != old) continue;
      if (const auto now = tracker.line_now(line - 1))
        moved.insert({file, static_cast<uint32_t>(*now + 1)});
    }
  }
  lines = std::move(moved);
}

void StopList::drop_lines_without_code(const Listing& listing) {
  const auto wanted = std::exchange(lines, {});
  for (uint32_t n = 0; n < listing.size(); ++n) {
    const std::array<uint32_t, 2> place = {listing[n].file, listing[n].line};
    if (wanted.contains(place)) lines.insert(place);
  }
}

std::string StopList::save(const Sources& sources, const Editor& editor) const {
  if (lines.empty() && registers.empty() && words.empty()) return {};
  Json json = {{"lines", Json::array()}, {"registers", registers}, {"words", words}};
  for (const auto& [file, line] : lines) {
    const Document& document = editor.document_of(sources.at(file).name());
    if (const auto now = document.lines().line_now(line - 1)) {
      json["lines"].push_back({{"file", sources[file].name()},
                               {"line", *now + 1},
                               {"text", lines_of(document.text()).at(*now)}});
    }
  }
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void StopList::load(const std::string& saved, const Sources& sources, const Editor& editor) {
  const Json json = Json::parse(saved, nullptr, false);
  if (!json.is_object()) return;
  json.at("registers").get_to(registers);
  json.at("words").get_to(words);
  for (const Json& stop : json.at("lines")) {
    const auto source =
        std::ranges::find(sources, stop.at("file").get<std::string>(), &SourceFile::name);
    if (source == sources.end()) continue;
    const Lines text = lines_of(editor.document_of(source->name()).text());
    const auto line = stop.at("line").get<uint32_t>();
    if (line - 1 < text.size() && text[line - 1] == stop.at("text").get<std::string>())
      lines.insert({static_cast<uint32_t>(source - sources.begin()), line});
  }
}

}  // namespace mipsoc
