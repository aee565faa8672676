#include "assembler/dump.h"

#include <fmt/format.h>

#include <cstring>

#include "assembler/lexer.h"
#include "model/isa/encoding.h"

namespace mipsoc {
namespace {

AddressRange parse_segment(const MemoryMap& map, std::string_view segment) {
  if (segment == ".text") return map.text;
  if (segment == ".data") return {map.data_base, map.data.last() + 1 - map.data_base};
  const std::string text(segment);
  char* end = nullptr;
  const uint64_t from = std::strtoull(text.c_str(), &end, 0);
  const uint64_t to = *end == '-' ? std::strtoull(end + 1, &end, 0) : 0;
  if (*end != '\0' || from >= to || to > UINT32_MAX || from % 4 != 0 || to % 4 != 0) {
    throw std::invalid_argument("a segment is .text, .data or two aligned addresses FROM-TO, not " +
                                in_quotes(segment));
  }
  return {static_cast<uint32_t>(from), static_cast<uint32_t>(to - from)};
}

// Text ends at the first gap, and data with the last of the written pages that touch.
std::vector<uint32_t> words_in(const Program& program, AddressRange range, bool text) {
  std::vector<uint32_t> words;
  for (uint32_t address = range.base; range.contains(address); address += 4) {
    std::optional<uint32_t> word;
    const auto page = program.image.data.find(address - address % page_size);
    if (text && program.image.map.is_text(address)) {
      word = program.image.word_at(address);
    } else if (page != program.image.data.end()) {
      std::memcpy(&word.emplace(), &page->second[address % page_size], 4);
    }
    if (!word) break;
    words.push_back(*word);
  }
  return words;
}

std::string intel_record(uint32_t address, uint32_t type, uint32_t data, uint32_t size) {
  uint32_t sum = size + (address & 0xff) + (address >> 8) + type;
  for (int shift = 0; shift < 32; shift += 8) sum += data >> shift & 0xff;
  return fmt::format(":{:02X}{:04X}{:02X}{:0{}X}{:02X}\n", size, address, type, data, 2 * size,
                     -sum & 0xff);
}

// A record's address has 16 bits, so each further 64 KiB starts with one that gives the upper half.
std::string intel_records(uint32_t offset, uint32_t word) {
  constexpr uint32_t data = 0, extended_linear_address = 4;
  const uint32_t upper = offset >> 16, lower = offset & 0xffff;
  return (upper != 0 && lower == 0 ? intel_record(0, extended_linear_address, upper, 2) : "") +
         intel_record(lower, data, word, 4);
}

std::string listing_line(const Program& program, uint32_t address, uint32_t word) {
  const std::string code = fmt::format("{:#010x}  {:#010x}  ", address, word);
  const Statement* statement = program.statement_at(address);
  if (statement == nullptr || statement->address != address) {
    return code + disassemble(word, address) + "\n";
  }
  const Location& at = statement->location;
  return fmt::format("{}{:<30} {:>5}  {}\n", code, disassemble(word, address), at.line,
                     program.sources[at.file].line(at.line).substr(at.column, at.length));
}

constexpr std::string_view listing_header =
    "Address     Word        Machine instruction             Line  Source\n";

}  // namespace

std::string ascii_word(uint32_t word) {
  std::string text;
  for (int shift = 24; shift >= 0; shift -= 8) {
    const auto c = static_cast<char>(word >> shift);
    const size_t escape = std::string_view("\0\b\t\n\v\f\r", 7).find(c);
    if (escape != std::string_view::npos) {
      text += fmt::format(" \\{}", "0btnvfr"[escape]);
    } else {
      text += fmt::format("  {}", c >= ' ' && c < 0x7f ? c : '.');
    }
  }
  return text;
}

std::string listing(const Program& program) {
  std::multimap<uint32_t, std::string_view> labels, data_labels;
  for (const Symbol& symbol : program.symbols)
    (symbol.in_data ? data_labels : labels).emplace(symbol.address, symbol.name);

  std::string text(listing_header);
  for (const TextBlock& block : program.image.text) {
    uint32_t address = block.base;
    for (const uint32_t word : block.words) {
      while (const auto label = labels.extract(address))
        text += fmt::format("{}:\n", label.mapped());
      text += listing_line(program, address, word);
      address += 4;
    }
  }
  labels.merge(data_labels);
  if (!labels.empty()) text += "\nAddress     Label\n";
  for (const auto& [address, name] : labels) text += fmt::format("{:#010x}  {}\n", address, name);
  return text;
}

std::string dump(const Program& program, std::string_view segment, std::string_view format) {
  const AddressRange range = parse_segment(program.image.map, segment);
  const std::vector<uint32_t> words = words_in(program, range, segment != ".data");
  const auto each_word = [&](const auto& line) {
    std::string text;
    for (uint32_t i = 0; i < words.size(); ++i) text += line(4 * i, words[i]);
    return text;
  };

  const std::string name = to_lower(format);
  if (name == "binary") return {reinterpret_cast<const char*>(words.data()), 4 * words.size()};
  if (name == "hextext") {
    return each_word([](uint32_t, uint32_t word) { return fmt::format("{:08x}\n", word); });
  }
  if (name == "binarytext") {
    return each_word([](uint32_t, uint32_t word) { return fmt::format("{:032b}\n", word); });
  }
  if (name == "asciitext") {
    return each_word([](uint32_t, uint32_t word) { return ascii_word(word) + "\n"; });
  }
  if (name == "hex") return words.empty() ? "" : each_word(intel_records) + ":00000001FF\n";
  if (name != "segmentwindow") {
    throw std::invalid_argument(
        "a dump format is HexText, BinaryText, Binary, AsciiText, HEX or SegmentWindow, not " +
        in_quotes(format));
  }
  if (!words.empty() && segment != ".data" && program.image.map.is_text(range.base)) {
    return std::string(listing_header) + each_word([&](uint32_t offset, uint32_t word) {
             return listing_line(program, range.base + offset, word);
           });
  }
  return each_word([&](uint32_t offset, uint32_t word) {
    const std::string start =
        offset % 32 == 0 ? fmt::format("{:#010x}    ", range.base + offset) : "";
    return fmt::format("{}{:#010x} {}", start, word, offset % 32 == 28 ? "\n" : "");
  });
}

}  // namespace mipsoc
