#include "assembler/hex_image.h"

#include <fmt/core.h>

#include <charconv>
#include <cstring>
#include <functional>

#include "model/isa/encoding.h"

namespace mipsoc {
namespace {

struct HexToken {
  std::string_view text;
  Location location;
};

// Visits what stands between spaces and comments, until `visit` returns false.
void for_each_hex_token(const SourceFile& file, uint32_t number,
                        const std::function<bool(const HexToken&)>& visit) {
  bool in_comment = false;
  for (uint32_t line = 1; line <= file.line_count(); ++line) {
    const std::string_view text = file.line(line);
    for (size_t at = 0; (at = text.find_first_not_of(" \t", at)) != std::string_view::npos;) {
      const std::string_view rest = text.substr(at);
      if (rest.starts_with(in_comment ? "*/" : "/*")) {
        in_comment = !in_comment;
        at += 2;
      } else if (in_comment) {
        ++at;
      } else if (rest.starts_with("//") || rest[0] == '#') {
        break;
      } else {
        const std::string_view token = rest.substr(0, rest.find_first_of(" \t#/", 1));
        const auto length = static_cast<uint32_t>(token.size());
        if (!visit({token, {number, line, static_cast<uint32_t>(at), length}})) return;
        at += length;
      }
    }
  }
}

// Without 0x and Verilog's underscores. Empty if it is not hex.
std::string hex_digits(std::string_view text) {
  std::string digits(text.substr(text.starts_with("0x") || text.starts_with("0X") ? 2 : 0));
  std::erase(digits, '_');
  return digits.find_first_not_of("0123456789abcdefABCDEF") == std::string::npos ? digits : "";
}

bool is_from_logisim(const SourceFile& file) { return file.text().starts_with("v2.0 raw"); }

uint32_t hex_word(std::string_view text, Location where, bool may_be_short) {
  const std::string digits = hex_digits(text);
  if (digits.empty()) throw SourceError(where, in_quotes(text) + " is not a word in hex");
  if (digits.size() > 8 || (digits.size() < 8 && !may_be_short)) {
    throw SourceError(where, fmt::format("a word has 8 hex digits, and this has {}", digits.size()),
                      digits.size() == 32 ? "dump it as HexText, not BinaryText" : "");
  }
  uint32_t word = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), word, 16);
  return word;
}

// Calls `put` with each word and its address, in rising order.
void read_hex_words(const SourceFile& file, uint32_t number, AddressRange memory,
                    Diagnostics& diagnostics,
                    const std::function<void(uint32_t address, uint32_t word, Location)>& put) {
  const bool logisim = is_from_logisim(file);
  uint32_t index = 0;
  const auto read = [&](std::string_view text, Location where) {
    if (text.starts_with('@')) {
      const uint32_t next = hex_word(text.substr(1), where, true);
      if (next < index) throw SourceError(where, "this goes back over earlier words");
      index = next;
      return;
    }
    uint32_t count = 1;  // Logisim writes 4*0 for four zeros
    const std::string_view times = text.substr(0, text.find('*'));
    if (logisim && times.size() < text.size() &&
        std::from_chars(times.data(), times.data() + times.size(), count).ptr ==
            times.data() + times.size()) {
      text.remove_prefix(times.size() + 1);
    }
    for (const uint32_t word = hex_word(text, where, logisim); count-- > 0; ++index) {
      if (index >= memory.size / 4) {
        throw LimitError(where,
                         fmt::format("the memory at {:#010x} has room for only {} words",
                                     memory.base, memory.size / 4),
                         "--instruction-memory and --data-memory give the sizes; an @ counts words "
                         "from the start");
      }
      put(memory.base + 4 * index, word, where);
    }
  };
  for_each_hex_token(file, number, [&](const HexToken& token) {
    if (!logisim || token.location.line > 1)
      diagnostics.attempt(nullptr, [&] { read(token.text, token.location); });
    return true;
  });
}

}  // namespace

bool is_hex_image(const SourceFile& file) {
  if (is_from_logisim(file)) return true;
  // A textbook's listing may start with an address, so the whole of the first line must be words.
  uint32_t line = 0;
  bool found = false;
  for_each_hex_token(file, 0, [&](const HexToken& token) {
    if (line == 0 && token.text.starts_with('@')) return true;
    if (line != 0 && token.location.line != line) return false;
    line = token.location.line;
    // A name such as `decade` starts assembly, but a word with a digit too few is still an image.
    const std::string digits = hex_digits(token.text);
    found = digits.size() == 8 || (digits.size() > 6 && digits[0] <= '9') ||
            (found && token.text.starts_with('@'));
    return found;
  });
  return found;
}

Assembly load_hex_image(Sources files, const MemoryMap& map) {
  Assembly result;
  Program& program = result.program;
  Image& image = program.image;
  image.map = map;
  const auto put_text = [&](uint32_t address, uint32_t word, Location where) {
    if (image.text.empty() || image.text.back().end() != address)
      image.text.push_back({address, {}});
    image.text.back().words.push_back(word);
    const Instruction* row = identify(word);
    program.statements.push_back({address, 1, where, {}, row != nullptr ? row->name : ""});
  };
  const auto put_data = [&](uint32_t address, uint32_t word, Location /*where*/) {
    std::memcpy(&image.data[address - address % page_size][address % page_size], &word,
                sizeof word);
  };

  Diagnostics diagnostics;
  try {
    for (uint32_t n = 1; n < files.size(); ++n) {
      if (n == 1 && (is_hex_image(files[n]) || files[n].text().empty())) continue;
      throw LimitError({n}, "a hex image goes with one other file at most: the image of its data");
    }
    read_hex_words(files[0], 0, map.text, diagnostics, put_text);
    const AddressRange data{map.data_base, map.data.last() + 1 - map.data_base};
    if (files.size() > 1) read_hex_words(files[1], 1, data, diagnostics, put_data);
  } catch (const LimitError& failure) {
    diagnostics.error(failure);
  }
  result.diagnostics = diagnostics.sorted();
  result.ok = !diagnostics.has_errors();
  program.sources = std::move(files);
  return result;
}

}  // namespace mipsoc
