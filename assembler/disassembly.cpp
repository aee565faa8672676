#include "assembler/disassembly.h"

#include "assembler/code_names.h"
#include "model/isa/encoding.h"

namespace mipsoc {

SourceLines disassembly_of(const Program& program) {
  constexpr size_t most_words = 50'000;  // fewer than the C library has
  constexpr uint32_t indent = 8;
  SourceLines lines;
  size_t words = 0;
  for (const TextBlock& block : program.image.text) words += block.words.size();
  if (words > most_words) {
    lines.sources.emplace_back(program.elf->name(),
                               "This program has no source lines. Compile it with -g.\n");
    return lines;
  }

  const CodeNames labels(program);
  std::string text = "\xef\xbb\xbf";  // or the first label could pass for a byte order mark
  uint32_t line = 1;
  for (const TextBlock& block : program.image.text) {
    for (uint32_t address = block.base; const uint32_t word : block.words) {
      if (const std::optional<std::string> label = labels.at(address)) {
        text += printable(*label) + ":\n";
        ++line;
      }
      std::string instruction = disassemble(word, address);
      const Instruction* row = identify(word);
      if (row != nullptr && (row->type == Type::branch || row->type == Type::jump)) {
        if (const std::optional<std::string> target = labels.at(immediate(*row, word, address)))
          instruction.replace(instruction.rfind(' ') + 1, std::string::npos, printable(*target));
      }
      text += std::string(indent, ' ') + instruction + "\n";
      lines.statements.push_back(
          {address, 1, {0, line++, indent, static_cast<uint32_t>(instruction.size())}, {}});
      address += 4;
    }
  }
  lines.sources.emplace_back(program.elf->name() + " (disassembly)", std::move(text));
  return lines;
}

}  // namespace mipsoc
