#include "cosim/outside/hex_files.h"

#include <fmt/core.h>

#include <cstring>

#include "support/failure.h"

namespace mipsoc {
namespace {

std::string hex_lines(const std::vector<uint32_t>& words) {
  std::string text;
  for (const uint32_t word : words) text += fmt::format("{:08x}\n", word);
  return text;
}

[[noreturn]] void cannot_hold(std::string_view file, AddressRange memory, std::string_view what,
                              uint32_t address) {
  throw UsageError(fmt::format("{} holds {:#010x} to {:#010x}, and the program has {} at {:#010x}",
                               file, memory.base, memory.last(), what, address));
}

}  // namespace

std::string code_in_hex(const Image& image) {
  const AddressRange memory = image.map.text;
  std::vector<uint32_t> words;
  for (const TextBlock& block : image.text) {
    for (const uint32_t address : {block.base, block.end() - 4}) {
      if (!memory.contains(address)) cannot_hold("code.txt", memory, "an instruction", address);
    }
    words.resize((block.base - memory.base) / 4);
    words.insert(words.end(), block.words.begin(), block.words.end());
  }
  return hex_lines(words);
}

// As MARS's dump does, it ends with the last page that was written.
std::string data_in_hex(const Image& image) {
  const AddressRange memory{image.map.data_base, image.map.data.last() + 1 - image.map.data_base};
  std::vector<uint32_t> words;
  for (const auto& [start, page] : image.data) {
    for (uint32_t offset = 0; offset < page_size; offset += 4) {
      uint32_t word = 0;
      std::memcpy(&word, &page[offset], sizeof word);
      if (memory.contains(start + offset)) {
        words.resize((start + offset - memory.base) / 4);
        words.push_back(word);
      } else if (word != 0) {
        cannot_hold("data.txt", memory, "data", start + offset);
      }
    }
  }
  return hex_lines(words);
}

}  // namespace mipsoc
