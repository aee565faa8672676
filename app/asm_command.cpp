#include <fmt/core.h>

#include "app/command_line.h"
#include "app/failure.h"
#include "app/output_file.h"
#include "assembler/dump.h"

namespace mipsoc {

int asm_command(const Arguments& arguments) {
  const CommandLine line(
      arguments,
      {"mipsoc asm [OPTIONS] FILE...",
       "Assembles the files and prints a listing, or else writes the dumps that are asked for.",
       {{"dump", CommandOption::output, "SEGMENT FORMAT FILE",
         "write .text, .data or FROM-TO as HexText, BinaryText, Binary, AsciiText, HEX or "
         "SegmentWindow; - is standard output; repeatable",
         true},
        {"quiet", CommandOption::flag, "", "print no listing"}},
       {"memory-map", "delay-slot", "preset"}});
  const Program program = line.load_program(line.settings());

  const std::vector<std::string> words = line.values("dump");
  if (words.empty() && !line.has("quiet")) write_file("-", listing(program));
  for (size_t i = 0; i < words.size(); i += 3) {
    try {
      const std::string bytes = dump(program, words[i], words[i + 1]);
      if (bytes.empty()) fmt::print(stderr, "mipsoc: warning: {} holds nothing\n", words[i]);
      write_file(words[i + 2], bytes);
    } catch (const std::invalid_argument& error) {
      throw UsageError(fmt::format("--dump: {}", error.what()));
    }
  }
  return 0;
}

}  // namespace mipsoc
