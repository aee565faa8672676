#include "run/bitmap.h"

#include <fmt/core.h>

#include "assembler/lexer.h"
#include "model/machine_options.h"

namespace mipsoc {
namespace {

// Cuts `text` at `separator`, and returns what followed.
std::optional<std::string_view> split_off(std::string_view& text, std::string_view separators) {
  const size_t at = text.find_first_of(separators);
  if (at == std::string_view::npos) return std::nullopt;
  const std::string_view rest = text.substr(at + 1);
  text = text.substr(0, at);
  return rest;
}

void check_sizes(const BitmapSettings& b) {
  if (!b.fits()) {
    throw std::invalid_argument(
        fmt::format("a display of {}x{} in units of {}x{} is out of range: a side is from one unit "
                    "to {} pixels",
                    b.width, b.height, b.unit_width, b.unit_height, BitmapSettings::longest_side));
  }
}

// The numbers that follow `phrase`, if the first follows it closely, as in a list of settings.
std::vector<uint32_t> numbers_after(const std::string& comment, std::string_view phrase) {
  constexpr std::string_view digits = "0123456789";
  std::vector<uint32_t> numbers;
  size_t at = comment.find(phrase);
  if (at == std::string::npos) return numbers;
  at += phrase.size();
  std::string between = comment.substr(at, comment.find_first_of(digits, at) - at);
  for (const std::string_view word :
       {"in pixels", "pixels", "for display", "height", "and", "of", "to", "is"}) {
    if (const size_t found = between.find(word); found != std::string::npos)
      between.erase(found, word.size());
  }
  if (between.find_first_of("abcdefghijklmnopqrstuvwxyz") != std::string::npos) return numbers;
  while ((at = comment.find_first_of(digits, at)) != std::string::npos) {
    char* end = nullptr;
    const bool hex = comment.compare(at, 2, "0x") == 0;
    numbers.push_back(static_cast<uint32_t>(std::strtoul(&comment[at], &end, hex ? 16 : 10)));
    at = static_cast<size_t>(end - comment.data());
  }
  return numbers;
}

// The first statement of each setting counts.
struct Header : StatedDisplay {
  void read(const std::string& comment, const MemoryMap& map) {
    read_pair(comment, "display", width, height);
    read_pair(comment, "unit", unit_width, unit_height);
    if (base || comment.find("base address") == std::string::npos) return;
    const auto numbers = numbers_after(comment, "base address");
    if (!numbers.empty()) base = numbers[0];
    if (base || comment.find("base address for display") == std::string::npos) return;
    if (comment.find("$gp") != std::string::npos) base = map.gp;
    if (comment.find("heap") != std::string::npos) base = map.heap_base;
  }

  static void read_pair(const std::string& comment, const std::string& noun,
                        std::optional<uint32_t>& across, std::optional<uint32_t>& down) {
    const auto widths = numbers_after(comment, noun + " width");
    const auto heights = numbers_after(comment, noun + " height");
    if (!across && !widths.empty()) across = widths[0];
    if (down) return;
    if (!heights.empty()) {
      down = heights[0];
    } else if (!widths.empty() && comment.find("height") != std::string::npos) {
      down = widths.size() > 1 ? widths[1] : widths[0];  // "Unit width / height: 8 / 8"
    }
  }
};

// From its first size, as far as `most_lines` on.
Header read_header(const Program& program, uint32_t most_lines = UINT32_MAX) {
  Header header;
  if (program.compiled()) return header;
  for (const SourceFile& file : program.sources) {
    for (uint32_t number = 1; number <= file.line_count(); ++number) {
      if (!header.origin.empty() && --most_lines == 0) return header;
      std::string_view line = file.line(number);
      const auto comment = split_off(line, "#");
      if (!comment) continue;
      header.read(to_lower(*comment), program.image.map);
      if (header.origin.empty() && (header.width || header.unit_width))
        header.origin = fmt::format("{}:{}", file.name(), number);
    }
  }
  return header;
}

// Throws std::invalid_argument.
BitmapSettings with_defaults(const StatedDisplay& header, const MemoryMap& map) {
  BitmapSettings bitmap;
  const auto take = [](int& field, std::optional<uint32_t> value) {
    field = value ? static_cast<int>(*value) : field;
  };
  take(bitmap.width, header.width);
  take(bitmap.height, header.height);
  take(bitmap.unit_width, header.unit_width);
  take(bitmap.unit_height, header.unit_height ? header.unit_height : header.unit_width);
  bitmap.base = header.base.value_or(map.data_base);
  check_sizes(bitmap);
  check_base(bitmap, map);
  return bitmap;
}

}  // namespace

BitmapSettings parse_bitmap(std::string_view text) {
  BitmapSettings bitmap;
  try {
    const auto base = split_off(text, "@");
    std::string_view unit = split_off(text, ":").value_or("1");
    const auto unit_height = split_off(unit, "xX");
    const auto height = split_off(text, "xX");
    const auto size = [](std::string_view digits) {
      return static_cast<int>(parse_number(digits, 0, INT32_MAX));
    };
    bitmap = {size(text), size(height.value_or("")), size(unit), size(unit_height.value_or(unit)),
              base ? static_cast<uint32_t>(parse_number(*base, 0, UINT32_MAX)) : bitmap.base};
  } catch (const std::invalid_argument&) {
    throw std::invalid_argument("it takes WIDTHxHEIGHT:UNIT@BASE, such as 512x256:8@0x10010000");
  }
  check_sizes(bitmap);
  return bitmap;
}

void check_base(const BitmapSettings& bitmap, const MemoryMap& map) {
  if (bitmap.base % 4 != 0 || !map.is_data(bitmap.base)) {
    throw std::invalid_argument(fmt::format(
        "the display's base, {:#010x}, is not the address of a word of data memory", bitmap.base));
  }
}

std::string bitmap_text(const BitmapSettings& b) {
  const std::string unit_height =
      b.unit_height == b.unit_width ? "" : fmt::format("x{}", b.unit_height);
  return fmt::format("{}x{}:{}{}@{:#x}", b.width, b.height, b.unit_width, unit_height, b.base);
}

StatedDisplay header_of(const Program& program) {
  try {
    const StatedDisplay header = read_header(program, 12);
    with_defaults(header, program.image.map);
    const bool misread = header.unit_width > 32U || header.unit_height > 32U;  // MARS's largest
    return header.origin.empty() || misread ? StatedDisplay{} : header;
  } catch (const std::invalid_argument&) {
    return {};
  }
}

std::optional<BitmapSettings> bitmap_in_comments(const Program& program, Console& console) {
  const StatedDisplay header = read_header(program);
  if (header.origin.empty()) return std::nullopt;
  try {
    return with_defaults(header, program.image.map);
  } catch (const std::invalid_argument& error) {
    console.note(
        fmt::format("{}: {}; --bitmap sets up the display instead", header.origin, error.what()));
    return std::nullopt;
  }
}

}  // namespace mipsoc
