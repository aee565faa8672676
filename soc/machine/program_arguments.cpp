#include "soc/machine/program_arguments.h"

#include <algorithm>
#include <cstring>

namespace mipsoc {
namespace {

// It is always the same, or a count could depend on what a file is called.
constexpr std::string_view program_name = "a.out";

// What the C library takes for random, to guard its stack with.
constexpr std::string_view guard_bytes =
    "\x9e\x37\x79\xb9\x7f\x4a\x7c\x15\xf3\x9c\xc0\x60\x5c\xed\xc8";

std::vector<uint32_t> auxiliary_vector(const Image& image, const Image::ProgramHeaders& headers,
                                       uint32_t guard) {
  // clang-format off
  return {3,  headers.address,  // AT_PHDR
          4,  32,               // AT_PHENT
          5,  headers.count,    // AT_PHNUM
          6,  page_size,        // AT_PAGESZ
          9,  image.start(),    // AT_ENTRY
          17, 100,              // AT_CLKTCK
          23, 0,                // AT_SECURE
          25, guard,            // AT_RANDOM
          0,  0};
  // clang-format on
}

}  // namespace

ArgumentBlock::ArgumentBlock(const std::vector<std::string>& arguments, const Image& image)
    : sp(image.map.sp) {
  if (arguments.empty() && !image.program_headers) return;
  const uint32_t top = image.map.stack_top() + 1;
  std::string strings;  // from the top down
  const auto push = [&](std::string_view text) {
    strings.append(1, '\0').append(text.rbegin(), text.rend());
    return top - static_cast<uint32_t>(strings.size());
  };
  const auto below_strings = [&] {
    return ((top - static_cast<uint32_t>(strings.size()) - 1) & ~3U) - 4;
  };

  std::vector<uint32_t> words = {static_cast<uint32_t>(arguments.size())};
  for (const std::string& text : arguments) words.push_back(push(text));
  if (!arguments.empty()) {
    const uint32_t terminator = words.back() > sp ? sp : below_strings();
    sp = terminator - 4 * static_cast<uint32_t>(words.size());
  }
  if (image.program_headers) {
    ++words[0];
    words.insert(words.begin() + 1, push(program_name));
    words.insert(words.end(), {0, 0});
    std::ranges::copy(auxiliary_vector(image, *image.program_headers, push(guard_bytes)),
                      std::back_inserter(words));
    sp = std::min(sp, below_strings() - 4 * static_cast<uint32_t>(words.size())) & ~7U;
  }
  pointers = sp + (image.program_headers ? 8 : 4);

  bytes.resize(top - sp);
  std::memcpy(bytes.data(), words.data(), 4 * words.size());
  std::ranges::copy(strings, bytes.rbegin());
}

}  // namespace mipsoc
