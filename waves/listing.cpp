#include "waves/listing.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/isa/encoding.h"
#include "support/text.h"
#include "waves/file_labels.h"

namespace mipsoc {

Listing::Listing(const Program& program) : program_(program) {
  program.read_lines();
  size_t words = 0;
  for (const TextBlock& block : program.image.text) words += block.words.size();
  entries_.reserve(words + 1);
  for (const TextBlock& block : program.image.text) {
    const AddressRange range{block.base, static_cast<uint32_t>(4 * block.words.size())};
    blocks_.push_back({range, size()});
    for (uint32_t pc = range.base; range.contains(pc); pc += 4) {
      Entry& entry = entries_.emplace_back();
      entry.decoded = decode_word(block.words[(pc - range.base) / 4], pc);
      if (const Statement* statement = program.statement_at(pc)) {
        const Location location = statement->macro_call.value_or(statement->location);
        entry.file = location.file;
        entry.line = location.line;
      }
    }
  }
  entries_.emplace_back();
  for (const SourceFile& file : program.sources) file_labels_.push_back(one_line(file.name()));
  file_labels_ = file_labels(file_labels_);
}

std::string Listing::text(uint32_t number) const {
  if (number < program_.snippet.lines.size()) return one_line(program_.snippet.lines[number]);
  const Decoded& decoded = entries_[number].decoded;
  std::string text = disassemble(decoded.word, decoded.pc);
  for (size_t at = 0; (at = text.find('$', at)) != std::string::npos; ++at) {
    const size_t length = text.find_first_of(",)", at) - at;
    const std::optional<Reg> r = parse_register(text.substr(at, length));
    if (r && text[at + 1] > '9') text.replace(at, length, register_text(number, *r));
  }
  if (decoded.type != Type::branch && decoded.type != Type::jump) return text;
  return text.erase(text.rfind(' ') + 1) + label_at(decoded.immediate);
}

std::string Listing::register_text(uint32_t number, Reg r) const {
  const std::map<Reg, std::string>& pasted = program_.snippet.registers;
  if (const auto name = pasted.find(r); name != pasted.end()) return name->second;
  const Entry& entry = entries_[number];
  if (entry.line == 0 || r >= reg::f0) return register_name(r);
  std::string line(program_.sources[entry.file].line(entry.line));
  line = line.substr(0, line.find('#')) + ' ';
  std::string numbered = fmt::format("${}", r);
  for (size_t at = 0; (at = line.find(numbered, at)) != std::string::npos; ++at) {
    if (std::isdigit(static_cast<unsigned char>(line[at + numbered.size()])) == 0) return numbered;
  }
  return register_name(r);
}

std::string Listing::place(uint32_t number) const {
  const Entry& entry = entries_[number];
  if (entry.line == 0) return one_line(labels_.place(entry.decoded.pc));
  if (program_.sources.size() == 1) return fmt::format("line {}", entry.line);
  return fmt::format("{}:{}", file_label(entry.file), entry.line);
}

std::string Listing::source(uint32_t number) const {
  const Entry& entry = entries_[number];
  if (entry.line == 0) return is_library(number) ? "" : text(number);
  const std::string_view line = program_.sources[entry.file].line(entry.line);
  return one_line(line.substr(std::min(line.find_first_not_of(" \t"), line.size())));
}

std::string Listing::label_at(uint32_t address) const {
  const std::optional<std::string> label = labels_.at(address);
  return one_line(label ? *label : labels_.place(address));
}

}  // namespace mipsoc
