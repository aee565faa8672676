#include "run/ini_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "assembler/diagnostics.h"
#include "assembler/lexer.h"
#include "run/plain_text.h"
#include "run/text_file.h"
#include "support/failure.h"
#include "support/trimmed.h"

namespace mipsoc {

std::string unquoted(std::string_view text) {
  const bool quoted = text.size() >= 2 && text.starts_with('"') && text.ends_with('"');
  return std::string(quoted ? text.substr(1, text.size() - 2) : text);
}

std::string IniEntry::beside_file(std::string path) const {
  std::ranges::replace(path, '\\', '/');  // as Windows writes it
  return std::filesystem::path(origin.substr(0, origin.rfind(':'))).parent_path() / path;
}

// No library reads this format. inih cuts a section's name at 49 bytes, passes over an empty
// section and keeps the # of `2#two`, and none gives a value both with and without its comment.
std::vector<IniEntry> read_ini(const std::string& path) {
  const SourceFile file = read_text(path);
  std::vector<IniEntry> entries;
  std::string section;
  for (uint32_t number = 1; number <= file.line_count(); ++number) {
    const std::string origin = fmt::format("{}:{}", path, number);
    const std::string text = with_plain_spaces(file.line(number));
    const std::string_view line = trimmed(text);
    if (line.starts_with(';')) continue;
    if (line.starts_with('[') && line.find(']') != std::string_view::npos) {
      section = trimmed(line.substr(1, line.find(']') - 1));
      entries.push_back({section, "", "", origin});
      continue;
    }
    const std::string_view code = trimmed(line.substr(0, line.find('#')));
    if (code.empty()) continue;
    const size_t equals = code.find('=');
    if (equals == std::string_view::npos || equals == 0)
      throw UsageError(fmt::format("{}: expected NAME = VALUE, found {}", origin, in_quotes(line)));
    std::string key = to_lower(trimmed(code.substr(0, equals)));
    std::ranges::replace(key, '_', '-');
    entries.push_back({section, key, unquoted(trimmed(code.substr(equals + 1))), origin,
                       std::string(trimmed(line.substr(equals + 1)))});
  }
  return entries;
}

}  // namespace mipsoc
