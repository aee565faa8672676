#include "workbench/report.h"

#include "waves/json_object.h"
#include "waves/page_data.h"

namespace mipsoc {

extern const std::string_view report_page;  // page/page.cmake makes it

namespace {

std::string page_html(const Json& data) {
  constexpr std::string_view slot = "{{data}}";
  const size_t at = report_page.find(slot);
  std::string html(report_page.substr(0, at));
  // Inside a script element, only '<' can end the text. In JSON it stands only in strings.
  for (const char c : data.dump(-1, ' ', false, Json::error_handler_t::replace)) {
    c == '<' ? html += "\\u003c" : html += c;
  }
  return html.append(report_page.substr(at + slot.size()));
}

}  // namespace

std::string report_html(const RunResult& result, const Settings& settings, const Timeline& timeline,
                        const Profile& profile) {
  Json view = page_view(result, settings, timeline, profile);
  view["problems"] = all_problems(result, profile.listing().program());
  add_instructions(view, profile.listing());
  return page_html(
      json_object({{"program", program_json(profile.listing())}, {"view", std::move(view)}}));
}

}  // namespace mipsoc
