#include "app/ini_file.h"

#include <fmt/core.h>

#include <boost/algorithm/string/replace.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <filesystem>
#include <sstream>

#include "app/failure.h"
#include "app/text_file.h"
#include "assembler/diagnostics.h"
#include "assembler/lexer.h"
#include "soc/syscalls/java_numbers.h"

namespace mipsoc {

namespace po = boost::program_options;

namespace {

std::string unquoted(std::string_view text) {
  const bool quoted = text.size() >= 2 && text.starts_with('"') && text.ends_with('"');
  return std::string(quoted ? text.substr(1, text.size() - 2) : text);
}

}  // namespace

std::string IniEntry::beside_file(std::string path) const {
  std::ranges::replace(path, '\\', '/');  // as Windows writes it
  return std::filesystem::path(origin.substr(0, origin.rfind(':'))).parent_path() / path;
}

// Boost's reader does not say on which line a thing stands, so it gets a line at a time.
std::vector<IniEntry> read_ini(const std::string& path) {
  const SourceFile file = read_text(path);
  std::vector<IniEntry> entries;
  std::string section;
  for (uint32_t number = 1; number <= file.line_count(); ++number) {
    const std::string origin = fmt::format("{}:{}", path, number);
    // Text pasted from a web page brings non-breaking spaces.
    const std::string text =
        boost::replace_all_copy(std::string(file.line(number)), "\xc2\xa0", " ");
    const std::string_view line = trimmed(text);
    if (line.starts_with(';')) continue;
    if (line.starts_with('[') && line.find(']') != std::string_view::npos) {
      section = trimmed(line.substr(1, line.find(']') - 1));
      entries.push_back({section, "", "", origin});
      continue;
    }
    std::istringstream stream{std::string(line)};
    try {
      const po::options_description any;
      for (const po::option& option : po::parse_config_file(stream, any, true).options) {
        std::string key = to_lower(option.string_key);
        std::replace(key.begin(), key.end(), '_', '-');
        entries.push_back({section, key, unquoted(option.value.at(0)), origin,
                           unquoted(trimmed(line.substr(line.find('=') + 1)))});
      }
    } catch (const po::error&) {
      throw UsageError(fmt::format("{}: expected NAME = VALUE, found {}", origin, in_quotes(line)));
    }
  }
  return entries;
}

}  // namespace mipsoc
