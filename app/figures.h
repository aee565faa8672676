// The result of a run, for people and as JSON.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "app/simulation.h"
#include "waves/text.h"

namespace mipsoc {

class Profile;
class Timeline;

// FILE:LINE.
std::string place_of(uint32_t pc, const Program& program);

// The fault, if there was one, and each stale read, with their source lines.
std::string problems(const RunResult& result, const Program& program);

std::string summary(const RunResult& result, const Program& program, const Settings& settings);

nlohmann::ordered_json to_json(const RunResult& result, const Program& program,
                               const Settings& settings);

// Source text may be in any encoding; bytes that are not UTF-8 become U+FFFD.
std::string json_text(const nlohmann::ordered_json& json, int indent = 2);

// The text of --stats.
std::string stats_text(const RunResult& result, const Program& program, const Settings& settings);

// What the page shows of a run that has ended, or has got this far.
nlohmann::ordered_json page_view(const RunResult& result, const Settings& settings,
                                 const Timeline& timeline, const Profile& profile);
std::string report_html(const RunResult& result, const Settings& settings, const Timeline& timeline,
                        const Profile& profile);

}  // namespace mipsoc
