#include "app/compiled.h"

#include <fmt/core.h>

#include "app/outputs.h"
#include "app/project.h"
#include "app/terminal.h"
#include "assembler/elf.h"
#include "compiler/compiler.h"
#include "compiler/own_sources.h"
#include "run/text_file.h"
#include "support/scratch_folder.h"
#include "support/streams.h"

namespace mipsoc {
namespace {

SourceFile compile_sources(const Compilation& compilation) {
  for (const std::string& file : compilation.files) {
    if (!is_c_source(file)) continue;
    // GCC would give an error for each character of these.
    if (std::ranges::count(std::array{"\xff\xfe", "\xfe\xff"}, start_of_file(file, 2)) != 0)
      throw UsageError(file + ": the compiler cannot read UTF-16; save it as UTF-8");
    read_text(file);
  }
  const std::atomic<bool>& stop = stop_flag();  // so that Ctrl-C leaves no folder behind
  const ScratchFolder scratch;
  const ChildEnd end = compilation.run(scratch.path(), [] {});
  if (stop) throw Failure(status::interrupted, "interrupted");
  tell(end.output);
  if (!end.ok()) throw Failure(status::assembly_error, "compilation failed");
  const std::string elf = Compilation::elf_in(scratch.path());
  if (!std::filesystem::exists(elf)) throw UsageError("with those --cflags, no program is made");
  return {*std::ranges::find_if(compilation.files, is_c_source), read_bytes(elf)};
}

}  // namespace

bool names_compiled_program(const std::vector<std::string>& files) {
  std::error_code unreadable;
  if (files.size() == 1 && std::filesystem::is_directory(files[0], unreadable))
    return !c_files_of_project(files[0]).empty();
  return std::ranges::any_of(files, is_c_source) ||
         (!files.empty() && is_elf(start_of_file(files[0], 4)));
}

void check_compiled_settings(const Settings& settings) {
  if (!settings.soc.machine.delay_slot || settings.map != memory_maps[0])
    throw UsageError("a compiled program needs --delay-slot on and the default memory map");
}

Program load_compiled(const std::vector<std::string>& files, const std::vector<std::string>& cflags,
                      const Settings& settings) {
  namespace fs = std::filesystem;
  check_compiled_settings(settings);
  OwnSources own{settings.soc.allowed_dirs, fs::file_time_type::clock::now(),
                 [](const std::string& text) { tell(fmt::format("mipsoc: warning: {}\n", text)); }};
  own.folders.emplace_back(".");
  std::error_code unreadable;
  for (const std::string& file : files) {
    own.folders.push_back(fs::weakly_canonical(file, unreadable).parent_path());
    // A clock on another host may be ahead of ours.
    own.compiled_at = std::max(own.compiled_at, fs::last_write_time(file, unreadable));
  }

  const bool is_source = std::ranges::any_of(files, is_c_source);
  if (!is_source && files.size() > 1) throw UsageError("an ELF file runs by itself");
  if (!is_source) own.compiled_at = fs::last_write_time(files[0], unreadable);
  const SourceFile elf = is_source ? compile_sources({files, cflags}) : read_input(files[0]);
  try {
    Program program = load_elf(elf);
    program.find_lines = std::move(own);
    return program;
  } catch (const std::runtime_error& error) {
    throw Failure(status::assembly_error,
                  fmt::format("cannot run {}: {}", elf.name(), error.what()));
  }
}

}  // namespace mipsoc
