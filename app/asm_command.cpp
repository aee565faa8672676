#include <fmt/core.h>

#include <list>

#include "app/command_line.h"
#include "assembler/dump.h"
#include "support/failure.h"
#include "support/output_file.h"
#include "support/streams.h"

namespace mipsoc {

int asm_command(const Arguments& arguments) {
  const CommandLine line(
      arguments,
      {"mipsoc asm [OPTIONS] FILE...",
       "Assembles the files and prints a listing, or else writes the dumps that are asked for.",
       {{"dump", CommandOption::output, "SEGMENT FORMAT FILE",
         "write .text, .data or FROM-TO as HexText, BinaryText, Binary, AsciiText, HEX or "
         "SegmentWindow; - is standard output; repeatable",
         true, Outputs::Kind::dump},
        {"quiet", CommandOption::flag, "", "print no listing"}},
       {"dialect", "memory-map", "instruction-memory", "data-memory", "exception-handler",
        "delay-slot", "preset"}});
  const Program program = line.load_program(line.settings());

  const std::vector<std::string> words = line.values("dump");
  if (words.empty() && !line.has("quiet")) write_file("-", listing(program));
  std::list<OutputFile> files;  // none is finished until all are good
  for (size_t i = 0; i < words.size(); i += 3) {
    try {
      const std::string bytes = dump(program, words[i], words[i + 1]);
      if (bytes.empty()) tell(fmt::format("mipsoc: warning: {} holds nothing\n", words[i]));
      files.emplace_back(words[i + 2]).write(bytes);
    } catch (const std::invalid_argument& error) {
      throw UsageError(fmt::format("--dump: {}", error.what()));
    }
  }
  for (OutputFile& file : files) file.finish();
  return 0;
}

}  // namespace mipsoc
