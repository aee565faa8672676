#include "compiler/own_sources.h"

#include "assembler/dwarf.h"
#include "soc/file_system.h"

namespace mipsoc {

SourceLines OwnSources::operator()(const Program& program) const {
  namespace fs = std::filesystem;
  std::string outside;  // the latest unit that is
  const auto find = [&](const std::string& path, bool is_unit) -> std::optional<SourceFile> {
    std::error_code error;
    if (!fs::is_regular_file(path, error)) return std::nullopt;
    const fs::path near = fs::path(path).lexically_proximate(fs::current_path(error));
    const std::string name = near.native().starts_with("../..") ? path : near.native();
    if (!resolve_inside(folders, path)) {
      if (is_unit) outside = name;
      return std::nullopt;
    }
    if (fs::last_write_time(path, error) > compiled_at)
      warn(printable(name) + " has changed since it was compiled, so its lines may be wrong");
    try {
      return SourceFile(name, read_bytes(path));
    } catch (const std::runtime_error& failure) {
      warn(failure.what());
      return std::nullopt;
    }
  };
  SourceLines lines = read_dwarf(program, find);
  if (lines.sources.empty() && !outside.empty())
    warn("the lines of " + printable(outside) + " are not shown; --allow-dir lets it be read");
  return lines;
}

}  // namespace mipsoc
