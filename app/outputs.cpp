#include "app/outputs.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "assembler/hex_image.h"
#include "assembler/lexer.h"
#include "assembler/recognizer.h"
#include "compiler/languages.h"
#include "support/failure.h"
#include "support/output_file.h"
#include "support/text.h"

namespace mipsoc {
namespace {

namespace fs = std::filesystem;

// A device or a pipe can be shared.
bool same_file(const fs::path& a, const fs::path& b) {
  std::error_code error;
  if (fs::exists(a, error)) return fs::is_regular_file(a, error) && fs::equivalent(a, b, error);
  return Destination(a).file == Destination(b).file;
}

// As in "--vcd a.mips b.asm" or "--csv class/*", where the output's own name was forgotten.
std::string_view why_it_is_work(const std::string& path, Outputs::Kind kind) {
  constexpr auto sources =
      std::to_array<std::string_view>({".asm", ".s", ".mips", ".sv", ".h", ".hpp"});
  const std::string start = start_of_file(path, 1 << 16);
  for (const fs::path& name : {fs::path(path), Destination(path).file}) {
    const std::string extension = to_lower(name.extension().string());
    if (std::ranges::count(sources, extension) != 0 || is_c_source(name))
      return "it is named like a source file";
    if (start.empty()) continue;
    if (extension == ".ini") return "it is a configuration file or a spec";
    if (extension == ".keys" && kind != Outputs::Kind::key_script) return "it is a key script";
  }
  const bool is_dump = kind == Outputs::Kind::dump || kind == Outputs::Kind::dump_if_possible;
  if (!is_dump && is_hex_image({path, start})) return "it holds a hex image";
  return looks_like_program(start) ? "it holds a program" : "";
}

[[noreturn]] void refuse(const std::string& path, std::string_view reason) {
  throw UsageError(fmt::format("will not write {}: {}", path, reason));
}

}  // namespace

std::string unused_name(const std::string& stem, const std::vector<std::string>& extensions) {
  std::string name = stem;
  const auto taken = [&](const std::string& extension) {
    return fs::exists(fs::symlink_status(name + extension));
  };
  for (int n = 2; std::ranges::any_of(extensions, taken); ++n) name = fmt::format("{}-{}", stem, n);
  return name;
}

std::string start_of_file(const std::string& path, size_t size) {
  std::error_code error;
  if (!fs::is_regular_file(path, error)) return {};
  std::string bytes(size, '\0');
  std::ifstream file(path, std::ios::binary);
  bytes.resize(static_cast<size_t>(file.read(bytes.data(), std::ssize(bytes)).gcount()));
  return bytes;
}

bool SaveFiles::view_is_ours() const {
  std::error_code error;
  return !fs::exists(view, error) || start_of_file(view, our_mark.size()) == our_mark;
}

void Outputs::add(const std::string& path, Kind kind) {
  if (path == "-") return;
  if (path.starts_with('-')) refuse(path, "it looks like an option; is a file's name missing?");
  outputs_.push_back({path, kind});

  std::error_code error;
  const fs::file_status status = fs::symlink_status(path, error);
  if (kind != Kind::waveform || path.empty() || (exists(status) && !is_regular_file(status)))
    return;
  const fs::path waveform = Destination(path).file;
  if (one_line(waveform.native()) != waveform.native()) return;  // a save file cannot spell it
  const std::string view = save_files_.empty()
                               ? fs::path(waveform).replace_extension(".gtkw").native()
                               : waveform.native() + ".gtkw";
  const SaveFiles& files = save_files_.emplace_back(SaveFiles{waveform, view, view + "-names"});
  outputs_.push_back({files.view, files.view_is_ours() ? Kind::plain : Kind::if_possible});
  outputs_.push_back({files.names, Kind::plain});
}

void Outputs::check(std::vector<std::string> inputs) const {
  inputs.emplace_back("/dev/stdin");  // which may be a file
  for (const auto& output : outputs_) {
    const std::string& path = output.path;
    const auto is_this = [&](const std::string& other) { return same_file(path, other); };
    if (std::ranges::any_of(inputs, is_this)) refuse(path, "this command already uses that file");

    // What goes to an open descriptor is added to it, and replaces nothing.
    const Destination destination(path);
    if (!destination.descriptor) {
      if (std::ranges::count_if(outputs_, is_this, &Output::path) > 1)
        refuse(path, "this command would write two things to that file");
      if (is_this("/dev/stdout") || is_this("/dev/stderr"))
        refuse(path, "standard output or standard error already goes to that file");
      const std::string_view reason = why_it_is_work(path, output.kind);
      if (!reason.empty()) refuse(path, reason);
    }
    if (output.kind != Kind::if_possible && output.kind != Kind::dump_if_possible)
      destination.check_writable();
  }
}

void Outputs::keep_from_program(WritingRules& rules) const {
  rules.before_open = [outputs = outputs_](const std::string& opened) {
    for (const Output& output : outputs) {
      if (same_file(output.path, opened)) refuse(output.path, "the program opens that file");
    }
  };
}

}  // namespace mipsoc
